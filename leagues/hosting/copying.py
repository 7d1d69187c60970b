"""Copying every row between two databases of the same schema, whatever their kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connections, router, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from leagues.models import Club

ROWS_AT_ONCE = 2000


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second Django database, for this thread only."""
    alias = f"file_{uuid4().hex}"  # A restore has two open at once.
    options = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    file = DatabaseWrapper(connections.configure_settings(options)["default"], alias)
    connections[file.alias] = file
    try:
        yield file
    finally:
        file.close()
        del connections[file.alias]


class _MigrationRouter:
    """A data migration that names no database would otherwise work on the live one."""

    def __init__(self, alias: str) -> None:
        self.alias = alias

    def db_for_read(self, model: type[Model], **hints: object) -> str | None:
        is_historical = model.__module__ == "__fake__"
        return self.alias if is_historical else None

    db_for_write = db_for_read


def migrate(database: BaseDatabaseWrapper) -> None:
    own = _MigrationRouter(database.alias)
    router.routers.insert(0, own)
    try:
        call_command("migrate", database=database.alias, verbosity=0, skip_checks=True)
    finally:
        router.routers.remove(own)


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Make `target` hold what `source` held at one moment. All or nothing."""
    models = list(apps.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        # References are checked at the commit, so the order of tables does not matter.
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            _copy_table(model, source, target)
        if not Club.objects.using(target.alias).exists():
            models.remove(Club)  # Any that is left is backstage, and no sequence starts below 1.
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            target.cursor().execute(statement)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Plain SQL, since saving through the ORM would stamp `auto_now` fields anew."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
