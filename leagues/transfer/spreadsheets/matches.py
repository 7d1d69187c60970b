"""What all layouts of a score sheet share: the matches they yield, and a reader's tools."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.transfer.spreadsheets import dates, marks
from leagues.transfer.spreadsheets.absences import Absences, Entered, Score
from leagues.transfer.spreadsheets.cells import Dates, Names, Scores, Side
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.marks import Mark
from leagues.transfer.spreadsheets.table import Column, Kind, Table, kind_of, some

SCORE_ROLES = (Role.SCORE, Role.PLAYER_SCORES, Role.MATCH_SCORES)
NAME_ROLES = (Role.NAME, Role.PARTNER, Role.OPPONENT)


@dataclass(frozen=True, slots=True)
class WrittenMatch:
    """`row` is where it starts in the sheet. A side is one name, or several for partners.

    In a walkover, `absent` has the positions of the sides that stayed away, and all scores are 0.
    """

    row: int
    day: date | None
    sides: tuple[Side, ...]
    scores: tuple[int, ...]
    absent: tuple[int, ...] = ()

    @property
    def outcome(self) -> frozenset[object]:
        """The same in whatever order sides and partners are written."""
        scored = enumerate(zip(self.sides, self.scores, strict=True))
        return frozenset(
            (frozenset(side), score, at in self.absent) for at, (side, score) in scored
        )


class Reader(ABC):
    """Turns the rows of one layout into matches."""

    description: Message

    def __init__(self, table: Table, roles: Roles, choices: Choices) -> None:
        self.table = table
        self.roles = roles
        self.choices = choices
        self._columns: dict[tuple[Role, ...], list[Column]] = {}
        self.notices: list[Message] = []
        self.absences = Absences(choices)
        self.set_aside: list[int] = []
        self.scores = Scores(table, self.columns(*SCORE_ROLES), choices)

    @abstractmethod
    def matches(self) -> Iterator[WrittenMatch]: ...

    def columns(self, *roles: Role) -> list[Column]:
        if roles not in self._columns:
            self._columns[roles] = [c for c in self.table.columns if self.roles[c] in roles]
        return self._columns[roles]

    def written_names(self) -> Counter[str]:
        return sum((column.values for column in self.columns(*NAME_ROLES)), Counter())

    def written_dates(self) -> Iterable[str]:
        if dated := self.columns(Role.DATE):
            return dated[0].values
        return [row.filled[0] for row in self.table.rows if _is_lone_date(row)]

    @cached_property
    def names(self) -> Names:
        return Names(self.written_names(), self.choices)

    @cached_property
    def dates(self) -> Dates:
        return Dates(self.written_dates(), self.choices)

    def score(self, row: Row, column: Column) -> Score:
        cell = row[column.index]
        if not cell and self.choices.blank_is_zero:
            return 0
        return self.scores.read(cell, column, row)

    @cached_property
    def _marked(self) -> list[Column]:
        """Columns with a mark beside a name or a score, such as “7:0 w/o”."""
        columns = self.columns(*SCORE_ROLES, Role.RESULT, Role.NAME, Role.OPPONENT)
        return [c for c in columns if any(marks.split_mark(cell)[1] for cell in c.values)]

    def note(self, row: Row) -> Mark | None:
        for column in self.columns(Role.NOTE):
            if mark := marks.noted(row[column.index], column.heading):
                return mark
        if self._marked and any(marks.split_mark(row[c.index])[1] for c in self._marked):
            return Mark.WALKOVER
        return None

    def settle(self, day: date | None, entered: Sequence[Entered]) -> Iterator[WrittenMatch]:
        """The match that these sides make, unless it is a bye or has no scores."""
        if settled := self.absences.settle(entered):
            yield WrittenMatch(entered[0].row.number, day, *settled)

    def dated_rows(self) -> Iterator[tuple[Row, date | None]]:
        """A date holds until the next one, whether it is in a column or in a row of its own."""
        column = next(iter(self.columns(Role.DATE)), None)
        day = self.choices.date
        carried, skipped = [], []
        for row in self.table.rows:
            self._check_width(row)
            cell = row[column.index] if column else ""
            if self.choices.bad_dates and cell.strip('"') and not _is_date(cell):
                if self.choices.bad_dates == "skip":
                    skipped.append(row.number)
                    continue
                cell = ""
            if column and cell not in ("", '"'):
                day = self.dates.read(cell, column, row)
            elif _is_lone_date(row):
                day = self.dates.read(row.cells[-1], self.table.columns[len(row.cells) - 1], row)
            elif column and day:
                carried.append(row.number)
            elif column:
                message = say("no_date", "%(place)s: the date is missing.", place=column.place(row))
                raise Refusal(message, "date")
            if not _is_lone_date(row):
                yield row, day
        if skipped:
            self.notices.append(
                say_count(
                    "rows_without_dates",
                    "This row has no readable date and was left out: %(rows)s.",
                    "These %(count)s rows have no readable date and were left out: %(rows)s.",
                    len(skipped),
                    rows=some(skipped),
                )
            )
        if carried:
            self.notices.append(
                say_count(
                    "dates_carried_down",
                    "This row has no date and takes the one above it: %(rows)s.",
                    "These %(count)s rows have no date and take the one above them: %(rows)s.",
                    len(carried),
                    rows=some(carried),
                )
            )

    def _check_width(self, row: Row) -> None:
        """A separator inside an unquoted name or number shifts every cell after it."""
        header = self.table.header
        if not header or not self.table.grid.delimiter or len(row.cells) <= header.width:
            return
        if kind_of(row[header.width]) is Kind.NUMBER and row.number not in self.choices.keep_rows:
            message = say(
                "row_too_long",
                "Row %(row)s has more cells than there are headings. "
                "Look for a stray “%(separator)s” in it.",
                row=row.number,
                separator=self.table.grid.delimiter,
            )
            raise Refusal(message, "keep_rows")


def check_named_once(row: int, names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        message = say(
            "twice_in_match",
            "Row %(row)s: %(name)s is in this match twice.",
            row=row,
            name=next(name for name in names if names.count(name) > 1),
        )
        raise Refusal(message, "names")


def missing_score(row: Row, column: Column) -> Refusal:
    message = say("no_score", "%(place)s: the score is missing.", place=column.place(row))
    return Refusal(message, "blank_is_zero")


@lru_cache(maxsize=256)
def _is_date(cell: str) -> bool:
    return bool(dates.readings_in_date_column(cell))


def _is_lone_date(row: Row) -> bool:
    return not any(row.cells[:-1]) and kind_of(row.cells[-1]) is Kind.DATE
