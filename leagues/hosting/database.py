"""Bringing the database to the schema this release needs."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from leagues.hosting import backups, copying, home


def is_embedded() -> bool:
    return connections["default"].vendor == "sqlite"


def is_empty() -> bool:
    return not connections["default"].introspection.table_names()


def is_current() -> bool:
    executor = MigrationExecutor(connections["default"])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def is_from_newer_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    return any(app == "leagues" for app, _ in unknown)


def back_up_before_migrating() -> None:
    if is_embedded() and not is_empty():
        backups.make("before-migrating")


def prepare(*, upgrade: bool) -> None:
    """Create the tables of a new database and, if `upgrade` allows, migrate an old one."""
    home.create(settings.KIBITZ_HOME)
    with FileLock(settings.KIBITZ_HOME / "migrate.lock"):
        if is_from_newer_release(connections["default"]):
            raise CommandError("The database is from a newer release. Upgrade Kibitz to open it.")
        if is_current():
            return
        if not upgrade and not is_empty():
            raise CommandError("The database is from an older release. Run `kibitz migrate` first.")
        back_up_before_migrating()
        copying.migrate(connections["default"])
