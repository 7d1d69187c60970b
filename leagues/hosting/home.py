"""The folder that holds an installation's database, secret key and backups."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def locate() -> Path:
    chosen = os.environ.get("KIBITZ_HOME")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("kibitz", False)


def create(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)


def secret_key(home: Path) -> str:
    """The installation's key, made on first use. Processes that start together get the same one."""
    path = home / "secret-key"
    create(home)
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
            flush_to_disk(path)
        return path.read_text().strip()


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # Network shares do not offer it.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
