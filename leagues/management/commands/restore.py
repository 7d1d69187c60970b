from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from leagues.hosting import restoring
from leagues.management.base import KibitzCommand


class Command(KibitzCommand):
    help = "Replace all data with a backup, after saving what is there now. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or a Kibitz SQLite database")

    def handle(self, *, file: Path, **options: Any) -> None:
        replaced = restoring.restore(file)
        self.stderr.write(f"Restored {file}.", str)
        if replaced:
            self.stderr.write(f"The data it replaced is saved in {replaced}.", str)
