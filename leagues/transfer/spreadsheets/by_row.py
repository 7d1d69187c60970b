"""Sheets with a row for each match, or for each player in a match."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain, groupby, product

from games.errors import Refusal
from games.messages import Message, say
from leagues.core.names import name_key
from leagues.transfer.spreadsheets import evidence, headings, marks, mirrors, numbers
from leagues.transfer.spreadsheets.absences import Entered, Score
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.layout import Pointers, counts_sets, pair_up, pointers_in
from leagues.transfer.spreadsheets.marks import Mark, mark_of
from leagues.transfer.spreadsheets.matches import (
    Reader,
    WrittenMatch,
    check_named_once,
    missing_score,
)
from leagues.transfer.spreadsheets.players import full_name
from leagues.transfer.spreadsheets.table import Column, quoted, some


class RowPerMatch(Reader):
    description = say("layout", "The sheet has a row for each match.")

    def matches(self) -> Iterator[WrittenMatch]:
        sides = self._side_columns()
        if self._in_sets or any(column.holds_sets for column in self.columns(Role.RESULT)):
            self.notices.append(
                say("sets_won", "Each side’s score is the number of sets that it won.")
            )
        matches = [
            (match, row)
            for row, day in self.dated_rows()
            for match in self.settle(day, self._entered(row, sides))
        ]
        return iter(self._without_mirrors(matches))

    def _entered(self, row: Row, sides: list[list[Column]]) -> list[Entered]:
        named = [tuple(n for c in side for n in self._names(row, c)) for side in sides]
        columns = self.columns(Role.SCORE)[: len(sides)] or [self._outcome] * 2
        byes = [
            not side and any(marks.is_nobody(row[c.index]) for c in seats)
            for side, seats in zip(named, sides, strict=True)
        ]
        note = self.note(row)
        if note and note is not Mark.BYE:
            # A note on the whole row cannot be about one side.
            note = Mark.WALKOVER
        if note is Mark.BYE or (any(byes) and sum(map(bool, named)) < 2):
            return [Entered((), None, row, columns[0])]
        scores = self._scores(row, named)
        played = not note and all(not isinstance(s, Mark) or s is Mark.LOST for s in scores)
        played = played and any(isinstance(score, int) for score in scores)
        entered = []
        for side, seats, column, score, bye in zip(
            named, sides, columns, scores, byes, strict=True
        ):
            if played and side and score is None:
                raise missing_score(row, column)
            if played and not side and not bye and isinstance(score, int):
                self.names.read("", seats[0], row)
            if side:
                entered.append(Entered(side, score, row, column, note))
        return entered or [Entered(("",), None, row, columns[0])]

    def _names(self, row: Row, column: Column) -> Side:
        cell = row[column.index]
        if not cell.strip("-–—") or (mark_of(cell) is Mark.LOST and self._has_lost_score(row)):
            return ()
        return self.names.read(cell, column, row)

    def _has_lost_score(self, row: Row) -> bool:
        return any(mark_of(row[column.index]) is Mark.LOST for column in self.columns(Role.SCORE))

    def _side_columns(self) -> list[list[Column]]:
        """The name columns of each side, in the order of the score columns."""
        names, scores = self.columns(Role.NAME), self.columns(Role.SCORE)
        if not self.columns(Role.SCORE, Role.RESULT) and len(names) <= len(
            self.columns(Role.WINNER)
        ):
            return [self.columns(Role.WINNER)[: len(names)], names]
        scores = scores[:2] if self._in_sets else scores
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
        return pair_up(names, scores)

    def _scores(self, row: Row, named: list[Side]) -> Sequence[Score]:
        if self._in_sets:
            return self._sets_won(row)
        if columns := self.columns(Role.SCORE):
            if all(numbers.is_blank(row[column.index]) for column in columns):
                return [None] * len(named)
            scores = [
                self.score(row, column) if side or row[column.index] else None
                for side, column in zip(named, columns, strict=True)
            ]
            return scores[::-1] if self._second_has_first_score(row, named) else scores
        return self._from_outcome(row, self._outcome, named)

    def _sets_won(self, row: Row) -> Sequence[Score]:
        played = []
        for ours, theirs in self._sets(row):
            if isinstance(ours, int) and isinstance(theirs, int):
                played.append((ours, theirs))
            elif (ours, theirs) != (None, None):
                # A walkover or a missing score goes for the whole match.
                return ours, theirs
        return numbers.sets_won(played) if played else (None, None)

    def _sets(self, row: Row) -> Iterator[Sequence[Score]]:
        columns = self.columns(Role.SCORE)
        for pair in zip(columns[::2], columns[1::2], strict=True):
            scores = [self.score(row, column) for column in pair]
            if None in scores and any(isinstance(score, int) for score in scores):
                raise missing_score(row, pair[scores.index(None)])
            yield scores
        for column in () if columns else self.columns(Role.RESULT):
            if not numbers.is_blank(row[column.index]):
                yield self._from_outcome(row, column, [])

    def _from_outcome(self, row: Row, column: Column, named: list[Side]) -> Sequence[Score]:
        cell = marks.split_mark(row[column.index])[0]
        where = {"place": column.place(row), "value": quoted(cell)}
        if not cell.strip("-–:* "):
            return [None, None]
        if self.roles[column] is Role.RESULT:
            if halves := column.split_result(cell):
                halves = halves[::-1] if self._second_has_first_score(row, named) else halves
                return [self.scores.read(half, column, row) for half in halves]
            share = numbers.read_number(cell)
            if share is not None and column.holds_shares:
                return numbers.SHARES[float(share)]
            if signs := marks.signed_result(cell):
                return signs
            if mark := mark_of(cell):
                return [mark if mark in (Mark.BYE, Mark.LOST) else Mark.WALKOVER] * 2
            message = say("not_a_result", "%(place)s: “%(value)s” is not like 3:1.", **where)
            raise Refusal(message, "skip_rows")
        if cell.lower() in marks.DRAWN:
            return [0, 0]
        if (side := self._pointers.get(headings.words(cell))) is not None:
            return [int(side == 0), int(side == 1)]
        winner = set(self.names.read(cell, column, row))
        if not winner:
            return [Mark.WALKOVER] * 2
        won = [int(winner <= set(side)) for side in named]
        if not any(won):
            message = say("winner_absent", "%(place)s: “%(value)s” is not in this match.", **where)
            raise Refusal(message, "names")
        return won

    @cached_property
    def _in_sets(self) -> bool:
        return counts_sets(self.roles)

    @cached_property
    def _pointers(self) -> Pointers:
        return pointers_in(self._outcome, self.columns(Role.NAME))

    @cached_property
    def _winner_has_first_score(self) -> bool:
        if self._in_sets or not self.columns(Role.WINNER):
            return False
        return evidence.are_in_order(self.columns(Role.SCORE) or self._outcome.halves)

    @property
    def _outcome(self) -> Column:
        return (self.columns(Role.RESULT) or self.columns(Role.WINNER))[0]

    def _second_has_first_score(self, row: Row, named: list[Side]) -> bool:
        if not self._winner_has_first_score:
            return False
        winner = self._names(row, self.columns(Role.WINNER)[0])
        return bool(winner) and set(winner) <= set(named[1])

    def _without_mirrors(self, found: list[tuple[WrittenMatch, Row]]) -> list[WrittenMatch]:
        matches = [match for match, _ in found]
        mirrored = self.choices.mirrored
        if mirrored is None:
            keys = [c for c in self.columns(Role.MATCH) if len(c.values) < len(c.rows)]
            labels = [tuple(row[column.index] for column in keys) for _, row in found]
            headed = (headings.topic(column.heading) for column in self.columns(Role.NAME))
            mirrored = mirrors.are_mirrored(matches, labels, Topic.OPPONENT in headed)
        if not mirrored:
            return matches
        self.notices.append(
            say("mirrored", "Every match is listed for both of its sides, and was counted once.")
        )
        return mirrors.once_each(matches)


@dataclass(frozen=True, slots=True)
class Seat:
    row: Row
    day: date | None
    key: tuple[object, ...]
    names: Side
    partners: Side
    score: Score
    note: Mark | None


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
        for column in () if self.columns(Role.OPPONENT) else self.columns(Role.MATCH):
            _check_no_gap(seats, column)
        by_key = defaultdict(list)
        for seat in seats:
            by_key[seat.key].append(seat)
        groups = list(by_key.values())
        if any(map(_repeated, groups)):
            # Match numbers may start again, so long as each match keeps its rows together.
            runs = [list(run) for _, run in groupby(seats, lambda seat: seat.key)]
            if all(len(run) > 1 and not _repeated(run) for run in runs):
                groups = runs
        return chain.from_iterable(map(self._match, groups))

    def _seats(self) -> Iterator[Seat]:
        parts, keys = self.columns(Role.NAME), self.columns(Role.MATCH)
        partners, opponents = self.columns(Role.PARTNER), self.columns(Role.OPPONENT)
        column = self.columns(Role.SCORE)[0]
        if partners or opponents:
            self._check_others_have_rows()
        timed = [c for c in self.columns(Role.DATE) if c.times_matches(labelled=bool(keys))]
        keys = keys + timed
        labels = [""] * len(keys)
        for row, day in self.dated_rows():
            labels = [name_key(row[c.index]) or last for c, last in zip(keys, labels, strict=True)]
            cell, score = full_name(row, parts), self.score(row, column)
            note = self.note(row)
            if opponents and all(marks.is_nobody(row[c.index]) for c in opponents):
                note = note if self._others(row, opponents) else Mark.BYE
            if not (cell or row[column.index]):
                self.absences.unplayed.append(row.number)
                continue
            names = self.names.read(cell, parts[0], row)
            key: tuple[object, ...] = (day, *labels)
            mates = self._others(row, partners)
            if opponents:
                at_table = names + mates + self._others(row, opponents)
                check_named_once(row.number, at_table)
                key += (frozenset(at_table),)
            yield Seat(row, day, key, names, mates, score, note)

    def _others(self, row: Row, columns: list[Column]) -> Side:
        if not columns:
            return ()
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

    def _match(self, seats: list[Seat]) -> Iterator[WrittenMatch]:
        column = self.columns(Role.SCORE)[0]
        if not any(s.note or isinstance(s.score, Mark) or not s.names for s in seats):
            seats = self._playing(seats, column)
        if not seats:
            return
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
        places = self.columns(Role.PLACE)
        entered = [
            Entered(
                tuple(name for seat in side for name in seat.names),
                side[0].score,
                side[0].row,
                column,
                side[0].note,
                side[0].row[places[0].index] if places else None,
            )
            for side in sides.values()
        ]
        yield from self.settle(seats[0].day, entered)

    def _playing(self, seats: list[Seat], column: Column) -> list[Seat]:
        """An empty cell is a score gone missing. A dash is somebody sitting out."""
        for seat in seats:
            if seat.score is None:
                if not seat.row[column.index]:
                    raise missing_score(seat.row, column)
                self.absences.unplayed.append(seat.row.number)
        return [seat for seat in seats if seat.score is not None]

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
            raise Refusal(message, "names")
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


def _check_no_gap(seats: list[Seat], column: Column) -> None:
    """Where every row has its label, one without it between two matches could be in either."""
    if column.values.total() < len(column.rows) * 0.8:
        return
    for above, seat, below in zip(seats, seats[1:], seats[2:], strict=False):
        if seat.row[column.index] or seat.note or not isinstance(seat.score, int):
            continue
        before, after = (name_key(each.row[column.index]) for each in (above, below))
        if before and after and before != after:
            message = say(
                "no_label",
                "%(place)s: the cell is empty, so %(name)s could be in the match above "
                "or in the one below. Fill it in.",
                place=column.place(seat.row),
                name=seat.names,
            )
            raise Refusal(message, "skip_rows")


def _repeated(seats: list[Seat]) -> Seat | None:
    seen = set()
    for seat in seats:
        if seat.names in seen:
            return seat
        if seat.names and (seat.score is not None or seat.note):
            seen.add(seat.names)
    return None
