from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.management.base import KibitzCommand
from leagues.models import Import
from leagues.transfer.services.imports.undoing import undo_import


class Command(KibitzCommand):
    help = "Take back an import of results or players."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, help="as printed by the import")
        parser.add_argument("--confirm", action="store_true", help="even if results were corrected")

    def handle(self, *, number: int, confirm: bool, **options: Any) -> None:
        record = Import.objects.filter(pk=number).first()
        if record is None:
            raise CommandError(f"There is no import number {number}.")
        try:
            undo_import(record, COMMAND, confirm=confirm)
        except Conflict as conflict:
            raise CommandError(f"{conflict.message}\nSee --confirm.") from conflict
        self.stdout.write(f"The import of {record.file_name} is undone.")
