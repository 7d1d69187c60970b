"""From a file to its table and columns. Of a workbook, every visible sheet is judged."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from games.errors import Refusal
from games.messages import Message, say
from games.rules import Rules
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.grid import Grid, read_grid, read_sheet_starts
from leagues.transfer.spreadsheets.judging import MOST_OFFERED, judge
from leagues.transfer.spreadsheets.layout import CLEAR, Reading, Roles
from leagues.transfer.spreadsheets.member_columns import first_members, judge_members
from leagues.transfer.spreadsheets.questions import Alternative, Question
from leagues.transfer.spreadsheets.results import shown, try_reading
from leagues.transfer.spreadsheets.table import Table, find_table

# A sheet with a fifth of another's rows is a cover or a summary.
MUCH_SMALLER = 5


@dataclass(frozen=True)
class Judged:
    table: Table
    reading: Reading
    first_rows: Callable[[], Sequence[Message | str]]

    @property
    def title(self) -> str:
        return self.table.grid.title


def judge_results(grid: Grid, choices: Choices, rules: Rules | None = None) -> Judged:
    table = find_table(grid, choices)
    reading, table.question = judge(table, choices, rules)
    return Judged(table, reading, lambda: shown(try_reading(table, reading.roles, choices)))


def judge_list(grid: Grid, choices: Choices) -> Judged:
    table, reading = judge_members(grid, choices)
    return Judged(table, reading, lambda: first_members(table, reading.roles, choices))


def open_table(
    data: bytes, choices: Choices, judge_grid: Callable[[Grid, Choices], Judged]
) -> tuple[Table, Roles]:
    """An open question waits in the table, so that a preview can show the columns beside it."""
    sheets = []
    for start in read_sheet_starts(data, choices):
        with suppress(Refusal):
            sheets.append(judge_grid(start, choices))
    rivals = _likely_sheets(sheets)
    found = judge_grid(read_grid(data, choices, rivals[0].title if rivals else None), choices)
    if len(rivals) > 1:
        found.table.question = _ask_which_sheet(rivals[: MOST_OFFERED * 2])
    return found.table, found.reading.roles


def _likely_sheets(sheets: list[Judged]) -> list[Judged]:
    """`sheets` has the fullest first. More than one is left if none is clearly the one."""
    readable = [each for each in sheets if each.first_rows()]
    if not sheets or not readable:
        return []
    # A slip in the fullest sheet must be reported, and not lead to another sheet.
    fullest = sheets[0]
    others = [each for each in readable if each is not fullest]
    sound = [each for each in others if not each.table.question]
    if not fullest.table.question and fullest.reading.weight > CLEAR:
        return [fullest, *(each for each in sound if _rivals(each, fullest))]
    ranked = sorted([fullest, *others], key=lambda each: -each.reading.weight)
    close = [each for each in ranked if ranked[0].reading.weight - each.reading.weight < CLEAR]
    return close + [each for each in sound if each not in close]


def _rivals(smaller: Judged, fullest: Judged) -> bool:
    rows = len(smaller.table.rows)
    lead = smaller.reading.weight - fullest.reading.weight
    if rows == 1 or rows * MUCH_SMALLER <= len(fullest.table.rows):
        return lead >= CLEAR
    return lead > -CLEAR


def _ask_which_sheet(sheets: Sequence[Judged]) -> Question:
    message = say(
        "unclear_sheet",
        "Several sheets of the workbook could be meant: %(sheets)s. Which one is to be read?",
        sheets=[each.title for each in sheets],
    )
    alternatives = [
        Alternative(
            say("reading", "The sheet “%(sheet)s”", sheet=each.title),
            {"sheet": each.title},
            each.first_rows(),
        )
        for each in sheets
    ]
    return Question(message, "sheet", alternatives)
