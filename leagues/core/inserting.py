"""Writing rows while the write lock is held, where the ORM costs more than the query."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

from leagues.core.loading import select

MOST_IN_A_QUERY = 900  # An older SQLite takes 999 values.


def prepared(model: type[Model], name: str, value: object) -> Any:
    field: Any = model._meta.get_field(name)
    return field.get_db_prep_save(value, connection)


def insert_rows(
    model: type[Model], names: Sequence[str], rows: Iterable[tuple[Any, ...]], **shared: Any
) -> None:
    """Several times faster than `bulk_create`, for values that are plain or already `prepared`.

    Other fields take their value from `shared`, or else their default.
    """
    fields = {field.name: field for field in model._meta.fields if not field.primary_key}
    rest = {
        name: field.get_db_prep_save(value, connection)
        for name, field in fields.items()
        if name not in names and (value := shared.get(name, field.get_default())) is not None
    }
    width = len(names) + len(rest)
    quote = connection.ops.quote_name
    columns = ", ".join(quote(fields[name].column) for name in [*names, *rest])
    start = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES "
    blanks, same_in_all = f"({', '.join(['%s'] * width)})", tuple(rest.values())
    waiting = (row + same_in_all for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(waiting, MOST_IN_A_QUERY // width)):
            cursor.execute(start + ", ".join([blanks] * len(batch)), list(chain(*batch)))


def update_row(row: Model, *columns: str) -> None:
    values = [prepared(type(row), column, getattr(row, column)) for column in columns]
    changes = ", ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"
        cursor.execute(sql, [*values, row.pk])


def insert_into_event(
    model: type[Model], event: int, names: Sequence[str], rows: Iterable[Any], **shared: Any
) -> list[int]:
    """Gives the new ids. Call with the event locked, so that its newest rows are these."""
    table = model._meta.db_table
    newest = select(f"SELECT MAX(id) FROM {table}")[0][0] or 0
    insert_rows(model, names, rows, event=event, **shared)
    added = select(f"SELECT id, event_id FROM {table} WHERE id > %s ORDER BY id", newest)
    return [pk for pk, of in added if of == event]
