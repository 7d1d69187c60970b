from leagues.management.sheet_command import SheetCommand
from leagues.models.imports import SheetKind


class Command(SheetCommand):
    help = "Add the players in a list that the club does not have yet."
    kind = SheetKind.PLAYERS
