from leagues.management.spreadsheet_command import SpreadsheetCommand
from leagues.models import SheetKind


class Command(SpreadsheetCommand):
    help = "Add the players in a list that the club does not have yet."
    kind = SheetKind.PLAYERS
