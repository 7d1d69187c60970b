import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.management.base import KibitzCommand
from leagues.models import Club
from leagues.transfer.services.club_file.writing import write_club


class Command(KibitzCommand):
    help = "Write a whole club as one JSON file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="CLUB")
        parser.add_argument("file", nargs="?", type=Path, help="default: standard output")

    def handle(self, *, slug: str, file: Path | None, **options: Any) -> None:
        club = Club.objects.filter(slug=slug).first()
        if club is None:
            raise CommandError(f"There is no club “{slug}”.")
        if file is None:
            write_club(club, sys.stdout.buffer)
            return
        with file.open("wb") as opened:
            write_club(club, opened)
