"""Bringing the database to the schema this release needs."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from leagues import home


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


def is_empty() -> bool:
    return not connection.introspection.table_names()


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def prepare(*, upgrade: bool) -> None:
    """Create the tables of a new database and, if `upgrade` allows, migrate an old one."""
    home.create(settings.KIBITZ_HOME)
    with FileLock(settings.KIBITZ_HOME / "migrate.lock"):
        if is_current():
            return
        if not upgrade and not is_empty():
            raise CommandError("The database is from an older release. Run `kibitz migrate` first.")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
