import json
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.http import Http404

from leagues.core.wording import format_number
from leagues.management.base import KibitzCommand
from leagues.models import Event
from leagues.standings.display.standings import describe_standings
from leagues.standings.services.standings import publish_event, published_standings
from leagues.transfer.display.exports import standings_export
from leagues.transfer.spreadsheets.writing import as_csv


class Command(KibitzCommand):
    help = "Print an event's current standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("event", metavar="CLUB/EVENT", help="their short names")
        parser.add_argument("--format", choices=("table", "json", "csv"), default="table")
        parser.add_argument("--stage", type=int, metavar="N", help="one stage, not the whole event")

    def handle(self, *, event: str, format: str, stage: int | None, **options: Any) -> None:
        club, _, slug = event.encode(errors="replace").decode().strip("/").partition("/")
        found = Event.objects.filter(club__slug=club, slug=slug).first()
        if found is None:
            raise CommandError(f"There is no event “{club}/{slug}”. Name it as CLUB/EVENT.")
        if found.stale:
            publish_event(found.pk)
        try:
            published = published_standings(found, public=False, stage=stage)
        except Http404:
            raise CommandError(f"The event has no stage {stage}.") from None
        if format == "json":
            self.stdout.write(json.dumps(describe_standings(published)))
        elif format == "csv":
            self.stdout.write(as_csv(*standings_export(published)), ending="")
        else:
            headings, rows = standings_export(published)
            self.stdout.write(aligned([headings, *([_cell(v) for v in row] for row in rows)]))


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return format_number(value)
    return "" if value is None else str(value)


def aligned(rows: list[list[str]]) -> str:
    """Numbers to the right; names, in the second column, to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column == 1 else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
