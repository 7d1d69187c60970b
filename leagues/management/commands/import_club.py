from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.management.base import KibitzCommand
from leagues.models import User
from leagues.transfer.services.club_file.reading import check_size, read_club


class Command(KibitzCommand):
    help = "Create a club from a file that export_club wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", metavar="SLUG", help="another short name for the club")
        parser.add_argument("--owner", metavar="USERNAME", help="an account that is to own it")

    def handle(self, *, file: Path, club: str | None, owner: str | None, **options: Any) -> None:
        user = User.objects.filter(username=owner).first()
        if owner and user is None:
            raise CommandError(f"There is no user named “{owner}”.")
        try:
            check_size(file.stat().st_size)
            created = read_club(file.read_bytes(), user or COMMAND, club)
        except Refusal as refusal:
            hint = "\nChoose another with --club SLUG." if refusal.field == "slug" else ""
            raise CommandError(f"{refusal.message}{hint}\nNothing was imported.") from refusal
        self.stdout.write(f"Imported the club {created.slug}.")
