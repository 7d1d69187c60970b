"""Sheets with a column of scores for each player, or for each match."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from games.errors import Refusal
from games.messages import say
from leagues.core.names import name_key
from leagues.transfer.spreadsheets import headings, numbers
from leagues.transfer.spreadsheets.absences import Entered
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.marks import Mark, mark_of
from leagues.transfer.spreadsheets.matches import Reader, WrittenMatch
from leagues.transfer.spreadsheets.players import full_name
from leagues.transfer.spreadsheets.table import Column, Kind, kind_of, quoted

Scored = dict[Side, int]


class ColumnPerPlayer(Reader):
    description = say("layout", "The sheet has a column for each player.")

    def written_names(self) -> Counter[str]:
        return Counter(_name(column) for column in self.columns(Role.PLAYER_SCORES))

    def matches(self) -> Iterator[WrittenMatch]:
        players = self._players()
        if not self.choices.lost_scores and _marks_absence_as_lost(list(players)):
            self.absences.lost_scores = "absent"
        rows, matches = [], []
        for row, day in self.dated_rows():
            if self._is_summary(row):
                self.set_aside.append(row.number)
                continue
            if not any(row[column.index] for column in players):
                self.absences.unplayed.append(row.number)
                continue
            note = self.note(row)
            entered = [
                Entered(side, self.score(row, column), row, column, note)
                for column, side in players.items()
                if row[column.index] or (side and (self.choices.blank_is_zero or len(players) == 2))
            ]
            for match in self.settle(day, entered):
                rows.append(row)
                matches.append(match)
        return iter(self._without_totals(rows, matches))

    def _is_summary(self, row: Row) -> bool:
        """True for a row such as “Wins”. Any other word among hand numbers is asked about."""
        column, label = self.table.columns[0], row[0]
        if self.roles[column] is Role.PLAYER_SCORES or kind_of(label) is not Kind.TEXT:
            return False
        if row.number in self.choices.keep_rows or any(map(str.isdigit, label)):
            return False
        numbered = column.kind is Kind.NUMBER and self.roles[column] is Role.MATCH
        labels_rows = numbered or column.topic in (Topic.UNKNOWN, Topic.MATCH)
        if labels_rows and headings.SUMMARIES.intersection(headings.words(label)):
            return numbered or not column.is_dense
        if numbered:
            message = say(
                "unclear_row",
                "%(place)s: “%(value)s” is not the number of a match. Keep the row or skip it.",
                place=column.place(row),
                value=quoted(label),
            )
            raise Refusal(message, "skip_rows")
        return False

    def _players(self) -> dict[Column, Side]:
        """Two spellings of a name may be mapped to one player, who then has two columns."""
        players: dict[Column, Side] = {}
        headed: dict[str, Column] = {}
        for column in self.columns(Role.PLAYER_SCORES):
            if not self.table.header or not _name(column):
                message = say(
                    "unnamed_column",
                    "Column %(column)s holds scores but has no player’s name above it.",
                    column=column.label,
                )
                raise Refusal(message, "columns")
            players[column] = self.names.read(_name(column), column, self.table.header)
            first = headed.setdefault(name_key(_name(column)), column)
            if first is not column:
                message = say(
                    "same_heading",
                    "Columns %(one)s and %(other)s have the same name. "
                    "Tell them apart in the sheet, or set one aside.",
                    one=first.label,
                    other=column.label,
                )
                raise Refusal(message, "columns")
        return players

    def _without_totals(self, rows: list[Row], matches: list[WrittenMatch]) -> list[WrittenMatch]:
        """Drop unlabelled rows that add up the whole sheet, or the rows since the last of them."""
        labels = [c for c in self.columns(Role.DATE, Role.MATCH) if c.is_dense]
        kept: list[WrittenMatch] = []
        whole: Counter[Side] = Counter()
        block: Counter[Side] = Counter()
        block_length = 0
        never_negative = all(min(match.scores) >= 0 for match in matches)
        if self._starts_with_totals(matches):
            self.set_aside.append(rows[0].number)
            rows, matches = rows[1:], matches[1:]
        for row, match in zip(rows, matches, strict=True):
            scored = dict(zip(match.sides, match.scores, strict=True))
            # Small scores add up by chance, so a total must also stand out as a row.
            if labels:
                stands_out = not any(row[column.index] for column in labels)
            else:
                stands_out = row is rows[-1] and (len(kept) > 2 or max(match.scores) > 9)
                stands_out = stands_out or (
                    block_length > 3 and never_negative and min(match.scores) > 9
                )
            adds_up = stands_out and (
                (len(kept) > 1 and _same(scored, whole))
                or (block_length > 1 and _same(scored, block))
            )
            if adds_up and row.number not in self.choices.keep_rows:
                self.set_aside.append(row.number)
                block, block_length = Counter(), 0
            else:
                kept.append(match)
                whole.update(scored)
                block.update(scored)
                block_length += 1
        return kept

    def _starts_with_totals(self, matches: list[WrittenMatch]) -> bool:
        if len(matches) < 5 or matches[0].row in self.choices.keep_rows:
            return False
        rest: Counter[Side] = Counter()
        for match in matches[1:]:
            rest.update(dict(zip(match.sides, match.scores, strict=True)))
        first = dict(zip(matches[0].sides, matches[0].scores, strict=True))
        return min(first.values()) > 9 and _same(first, rest)


class ColumnPerMatch(Reader):
    description = say("layout", "The sheet has a row for each player and a column for each match.")

    def written_names(self) -> Counter[str]:
        return Counter(full_name(row, self.columns(Role.NAME)) for row in self.table.rows)

    def written_dates(self) -> Iterable[str]:
        return [c.heading for c in self.columns(Role.MATCH_SCORES) if _is_dated(c)]

    def matches(self) -> Iterator[WrittenMatch]:
        parts, rows = self.columns(Role.NAME), self._without_totals()
        if not self.choices.lost_scores and _marks_absence_as_lost(self.columns(Role.MATCH_SCORES)):
            self.absences.lost_scores = "absent"
        for column in self.columns(Role.MATCH_SCORES):
            day = self.choices.date
            if self.table.header and _is_dated(column):
                day = self.dates.read(column.heading, column, self.table.header)
            entered = [
                Entered(self.names.read(full_name(row, parts), parts[0], row), score, row, column)
                for row in rows
                if (score := self.score(row, column)) is not None
            ]
            if entered:
                yield from self.settle(day, entered)

    def _without_totals(self) -> list[Row]:
        """Whatever it is called, a last row that adds up every column is no player."""
        *above, last = self.table.rows

        def number(row: Row, column: Column) -> Fraction:
            return numbers.read_number(row[column.index]) or Fraction()

        columns = self.columns(Role.MATCH_SCORES)
        if len(above) < 2 or len(columns) < 2 or last.number in self.choices.keep_rows:
            return self.table.rows
        sums = [sum(number(row, column) for row in above) for column in columns]
        if max(sums) < 10 or sums != [number(last, column) for column in columns]:
            return self.table.rows
        self.set_aside.append(last.number)
        return above


def _is_dated(column: Column) -> bool:
    return kind_of(column.heading) is Kind.DATE


def _name(column: Column) -> str:
    return headings.without_score_word(column.heading)


def _same(scored: Scored, sums: Scored) -> bool:
    return any(scored.values()) and all(
        scored.get(side, 0) == sums.get(side, 0) for side in scored | sums
    )


def _marks_absence_as_lost(columns: list[Column]) -> bool:
    """Some programs write NA into every empty cell. Then it is common, and no cell is empty."""
    cells = sum(len(column.rows) for column in columns)
    lost = sum(n for c in columns for cell, n in c.values.items() if mark_of(cell) is Mark.LOST)
    written = sum(column.kinds.total() for column in columns) + lost
    return len(columns) > 2 and written == cells and lost > 3 and lost * 10 >= cells
