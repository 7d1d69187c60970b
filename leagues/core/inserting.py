"""Writing rows while the write lock is held, where the ORM costs more than the query."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import SET_NULL, Model

from leagues.core.loading import select
from leagues.core.statements import write_soon

MOST_IN_A_QUERY = 900  # An older SQLite takes 999 values.
# Each row is compared with the keys one by one.
MOST_IN_A_CASE = 100

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = MOST_IN_A_QUERY) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        yield batch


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


def insert_row(row: Model) -> None:
    """As `save` does for a new row of plain fields, but the row does not learn its id."""
    sql, columns = _insertion(type(row))
    write_soon(sql, *_values(row, columns))


@cache
def _insertion(model: type[Model]) -> tuple[str, list[str]]:
    columns = [field.attname for field in model._meta.fields if not field.primary_key]
    names = ", ".join(_column(model, column) for column in columns)
    blanks = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {_table(model)} ({names}) VALUES ({blanks})", columns


def update_row(row: Model, *columns: str) -> None:
    changes = ", ".join(f"{column} = %s" for column in columns)
    sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"
    write_soon(sql, *_values(row, columns), row.pk)


def _values(row: Model, columns: Sequence[str]) -> list[Any]:
    database, field = connections[DEFAULT_DB_ALIAS], cast(Any, row._meta.get_field)
    return [field(column).get_db_prep_save(getattr(row, column), database) for column in columns]


def insert_into_event(
    model: type[Model], event: int, names: Sequence[str], rows: Iterable[Any], **shared: Any
) -> list[int]:
    """Gives the new ids. Call with the event locked, so that its newest rows are these."""
    table = model._meta.db_table
    newest = select(f"SELECT MAX(id) FROM {table}")[0][0] or 0
    insert_rows(model, names, rows, event=event, **shared)
    added = select(f"SELECT id, event_id FROM {table} WHERE id > %s ORDER BY id", newest)
    return [pk for pk, of in added if of == event]


def update_all(model: type[Model], ids: Iterable[int], **values: int) -> None:
    changes = ", ".join(f"{_column(model, name)} = {value:d}" for name, value in values.items())
    for batch in batches(ids):
        _execute(f"UPDATE {_table(model)} SET {changes} WHERE {_among(model, 'id', batch)}")


def update_by_key(
    model: type[Model], key: str, values: Mapping[int, Sequence[int]], **columns: str
) -> None:
    """Give the rows with each `key` its values, one for each of `columns`.

    Those are SQL, in which `{}` stands for the value.
    """
    for keys in batches(values, MOST_IN_A_CASE):
        changes = []
        for place, (name, sql) in enumerate(columns.items()):
            cases = " ".join(f"WHEN {each:d} THEN {values[each][place]:d}" for each in keys)
            value = f"CASE {_column(model, key)} {cases} END"
            changes.append(f"{_column(model, name)} = {sql.format(value)}")
        among = _among(model, key, keys)
        _execute(f"UPDATE {_table(model)} SET {', '.join(changes)} WHERE {among}")


def delete_rows(model: type[Model], ids: Sequence[int]) -> None:
    """With all that refers to them, even if it would `RESTRICT` that. No row is loaded."""
    let_go_of(model, ids)
    for batch in batches(ids):
        _execute(f"DELETE FROM {_table(model)} WHERE {_among(model, model._meta.pk.name, batch)}")


def let_go_of(model: type[Model], ids: Sequence[int], but: Collection[type[Model]] = ()) -> None:
    """Do to the rows that refer to these what deleting them would do."""
    for batch in batches(ids):
        for link in _links_to(model):
            other, name = link.related_model, link.field.name
            if other in but:
                continue
            table, among = _table(other), _among(other, name, batch)
            if link.on_delete is SET_NULL:
                _execute(f"UPDATE {table} SET {_column(other, name)} = NULL WHERE {among}")
            elif _links_to(other):
                found = select(f"SELECT {other._meta.pk.column} FROM {table} WHERE {among}")
                delete_rows(other, [pk for (pk,) in found])
            else:
                _execute(f"DELETE FROM {table} WHERE {among}")


def _links_to(model: type[Model]) -> list[Any]:
    fields = model._meta.get_fields(include_hidden=True)
    return [f for f in fields if not f.concrete and (f.one_to_many or f.one_to_one)]


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _column(model: type[Model], name: str) -> str:
    field: Any = model._meta.get_field(name)
    return connection.ops.quote_name(field.column)


def _among(model: type[Model], name: str, ids: Iterable[int]) -> str:
    return f"{_column(model, name)} IN ({', '.join(f'{each:d}' for each in ids)})"


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
