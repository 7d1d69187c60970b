"""The table inside a grid: its headings, its rows of data and what each column holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.core.names import name_key
from leagues.transfer.spreadsheets import dates, headings, marks, numbers
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Grid, Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.questions import Question

ROWS_SEARCHED_FOR_HEADINGS = 50
# How many rows the evidence is taken from.
SAMPLE = 500
LONGEST_QUOTE = 40
MOST_LISTED = 10
RULER = re.compile(r"[-=_:+]{4,}")
YES_OR_NO = frozenset({"true", "false", "yes", "no", "wahr", "falsch", "ja", "nein", "igen", "nem"})


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    RESULT = auto()
    FLAG = auto()
    TEXT = auto()


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if cell.isdecimal():
        return Kind.NUMBER
    if numbers.is_blank(cell) or marks.mark_of(cell):
        return Kind.EMPTY
    cell = marks.split_mark(cell)[0]
    if numbers.read_number(cell) is not None:
        return Kind.NUMBER
    if dates.readings(cell):
        return Kind.DATE
    if numbers.split_result(cell) or numbers.split_sets(cell)[1:] or marks.signed_result(cell):
        return Kind.RESULT
    return Kind.FLAG if cell.lower() in YES_OR_NO else Kind.TEXT


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    rows: Sequence[Row]

    @property
    def letter(self) -> str:
        return column_letter(self.index)

    @property
    def label(self) -> str:
        return f"{self.letter} ({quoted(self.heading)})" if self.heading else self.letter

    @cached_property
    def topic(self) -> Topic:
        return headings.topic(self.heading)

    @cached_property
    def values(self) -> Counter[str]:
        values = Counter(row[self.index] for row in self.rows)
        del values[""]
        return values

    @cached_property
    def kinds(self) -> Counter[Kind]:
        kinds: Counter[Kind] = Counter()
        for value, count in self.values.items():
            kinds[kind_of(value)] += count
        del kinds[Kind.EMPTY]
        return kinds

    @cached_property
    def kind(self) -> Kind:
        """What most cells hold, so that a slip is reported instead of hiding its column."""
        if not self.kinds:
            return Kind.EMPTY
        return max(self.kinds, key=lambda kind: (self.kinds[kind], kind is Kind.NUMBER))

    @cached_property
    def sample(self) -> list[str]:
        return [row[self.index] for row in self.rows[:SAMPLE]]

    @cached_property
    def names(self) -> list[str]:
        """The sample's cells, as names are compared. A bye or a dash is empty."""
        cells = self.sample
        keys = {cell: "" if kind_of(cell) is Kind.EMPTY else name_key(cell) for cell in set(cells)}
        return [keys[cell] for cell in cells]

    @cached_property
    def numbers(self) -> list[float | None]:
        """The sample's numbers, with `None` for any other cell."""
        read = {cell: numbers.read_number(cell) for cell in set(self.names)}
        known = {cell: float(number) for cell, number in read.items() if number is not None}
        return [known.get(cell) for cell in self.names]

    @cached_property
    def filled(self) -> list[float]:
        return [number for number in self.numbers if number is not None]

    @cached_property
    def halves(self) -> tuple["Column", "Column"]:
        """The sample's results, such as 3:1, as two columns of scores."""
        rows = [Row(0, list(self.split_result(cell) or ())) for cell in self.sample]
        return Column(0, "", rows), Column(1, "", rows)

    @cached_property
    def holds_sets(self) -> bool:
        """Most cells list several results. One cell alone may be a slip, which is reported."""
        listing = sum(n for cell, n in self.values.items() if len(numbers.split_sets(cell)) > 1)
        return listing * 2 >= self.kinds.total() > 0

    def split_result(self, cell: str) -> tuple[str, str] | None:
        if not self.holds_sets:
            return numbers.split_result(cell)
        played = numbers.split_sets(cell)
        ours, theirs = numbers.sets_won(played)
        return (str(ours), str(theirs)) if played else None

    @cached_property
    def holds_shares(self) -> bool:
        """Nothing but 1, ½ and 0, as chess players note one side's result."""
        read = {numbers.read_number(c) for c in self.values if kind_of(c) is not Kind.EMPTY}
        return len(read) > 1 and all(n is not None and n in numbers.SHARES for n in read)

    @cached_property
    def shared_times(self) -> float:
        """The share of its cells that have a time of day, and the same one as another row."""
        shared = (n > 1 and dates.without_time(c) != c.lower() for c, n in self.values.items())
        return sum(shared) / max(len(self.values), 1)

    def times_matches(self, *, labelled: bool) -> bool:
        """Beside a label, only if no match's rows were saved in different minutes."""
        return self.shared_times >= (1 if labelled else 0.85)

    @cached_property
    def is_dense(self) -> bool:
        return self.values.total() * 2 > len(self.rows)

    def place(self, row: Row) -> Message:
        return say("cell", "Row %(row)s, column %(column)s", row=row.number, column=self.label)


@dataclass
class Table:
    """A `question` must be answered before the rows are read."""

    grid: Grid
    header: Row | None
    rows: list[Row]
    columns: list[Column]
    notices: list[Message]
    question: Refusal | None = None

    def check_settled(self) -> None:
        if isinstance(self.question, Question):
            raise self.question.about(self.grid)
        if self.question:
            raise self.question

    def chosen_roles(self, choices: Choices) -> dict[Column, Role]:
        return {self._column(key): role for key, role in choices.columns.items()}

    def _column(self, key: str) -> Column:
        by_heading = (c for c in self.columns if name_key(c.heading) == name_key(key) != "")
        by_letter = (c for c in self.columns if c.letter == key.strip().removeprefix("@").upper())
        if found := next(by_heading, None) or next(by_letter, None):
            return found
        message = say(
            "no_such_column",
            "The sheet has no column “%(column)s”. It has: %(columns)s.",
            column=quoted(key),
            columns=[column.label for column in self.columns],
        )
        raise Refusal(message, "columns")


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def quoted(cell: str) -> str:
    return cell if len(cell) <= LONGEST_QUOTE else f"{cell[:LONGEST_QUOTE]}…"


def some(items: Sequence[object]) -> list[object]:
    return [*items[:MOST_LISTED], "…"] if len(items) > MOST_LISTED else list(items)


def cut_table(grid: Grid, header: Row | None, rows: list[Row], notices: list[Message]) -> Table:
    width = max(len(row.cells) for row in [*rows, header or Row(0, [])])
    columns = [Column(index, header[index] if header else "", rows) for index in range(width)]
    return Table(grid, header, rows, columns, [*grid.notices, *notices])


def chosen_header(grid: Grid, number: int) -> Row | None:
    header = next((row for row in grid.rows if row.number == number), None)
    if number and not header:
        message = say("empty_header_row", "Row %(row)s holds no headings.", row=number)
        raise Refusal(message, "header_row")
    return header


def find_table(grid: Grid, choices: Choices) -> Table:
    if choices.header_row is None:
        start = grid.rows[:ROWS_SEARCHED_FOR_HEADINGS]
        header = _find_header(start) or _header_with_numbers(start)
    else:
        header = chosen_header(grid, choices.header_row)
    rows, skipped = [], []
    for row in grid.rows:
        if row is header:
            continue
        if (
            (header and row.number < header.number)
            or row.number in choices.skip_rows
            or (row.number not in choices.keep_rows and _is_no_data(row, header))
        ):
            skipped.append(row.number)
        else:
            rows.append(row)
    if header and len(rows) > 1 and _explains_headings(rows[0], rows[1], choices):
        skipped = sorted([*skipped, rows.pop(0).number])
    return cut_table(grid, header, rows, [rows_set_aside(skipped)] if skipped else [])


def _explains_headings(row: Row, below: Row, choices: Choices) -> bool:
    """True for a row of units or hints, which has no digit where the next row has numbers."""
    return (
        row.number not in choices.keep_rows
        and not any(letter.isdigit() for cell in row.cells for letter in cell)
        and any(kind_of(cell) is Kind.NUMBER for cell in below.cells)
        and not any(marks.noted(cell) or marks.signed_result(cell) for cell in row.filled)
    )


def rows_set_aside(row_numbers: Sequence[int]) -> Message:
    return say_count(
        "rows_set_aside",
        "This row was set aside as a title, a total or a note: %(rows)s.",
        "These %(count)s rows were set aside as titles, totals or notes: %(rows)s.",
        len(row_numbers),
        rows=some(row_numbers),
    )


def _find_header(rows: list[Row]) -> Row | None:
    """The fullest row of words above the data. Of two such rows, the lower names the columns."""
    best: Row | None = None
    data_widths: list[int] = []
    for before, row in zip([None, *rows], rows, strict=False):
        width = len(row.filled)
        fits = sum(other >= width for other in data_widths) < 2
        if fits and _could_be_header(row) and not _holds_names(row, rows):
            if (
                not best
                or width > len(best.filled)
                or (before is best and _continues_header(row, best) and _has_numbers(rows, row))
            ):
                best = row
        elif width > 1:
            data_widths.append(width)
            if best and sum(other * 2 > len(best.filled) for other in data_widths) > 8:
                break
    if best and len(best.filled) * 2 < min(data_widths, default=0):
        return None
    return best


def _holds_names(row: Row, rows: list[Row]) -> bool:
    """True for a match without numbers: a walkover, or cells that recur in their columns."""
    others = [other for other in rows if other.number > row.number and other.cells != row.cells]
    recurring = [
        cell for at, cell in enumerate(row.cells) if cell and any(o[at] == cell for o in others)
    ]
    is_walkover = any(marks.signed_result(cell) for cell in row.filled)
    return is_walkover or len(recurring) * 2 > len(row.filled)


def _has_numbers(rows: list[Row], above: Row) -> bool:
    below = (cell for row in rows if row.number > above.number for cell in row.cells)
    return any(kind_of(cell) in (Kind.NUMBER, Kind.RESULT) for cell in below)


def _header_with_numbers(rows: list[Row]) -> Row | None:
    """The first full row, if it has words above numbers, or counts or dates the columns."""
    widest = max(len(row.filled) for row in rows)
    first, *below = rows[next(at for at, r in enumerate(rows) if len(r.filled) * 2 > widest) :]
    over_numbers = [
        cell
        for at, cell in enumerate(first.cells)
        if cell and sum(kind_of(row[at]) is Kind.NUMBER for row in below) * 2 > len(below)
    ]
    labels = sum(kind_of(cell) in (Kind.TEXT, Kind.DATE) for cell in over_numbers)
    counted = " 1 2 3 " in f" {' '.join(over_numbers)} " and kind_of(first[0]) is not Kind.DATE
    has_words = any(kind_of(cell) is Kind.TEXT for cell in first.cells)
    return (
        first if labels > 1 or (counted and has_words and not _holds_names(first, rows)) else None
    )


def _could_be_header(row: Row) -> bool:
    filled = row.filled
    if len(filled) < 2 or _is_units(row) or _is_ruler(row):
        return False
    if not any(kind_of(cell) in (Kind.NUMBER, Kind.DATE, Kind.RESULT) for cell in filled):
        return True
    # Players may go by numbers, and rounds by numbers or dates.
    return len(filled) > 2 and any(
        len(headings.words(cell)) == 1
        and headings.topic(cell) in (Topic.NAME, Topic.DATE, Topic.MATCH)
        for cell in filled[:2]
    )


def _continues_header(row: Row, above: Row) -> bool:
    def known(row: Row) -> int:
        return sum(headings.topic(cell) is not Topic.UNKNOWN for cell in row.filled)

    if any(map(marks.is_nobody, row.filled)):
        return False
    words_only = all(kind_of(cell) is Kind.TEXT for cell in row.filled)
    repeats_itself = len(set(above.filled)) < len(above.filled)
    as_full = len(row.filled) == len(above.filled)
    return words_only and as_full and (repeats_itself or known(row) >= known(above))


def _is_ruler(row: Row) -> bool:
    return all(map(RULER.fullmatch, row.filled))


def _is_units(row: Row) -> bool:
    return all(
        headings.topic(cell) is Topic.SCORE and len(headings.words(cell)) == 1
        for cell in row.filled
    )


def _is_no_data(row: Row, header: Row | None) -> bool:
    filled = row.filled
    first = filled[0]
    if _is_ruler(row):
        return True
    if len(filled) == 1:
        # A slip in a column of scores must be reported; a note has words in it.
        return kind_of(first) is Kind.TEXT and not first[0].isdigit()
    if header and first.lower() == header.filled[0].lower():
        return [cell.lower() for cell in row.cells] == [cell.lower() for cell in header.cells]
    in_date_column = header and headings.topic(header[0]) is Topic.DATE and row[0]
    if in_date_column and headings.SUMS.intersection(headings.words(first)):
        return True
    return _is_units(row) or any(
        headings.labels_a_total(cell)
        for index, cell in enumerate(row.cells[:3])
        if cell is first or not header or headings.topic(header[index]) is not Topic.OTHER
    )
