"""Making backups. On either database a backup is one SQLite file, which restores to either."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connections
from django.utils import timezone

from leagues.hosting import copying, home

DAY_SECONDS = 24 * 60 * 60
SCRATCH = ".unfinished-"
KEPT = {"daily": 30, "before-migrating": 10, "before-restoring": 10}


def folder() -> Path:
    home.create(settings.KIBITZ_HOME)
    backups: Path = settings.KIBITZ_HOME / "backups"
    backups.mkdir(exist_ok=True)
    return backups


def file_name(reason: str) -> str:
    return f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}"[:-3] + ".sqlite3"


def write(path: Path) -> None:
    """Copy the live database. The file appears under its name only once it is whole."""
    live = connections["default"]
    with TemporaryDirectory(dir=path.parent, prefix=SCRATCH) as scratch:
        unfinished = Path(scratch, path.name)
        if live.vendor == "sqlite":
            # A plain copy of the file would miss whatever is still in the write-ahead log.
            live.cursor().execute("VACUUM INTO %s", [str(unfinished)])
        else:
            with copying.opened(unfinished) as file:
                copying.migrate(file)
                copying.replace_rows(live, file)
        home.flush_to_disk(unfinished)
        unfinished.chmod(0o600)
        unfinished.replace(path)


def make(reason: str) -> Path:
    """A backup in the home folder. Automatic ones push out the oldest of their kind."""
    path = folder() / file_name(reason)
    write(path)
    if reason in KEPT:
        for old in _made(reason)[: -KEPT[reason]]:
            if old != path:  # A clock set back can make the new one look oldest.
                old.unlink()
    return path


def make_daily() -> None:
    if all(map(_is_a_day_old, _made("daily"))):
        for abandoned in filter(_is_a_day_old, folder().glob(f"{SCRATCH}*")):
            shutil.rmtree(abandoned)
        make("daily")


def _is_a_day_old(path: Path) -> bool:
    return abs(time.time() - path.stat().st_mtime) > DAY_SECONDS


def _made(reason: str) -> list[Path]:
    return sorted(folder().glob(f"{reason}-*.sqlite3"))
