"""Putting a backup in place of the live data, while servers and workers go on running."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Max

from leagues.core import publishing
from leagues.hosting import backups, copying, database

DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
TRIES = 4
WRITES_MEANWHILE = 1000  # More than can slip in before the tables are locked.


def restore(path: Path) -> Path | None:
    """Returns where the replaced data was saved, if there was any."""
    with TemporaryDirectory(dir=backups.folder(), prefix=backups.SCRATCH) as scratch:
        copy = Path(scratch, "backup.sqlite3")
        _copy_if_sound(path, copy)
        with copying.opened(copy) as file:
            if database.is_from_newer_release(file):
                raise CommandError(f"{path} is from a newer release. Upgrade Kibitz to restore it.")
            copying.migrate(file)
            replaced = _save_live_data()
            database.prepare(upgrade=True)
            _put_in_place_despite_writers(file)
    return replaced


def _put_in_place_despite_writers(file: BaseDatabaseWrapper) -> None:
    """Locking every table can deadlock with a write, and PostgreSQL may pick us to give way."""
    for _ in range(TRIES - 1):
        with suppress(OperationalError):
            return _put_in_place(file)
    return _put_in_place(file)


@transaction.atomic
def _put_in_place(file: BaseDatabaseWrapper) -> None:
    """Versions leap ahead, so no cached page or running task mistakes the data for its own."""
    tables = [model._default_manager.all() for model in publishing.versioned_models()]
    highest = max(rows.aggregate(top=Max("version", default=0))["top"] for rows in tables)
    leap = highest + WRITES_MEANWHILE
    copying.replace_rows(file, connections["default"])
    for rows in tables:
        rows.update(published_version=F("version") + leap, version=F("version") + leap + 1)


def read_only_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share goes into the path."""
    location = path.as_uri().removeprefix("file://")
    return f"file://{'' if location.startswith('/') else '//'}{location}?mode=ro"


def _copy_if_sound(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    try:
        with (
            closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
            sound = target.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            ours = target.execute(
                "SELECT 1 FROM django_migrations WHERE app = 'leagues'"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in DAMAGED | {sqlite3.SQLITE_ERROR}:
            raise CommandError(
                f"{path} could not be copied ({error}). Put it in a folder on this computer, "
                "check that the disk has room, and try again. Nothing was changed."
            ) from error
        sound = ours = False
    if not (sound and ours):
        raise CommandError(f"{path} is damaged or is not a Kibitz backup. Nothing was changed.")


def _save_live_data() -> Path | None:
    try:
        if database.is_empty():
            return None
        database.prepare(upgrade=database.is_embedded())
        return backups.make("before-restoring")
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF not in DAMAGED:
            raise
        return _set_damaged_file_aside()


def _set_damaged_file_aside() -> Path:
    live = connections["default"]
    live.close()
    aside = backups.folder() / backups.file_name("damaged")
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{live.settings_dict['NAME']}{suffix}")
        if part.exists():
            part.replace(f"{aside}{suffix}")
    return aside
