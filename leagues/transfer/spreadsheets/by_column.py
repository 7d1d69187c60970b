"""Sheets with a column of scores for each player, or for each match."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from games.errors import Refusal
from games.messages import say
from leagues.core.names import name_key
from leagues.transfer.spreadsheets import headings
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.matches import Reader, WrittenMatch
from leagues.transfer.spreadsheets.table import Column, Kind, kind_of, quoted

Scored = dict[Side, int]


class ColumnPerPlayer(Reader):
    description = say("layout", "The sheet has a column for each player.")

    def written_names(self) -> Counter[str]:
        return Counter(_name(column) for column in self.columns(Role.PLAYER_SCORES))

    def matches(self) -> Iterator[WrittenMatch]:
        players = self._players()
        rows, matches = [], []
        for row, day in self.dated_rows():
            if self._is_summary(row):
                self.set_aside.append(row.number)
                continue
            cells = ((side, self.score(row, column)) for column, side in players.items())
            scored = [(side, score) for side, score in cells if score is not None]
            if scored and any(row[column.index] for column in players):
                rows.append(row)
                matches.append(WrittenMatch(row.number, day, *zip(*scored, strict=True)))
            else:
                self.unplayed.append(row.number)
        matches = self._without_totals(rows, matches)
        if self.choices.running_totals:
            return _differences(matches)
        if _only_rises(matches):
            self.notices.append(
                say(
                    "maybe_running_totals",
                    "No player’s score ever falls. If these are running totals, say so.",
                )
            )
        return iter(matches)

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
        for row, match in zip(rows, matches, strict=True):
            scored = dict(zip(match.sides, match.scores, strict=True))
            # Small scores add up by chance, so a total must also stand out as a row.
            if labels:
                stands_out = not any(row[column.index] for column in labels)
            else:
                stands_out = row is rows[-1] and (len(kept) > 2 or max(match.scores) > 9)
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


class ColumnPerMatch(Reader):
    description = say("layout", "The sheet has a row for each player and a column for each match.")

    def written_dates(self) -> Iterable[str]:
        return [c.heading for c in self.columns(Role.MATCH_SCORES) if _is_dated(c)]

    def matches(self) -> Iterator[WrittenMatch]:
        name = self.columns(Role.NAME)[0]
        for column in self.columns(Role.MATCH_SCORES):
            day = self.choices.date
            if self.table.header and _is_dated(column):
                day = self.dates.read(column.heading, column, self.table.header)
            cells = ((row, self.score(row, column)) for row in self.table.rows)
            seats = [(row, score) for row, score in cells if score is not None]
            if seats:
                sides = tuple(self.names.read(row[name.index], name, row) for row, _ in seats)
                yield WrittenMatch(
                    seats[0][0].number, day, sides, tuple(score for _, score in seats)
                )


def _is_dated(column: Column) -> bool:
    return kind_of(column.heading) is Kind.DATE


def _name(column: Column) -> str:
    return headings.without_score_word(column.heading)


def _same(scored: Scored, sums: Scored) -> bool:
    return any(scored.values()) and all(
        scored.get(side, 0) == sums.get(side, 0) for side in scored | sums
    )


def _only_rises(matches: list[WrittenMatch]) -> bool:
    return len(matches) > 4 and all(
        before.sides == after.sides
        and before.scores != after.scores
        and all(a <= b for a, b in zip(before.scores, after.scores, strict=True))
        for before, after in pairwise(matches)
    )


def _differences(matches: list[WrittenMatch]) -> Iterator[WrittenMatch]:
    so_far: Scored = {}
    for match in matches:
        totals = dict(zip(match.sides, match.scores, strict=True))
        yield replace(match, scores=tuple(totals[s] - so_far.get(s, 0) for s in match.sides))
        so_far |= totals
