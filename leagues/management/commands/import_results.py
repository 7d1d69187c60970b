from argparse import BooleanOptionalAction
from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from games.registry import GAMES
from leagues.management.spreadsheet_command import SpreadsheetCommand
from leagues.models import SheetKind
from leagues.transfer.services.imports.target import SPLITS, Action, Target
from leagues.transfer.spreadsheets.choices import (
    BAD_DATES,
    DATE_ORDERS,
    DECIMAL_MARKS,
    LOST_SCORES,
    MULTIPLIERS,
    WALKOVERS,
)


class Command(SpreadsheetCommand):
    help = "Import a score sheet, creating the club, event and players that are missing."
    kind = SheetKind.RESULTS

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--event", required=True, metavar="SLUG", help="created, as private, if it is missing")
        add("--event-name", default="", metavar="NAME", help="for a new event")
        add("--game", choices=GAMES, help="for a new event (default: points)")
        add("--preset", help="for a new event")
        add("--lowest-wins", action="store_true", help="for a new event of points")
        add("--split", choices=SPLITS, help="an event for each period, such as SLUG-2024")
        add("--date-order", choices=DATE_ORDERS, help="day, month or year first")
        add("--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="for undated rows")
        add("--decimal-mark", choices=DECIMAL_MARKS)
        add("--multiply", type=int, choices=MULTIPLIERS, help="to make fractional scores whole")
        add("--blank-is-zero", action="store_true", help="an empty cell is 0, not absence")
        add("--running-totals", action=BooleanOptionalAction, help="each row adds to the one above")
        add("--mirrored", action=BooleanOptionalAction, help="a match is listed for each side")
        add("--bad-dates", choices=BAD_DATES, help="take the date above, or skip the row")
        add("--lost-scores", choices=LOST_SCORES, help="what a score such as NaN or n/a means")
        add("--walkovers", choices=WALKOVERS, help="what the side with a mark such as w/o did")
        add("--split-teams", action="store_true", help="read “Anna & Ben” as two players")
        add("--keep-teams", action="store_true", help="rank pairs even if partners change")
        add("--allow-repeats", action="store_true", help="also add matches that the event has")
        add("--same-sheet", action=BooleanOptionalAction, help="whether it was imported before")
        add(
            "--changed",
            choices=[action.value for action in Action],
            help="for rows changed since their import: correct the match, keep it, or count both",
        )
        add(
            "--vanished",
            choices=[Action.APPLY.value, Action.KEEP.value],
            help="for rows gone since their import: void the match, or keep it",
        )

    def target(self, options: dict[str, Any]) -> Target:
        same = ("game", "preset", "lowest_wins", "split", "allow_repeats")
        same_again = ("same_sheet", "changed", "vanished")
        return Target(
            options["event"], options["event_name"], **{n: options[n] for n in same + same_again}
        )
