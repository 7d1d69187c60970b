"""Sheets with a row for each match, or for each player in a match."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain, groupby, product

from games.errors import Refusal
from games.messages import Message, say
from leagues.core.names import name_key
from leagues.transfer.spreadsheets import headings, numbers
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.matches import (
    Reader,
    WrittenMatch,
    check_named_once,
    missing_score,
)
from leagues.transfer.spreadsheets.players import full_name
from leagues.transfer.spreadsheets.table import Column, quoted, some

# In a row of their own, these are a score gone missing. A dash is somebody sitting out.
LOST_VALUES = frozenset({"", "nan", "null", "none", "na", "n/a", "#n/a"})
DRAWN = frozenset({"draw", "tie", "unentschieden", "remis", "döntetlen"})


class RowPerMatch(Reader):
    description = say("layout", "The sheet has a row for each match.")

    def matches(self) -> Iterator[WrittenMatch]:
        sides = self._side_columns()
        matches = []
        for row, day in self.dated_rows():
            named = [tuple(n for c in side for n in self._names(row, c)) for side in sides]
            scores = self._scores(row, named, sides)
            if all(score is None for score in scores):
                self.unplayed.append(row.number)
                continue
            for side, columns, score in zip(named, sides, scores, strict=True):
                if score is not None and not side:
                    self.names.read("", columns[0], row)
            seats = [
                (s, score) for s, score in zip(named, scores, strict=True) if score is not None
            ]
            matches.append(
                WrittenMatch(
                    row.number, day, tuple(s for s, _ in seats), tuple(s for _, s in seats)
                )
            )
        return iter(self._without_mirrors(matches))

    def _names(self, row: Row, column: Column) -> Side:
        cell = row[column.index]
        return self.names.read(cell, column, row) if cell.strip("-–—") else ()

    def _side_columns(self) -> list[list[Column]]:
        """The name columns of each side, in the order of the score columns."""
        names, scores = self.columns(Role.NAME), self.columns(Role.SCORE)
        if not scores and len(names) == 1:
            return [self.columns(Role.WINNER)[:1], names]
        count = len(scores) or 2
        if count < 2 or len(names) % count:
            message = say(
                "names_and_scores_differ",
                "The names in %(names)s cannot be paired with the scores in %(scores)s. "
                "Say which columns to use.",
                names=[column.label for column in names],
                scores=[column.label for column in scores],
            )
            raise Refusal(message, "columns")
        size = len(names) // count
        for fits in (frozenset.__eq__, frozenset.__le__):
            tied = [
                [n for n in names if fits(*map(headings.qualifier, (s.heading, n.heading)))]
                for s in scores
            ]
            if all(len(side) == size for side in tied) and set(chain(*tied)) == set(names):
                return tied
        return [names[start : start + size] for start in range(0, len(names), size)]

    def _scores(self, row: Row, named: list[Side], sides: list[list[Column]]) -> list[int | None]:
        if columns := self.columns(Role.SCORE):
            if all(numbers.is_blank(row[column.index]) for column in columns):
                return [None] * len(named)
            scores = [
                self.score(row, column) if side or row[column.index] else None
                for side, column in zip(named, columns, strict=True)
            ]
            for side, column, score in zip(named, columns, scores, strict=True):
                if side and score is None:
                    raise missing_score(row, column)
            return scores
        column = self.columns(Role.RESULT, Role.WINNER)[0]
        cell = row[column.index]
        where = {"place": column.place(row), "value": quoted(cell)}
        if not cell.strip("-–:* "):
            return [None, None]
        if self.roles[column] is Role.RESULT:
            if halves := numbers.split_result(cell):
                return [self.scores.read(half, column, row) for half in halves]
            message = say("not_a_result", "%(place)s: “%(value)s” is not like 3:1.", **where)
            raise Refusal(message)
        if cell.lower() in DRAWN:
            return [0, 0]
        winner = set(self.names.read(cell, column, row))
        won: list[int | None] = [int(winner <= set(side)) for side in named]
        if not any(won):
            message = say("winner_absent", "%(place)s: “%(value)s” is not in this match.", **where)
            raise Refusal(message, "names")
        return won

    def _without_mirrors(self, matches: list[WrittenMatch]) -> list[WrittenMatch]:
        """Under Player and Opponent, some sheets list every match once for each of the two."""
        if not any(column.topic is Topic.OPPONENT for column in self.columns(Role.NAME)):
            return matches
        waiting: Counter[object] = Counter()
        kept = []
        for match in matches:
            mirror = (match.day, match.sides[::-1], match.scores[::-1])
            if waiting[mirror]:
                waiting[mirror] -= 1
            else:
                waiting[match.day, match.sides, match.scores] += 1
                kept.append(match)
        if waiting.total():
            return matches
        self.notices.append(
            say("mirrored", "Every match is listed for both of its sides, and was counted once.")
        )
        return kept


@dataclass(frozen=True, slots=True)
class Seat:
    row: Row
    day: date | None
    key: tuple[object, ...]
    names: Side
    partners: Side
    score: int


class RowPerPlayer(Reader):
    description = say("layout", "The sheet has a row for each player in a match.")

    def written_names(self) -> Counter[str]:
        parts = self.columns(Role.NAME)
        if len(parts) == 1:
            return super().written_names()
        return Counter(full_name(row, parts) for row in self.table.rows)

    def matches(self) -> Iterator[WrittenMatch]:
        if not self.columns(Role.MATCH, Role.DATE, Role.OPPONENT):
            message = say(
                "no_match_column",
                "The sheet has a row for each player, but no column that says who played "
                "together. It needs a match number or a date.",
            )
            raise Refusal(message, "columns")
        seats = list(self._seats())
        by_key = defaultdict(list)
        for seat in seats:
            by_key[seat.key].append(seat)
        groups = list(by_key.values())
        if any(map(_repeated, groups)):
            # Match numbers may start again, so long as each match keeps its rows together.
            runs = [list(run) for _, run in groupby(seats, lambda seat: seat.key)]
            if all(len(run) > 1 and not _repeated(run) for run in runs):
                groups = runs
        return map(self._match, groups)

    def _seats(self) -> Iterator[Seat]:
        parts, keys = self.columns(Role.NAME), self.columns(Role.MATCH)
        partners, opponents = self.columns(Role.PARTNER), self.columns(Role.OPPONENT)
        column = self.columns(Role.SCORE)[0]
        if partners or opponents:
            self._check_others_have_rows()
        labels = [""] * len(keys)
        for row, day in self.dated_rows():
            labels = [name_key(row[c.index]) or last for c, last in zip(keys, labels, strict=True)]
            cell, score = full_name(row, parts), self.score(row, column)
            if cell and score is None and row[column.index].lower() in LOST_VALUES:
                raise missing_score(row, column)
            if score is None or not (cell or row[column.index]):
                self.unplayed.append(row.number)
                continue
            names = self.names.read(cell, parts[0], row)
            key: tuple[object, ...] = (day, *labels)
            mates = self._others(row, partners)
            if opponents:
                at_table = names + mates + self._others(row, opponents)
                check_named_once(row.number, at_table)
                key += (frozenset(at_table),)
            yield Seat(row, day, key, names, mates, score)

    def _others(self, row: Row, columns: list[Column]) -> Side:
        filled = (column for column in columns if row[column.index].strip("-–—"))
        return tuple(name for c in filled for name in self.names.read(row[c.index], c, row))

    def _check_others_have_rows(self) -> None:
        parts = self.columns(Role.NAME)
        cells = ((full_name(row, parts), row) for row in self.table.rows)
        playing = {n for cell, row in cells if cell for n in self.names.read(cell, parts[0], row)}
        strangers: dict[str, Message] = {}
        for row, column in product(self.table.rows, self.columns(Role.PARTNER, Role.OPPONENT)):
            for name in set(self._others(row, [column])) - playing:
                strangers.setdefault(name, column.place(row))
        if strangers:
            message = say(
                "name_without_row",
                "%(place)s: some partners or opponents have no row with a score of their own: "
                "%(names)s. If they are misspelt, say who is meant.",
                place=next(iter(strangers.values())),
                names=some(list(strangers)),
            )
            raise Refusal(message, "names")

    def _match(self, seats: list[Seat]) -> WrittenMatch:
        if again := _repeated(seats):
            message = say(
                "twice_in_rows",
                "%(place)s: %(name)s is already in this match. Check the name, "
                "and that a column tells the matches apart.",
                place=self.columns(Role.NAME)[0].place(again.row),
                name=again.names,
            )
            raise Refusal(message, "columns")
        team = next(iter(self.columns(Role.SIDE)), None)
        sides: defaultdict[object, list[Seat]] = defaultdict(list)
        for seat in seats:
            label = name_key(seat.row[team.index]) if team else ""
            sides[label or frozenset(seat.names + seat.partners)].append(seat)
        for side in sides.values():
            self._check_side(side)
        return WrittenMatch(
            seats[0].row.number,
            seats[0].day,
            tuple(tuple(name for seat in side for name in seat.names) for side in sides.values()),
            tuple(side[0].score for side in sides.values()),
        )

    def _check_side(self, side: list[Seat]) -> None:
        first = side[0]
        if not set(first.partners) <= {name for seat in side for name in seat.names}:
            message = say(
                "partner_disagrees",
                "%(place)s: no row of %(partner)s names the same partner and opponents. "
                "Mend the names in the rows of this table.",
                place=self.columns(Role.PARTNER)[0].place(first.row),
                partner=first.partners,
            )
            raise Refusal(message)
        for seat in side[1:]:
            if seat.score != first.score:
                message = say(
                    "partners_scores_differ",
                    "%(place)s: %(name)s has %(score)s, but the partner in row %(row)s has "
                    "%(other)s. Mend one of them, or mark the partners as opponents to give "
                    "each player a score of their own.",
                    place=self.columns(Role.SCORE)[0].place(seat.row),
                    name=seat.names,
                    score=seat.score,
                    row=first.row.number,
                    other=first.score,
                )
                raise Refusal(message, "columns")


def _repeated(seats: list[Seat]) -> Seat | None:
    seen = set()
    for seat in seats:
        if seat.names in seen:
            return seat
        seen.add(seat.names)
    return None
