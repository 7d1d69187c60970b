from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.hosting import backups
from leagues.management.base import KibitzCommand


class Command(KibitzCommand):
    help = "Copy the whole installation into one file, and print its path. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a new file or a folder (default: in KIBITZ_HOME)"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        path = file or backups.folder()
        if path.is_dir():
            path /= backups.file_name("kibitz")
        if path.exists():
            raise CommandError(f"{path} already exists. Choose another name.")
        if not path.parent.is_dir():
            raise CommandError(f"There is no folder {path.parent}.")
        backups.write(path)
        self.stdout.write(str(path))
