"""Reading one sheet's names, dates and scores, each by the conventions of the whole sheet."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date

from games.base import MOST_POINTS
from games.errors import Refusal
from games.messages import Message, say, term
from leagues.core.names import clean_name, name_key
from leagues.transfer.spreadsheets import dates, limits, marks, numbers
from leagues.transfer.spreadsheets.choices import BAD_DATES, DATE_ORDERS, DECIMAL_MARKS, Choices
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.marks import Mark
from leagues.transfer.spreadsheets.questions import Alternative, Question, one_of
from leagues.transfer.spreadsheets.table import Column, Table, quoted

Side = tuple[str, ...]


class Names:
    """Spellings that differ only in case and spacing are one name, spelt the commonest way."""

    def __init__(self, written: Counter[str], choices: Choices) -> None:
        self.split_teams = choices.split_teams
        self.renamed = {name_key(old): clean_name(new) for old, new in choices.names.items()}
        self.written: dict[str, str] = {}
        for cell, _ in written.most_common():
            for part in self._parts(cell):
                self.written.setdefault(name_key(part), clean_name(part))
        if len(self.written) > limits.MOST_NAMES:
            message = say(
                "too_many_names",
                "The sheet has more than %(most)s different names. Check which column holds them.",
                most=limits.MOST_NAMES,
            )
            raise Refusal(message, "columns")
        self.spellings = {name_key(new): new for new in self.renamed.values()} | self.written
        self.sides: dict[str, Side] = {}

    def read(self, cell: str, column: Column, row: Row) -> Side:
        if cell not in self.sides:
            side = tuple(self._spelling(part) for part in self._parts(cell))
            if not all(side) or cell.startswith(("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/")):
                message = say("no_name", "%(place)s: the name is missing.", place=column.place(row))
                raise Refusal(message, "skip_rows")
            if any(len(name) > limits.LONGEST_NAME for name in side):
                message = say(
                    "long_name",
                    "%(place)s: a name can have at most %(most)s characters.",
                    place=column.place(row),
                    most=limits.LONGEST_NAME,
                )
                raise Refusal(message, "names")
            self.sides[cell] = side
        return self.sides[cell]

    def _parts(self, cell: str) -> list[str]:
        """Empty for a bye, unless a player of that name has been mapped."""
        if name_key(cell) not in self.renamed:
            if marks.is_nobody(cell):
                return []
            cell = marks.split_mark(cell)[0]
        return re.split(r"[&+/]| (?:and|und|és) ", cell) if self.split_teams else [cell]

    def _spelling(self, part: str) -> str:
        name = self.renamed.get(name_key(part)) or clean_name(part)
        return self.spellings.get(name_key(name), name)


class Scores:
    def __init__(self, table: Table, columns: Iterable[Column], choices: Choices) -> None:
        self.choices = choices
        self.table = table
        cells = dict.fromkeys(cell for column in columns for cell in column.values)
        chosen = DECIMAL_MARKS.get(choices.decimal_mark or "")
        self.decimal_mark = chosen or numbers.find_decimal_mark(cells)
        self.known: dict[str, int | Mark | None] = {}
        self.notices: list[Message] = []

    def read(self, cell: str, column: Column, row: Row) -> int | Mark | None:
        """`None` for an empty cell, a dash or another sign of absence."""
        if cell not in self.known:
            if numbers.is_blank(cell):
                return None
            written = marks.split_mark(cell)[0]
            self.known[cell] = marks.mark_of(cell) or self._score(written, column, row)
        return self.known[cell]

    def _score(self, cell: str, column: Column, row: Row) -> int:
        where = {"place": column.place(row), "value": quoted(cell)}
        number = numbers.read_number(cell, self.decimal_mark)
        if number is None:
            raise Refusal(
                say("not_a_score", "%(place)s: “%(value)s” is not a score.", **where), "skip_rows"
            )
        if not self.decimal_mark and (mark := numbers.unclear_mark(cell)):
            # Only a file's separator shows which mark its spreadsheet keeps for decimals.
            if (self.table.grid.delimiter, mark) not in ((",", ","), (";", ".")):
                message = say(
                    "unclear_number",
                    "%(place)s: “%(value)s” could be thousands or decimals. "
                    "Say which is the decimal mark.",
                    **where,
                )
                labels = {"point": term("Point (1,200.5)"), "comma": term("Comma (1.200,5)")}
                raise Question(message, "decimal_mark", one_of("decimal_mark", labels), row.number)
            self.notices = self.notices or [
                say(
                    "read_as_thousands",
                    "Numbers such as “%(value)s” were read as thousands.",
                    value=cell,
                )
            ]
        number *= self.choices.multiply
        if number.denominator != 1:
            message = say(
                "fractional_score",
                "%(place)s: “%(value)s” is not a whole number. "
                "Multiply all scores, by 2 or 10 for example, to make them whole.",
                **where,
            )
            raise Refusal(message, "multiply")
        if abs(number) > MOST_POINTS:
            message = say("huge_score", "%(place)s: “%(value)s” is too large a score.", **where)
            raise Refusal(message, "skip_rows")
        return int(number)


class Dates:
    def __init__(self, cells: Iterable[str], choices: Choices) -> None:
        written = list(cells)
        self.orders = [choices.date_order] if choices.date_order else dates.likely_orders(written)
        self.known: dict[str, date] = {}
        self.notices: list[Message] = []

    def read(self, cell: str, column: Column, row: Row) -> date:
        if cell not in self.known:
            self.known[cell] = self._date(cell, column, row)
        return self.known[cell]

    def _date(self, cell: str, column: Column, row: Row) -> date:
        where = {"place": column.place(row), "value": quoted(cell)}
        found = dates.readings_in_date_column(cell)
        days = {found.get(order) for order in self.orders}
        if not found:
            message = say(
                "not_a_date",
                "%(place)s: “%(value)s” is not a date with a day, a month and a year.",
                **where,
            )
            undated = {"columns": {f"@{column.letter}": "ignore"}}
            ways = [
                *one_of("bad_dates", BAD_DATES),
                Alternative(term("Import without dates"), undated),
            ]
            raise Question(message, "bad_dates", ways, row.number)
        if len(days) > 1 and None not in days:
            message = say(
                "unclear_date",
                "%(place)s: “%(value)s” can be read as more than one date, "
                "and no other date tells which. Which is it?",
                **where,
            )
            orders = {order: DATE_ORDERS[order] for order in self.orders}
            raise Question(message, "date_order", one_of("date_order", orders), row.number)
        day = days.pop() if len(days) == 1 else None
        if day is None:
            message = say(
                "mixed_dates",
                "%(place)s: “%(value)s” has its day and month in another order than other dates.",
                **where,
            )
            raise Refusal(message, "date_order")
        if len(set(found.values())) > 1 and not self.notices:
            order = DATE_ORDERS[self.orders[0]]
            self.notices.append(say("date_order", "Dates were read as: %(order)s.", order=order))
        return day
