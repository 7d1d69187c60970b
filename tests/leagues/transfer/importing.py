"""Importing made-up sheets through the service."""

from leagues.core.actors import COMMAND
from leagues.models import Scorecard
from leagues.models.imports import SheetKind
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.spreadsheets import import_spreadsheet, open_spreadsheet
from leagues.transfer.spreadsheets.choices import Choices
from tests.factories import standings_rows

EVENINGS = "Date,Anna,Ben\n2024-01-05,3,1\n2024-01-05,3,1\n2024-01-12,0,2\n"


def take_in(club, sheet, target=None, **choices):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    opened = open_spreadsheet(SheetKind.RESULTS, data, "scores.csv", Choices(**choices))
    return import_spreadsheet(club, opened, target or Target("old"), COMMAND)


def scores(club, slug="old"):
    rows = standings_rows(club.events.get(slug=slug))
    return {row["name"]: (row["played"], row["metrics"]["score"]) for row in rows}


def cards(club):
    return Scorecard.objects.filter(event__club=club).order_by("played_at", "round__number", "pk")


def codes(report):
    return [notice.code for notice in report.notices]
