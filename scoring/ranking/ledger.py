"""What each entry earned in a stage, gathered in one pass over its matches.

Adding fractions is slow, so points are kept as whole multiples of `1 / Ledger.unit`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf, lcm
from operator import sub
from typing import Any

from scoring.fixtures.free_weeks import free_weeks
from scoring.outcome import Outcome
from scoring.records import Round, Stage, Table
from scoring.sides import Seated, seat


@dataclass(slots=True, unsafe_hash=True)
class Match(Seated):
    """The sides that took part in a finished table. An absent one has the place `inf`.

    `places` and `points` are by side.
    """

    round: int
    entries: tuple[int, ...]
    places: tuple[float, ...]
    points: tuple[int, ...]
    is_walkover: bool
    side_of: tuple[int, ...] = ()


@dataclass(slots=True)
class Account:
    """`difference` is in multiples of `1 / Ledger.parts`. `matches` come with the entry's side."""

    points: int = 0
    score: int = 0
    score_penalty: int = 0
    difference: int = 0
    played: int = 0
    wins: int = 0
    games: int = 0
    byes: int = 0
    bye_points: int = 0
    matches: list[tuple[Match, int]] = field(default_factory=list)
    draws: int = 0

    @property
    def score_with_byes(self) -> int | Fraction:
        """With penalties, and the entry's own average for each round sat out."""
        credit = Fraction(self.score * self.byes, self.played) if self.byes and self.played else 0
        return self.score + self.score_penalty + credit


class Ledger:
    def __init__(
        self, stage: Stage, paid_byes: Mapping[int, int], neutral_byes: bool = False
    ) -> None:
        self.stage = stage
        self.neutral_byes = neutral_byes
        self._paid_byes = paid_byes
        self.has_unpaid_byes = self.has_dropped_excess = False
        scheme = stage.points
        largest = max((len(t.entries) for r in stage.rounds for t in r.tables), default=2)
        # Divisible by any number of opponents, and by any number of sides that share a place.
        self.parts = lcm(*range(1, max(largest, stage.table_size) + 1))
        amounts = [scheme.win, scheme.draw, scheme.loss, scheme.bye or Fraction(0)]
        amounts += [amount for each in scheme.place_points.values() for amount in each]
        amounts += [scheme.per_score / 2]  # A fixture's score may end in a half.
        amounts += [out.points for out in (scheme.excused, scheme.absent) if out.points]
        amounts += [penalty.points for penalty in stage.penalties]
        self.unit = self.parts * lcm(*(amount.denominator for amount in amounts))

        self.win, self.draw, self.loss = map(self._units, (scheme.win, scheme.draw, scheme.loss))
        self._by_place = {
            size: [self._units(amount) for amount in each]
            for size, each in scheme.place_points.items()
        }
        self._known: dict[tuple[float, ...], tuple[int, ...]] = {}

        # What each round out has earned, by the round's number and the entry.
        self.earned_out: dict[tuple[int, int], int] = {}
        self.has_rounds_out_over_limit = False
        self._rounds_out: Counter[tuple[str, int]] = Counter()
        self.accounts = {entrant.id: Account() for entrant in stage.entrants}
        self._book_stage()

    def sit_out_points(self, round_: Round) -> tuple[int, int]:
        """What a bye and an agreed rest are worth. The latter is a table where all are level.

        Free play and draws by hand need not keep to the stage's table size, so the tables decide.
        """
        if self.stage.fixture:
            return (self._units(self.stage.points.bye or Fraction(0)),) * 2
        sizes = [table.side_count for table in round_.tables] or [self.stage.table_size]
        size = self.stage.table_size if self.stage.table_size in sizes else max(sizes)
        rest = self.points_for((1,) * size)[0]
        if self.stage.points.bye is not None:
            return self._units(self.stage.points.bye), rest
        return self.points_for((1, 2))[0] if size == 2 and not self.neutral_byes else rest, rest

    def against(self, own: float, other: float) -> int:
        """The points for one place against another, as if the two had played alone."""
        if own > other or own == inf:
            return self.loss
        return self.win if own < other else self.draw

    def points_for(self, places: tuple[float, ...]) -> tuple[int, ...]:
        if places not in self._known:
            self._known[places] = tuple(self._worth(place, places) for place in places)
        return self._known[places]

    def _worth(self, own: float, places: Sequence[float]) -> int:
        if by_place := self._by_place.get(len(places)):
            if own == inf:
                return by_place[-1]
            ahead, level = sum(place < own for place in places), places.count(own)
            return sum(by_place[ahead : ahead + level]) // level
        total = sum(self.against(own, place) for place in places) - self.against(own, own)
        return total // (len(places) - 1)

    def _units(self, amount: Fraction) -> int:
        return int(amount * self.unit)

    def _book_stage(self) -> None:
        for index, round_ in enumerate(self.stage.rounds):
            for table in round_.tables:
                if table.outcome:
                    self._book_match(index, table, table.outcome)
            if self.stage.fixture:
                continue
            bye, rest = self.sit_out_points(round_)
            for entry in round_.byes:
                self._book_bye(entry, bye)
            self._book_rounds_out(round_, rest)
        for entry in free_weeks(self.stage, are_limited=bool(self._paid_byes)):
            self._book_bye(entry, self._units(self.stage.points.bye or Fraction(0)))
        worse = 1 if self.stage.rules.lowest_wins else -1
        for penalty in self.stage.penalties:
            if account := self.accounts.get(penalty.entry):
                account.points -= self._units(penalty.points)
                account.score_penalty += worse * penalty.score

    def _book_rounds_out(self, round_: Round, draw: int) -> None:
        excused, absent = self.stage.points.excused, self.stage.points.absent
        points = draw if excused.points is None else self._units(excused.points)
        for entry in self._within_limit("excused", round_.rested, excused.limit):
            self._book_bye(entry, points)
            self.earned_out[round_.number, entry] = points
        # Where byes are limited, a missed match is played later and earns its points then.
        if absent.points and not self._paid_byes:
            points = self._units(absent.points)
            for entry in self._within_limit("absent", round_.absent, absent.limit):
                self.accounts[entry].points += points
                self.earned_out[round_.number, entry] = points

    def _within_limit(self, kind: str, entries: Sequence[int], limit: int | None) -> Sequence[int]:
        if limit is None:
            return entries
        self._rounds_out.update((kind, entry) for entry in entries)
        counted = [entry for entry in entries if self._rounds_out[kind, entry] <= limit]
        self.has_rounds_out_over_limit |= len(counted) < len(entries)
        return counted

    def _book_bye(self, entry: int, points: int) -> None:
        account = self.accounts[entry]
        if account.byes < self._paid_byes.get(entry, inf):
            account.points += points
            account.bye_points += points
            account.byes += 1
        else:
            self.has_unpaid_byes = True

    def _book_match(self, round_index: int, table: Table, outcome: Outcome) -> None:
        entries, side_of = table.entries, table.side_of
        absent, scores, games = outcome.absent, outcome.scores, outcome.games
        if scores and outcome.excess and not self.stage.counts_past_target:
            scores, self.has_dropped_excess = tuple(map(sub, scores, outcome.excess)), True
        places: tuple[Any, ...] = outcome.places
        if None in places:
            sides = [side for side, place in enumerate(places) if place or side in absent]
            places = tuple(places[side] or inf for side in sides)
            entries, side_of = seat([table.sides[side] for side in sides])
            scores = scores and tuple(scores[side] for side in sides)
            games = games and tuple(games[side] for side in sides)
        if (size := len(places)) < 2:
            return
        points = self.points_for(places)
        if self.stage.fixture and scores:
            scores, each = tuple(map(_exact, scores)), self.stage.points.per_score
            points = tuple(p + self._units(each * s) for p, s in zip(points, scores, strict=True))
        match = Match(round_index, entries, places, points, bool(absent), side_of)
        winner = places.index(1) if places.count(1) == 1 else None
        total, share = sum(scores or ()), self.parts // (size - 1)
        for entry, side in zip(entries, side_of, strict=True):
            account = self.accounts[entry]
            account.points += match.points[side]
            account.wins += side == winner
            account.draws += winner is None and places[side] == 1
            account.matches.append((match, side))
            if absent and not self.stage.fixture:
                continue
            account.played += 1
            if scores:
                account.score += scores[side]
                account.difference += (scores[side] * size - total) * share
            if games:
                account.games += 2 * games[side] - sum(outcome.games or ())


def _exact(score: float) -> Any:
    return score if isinstance(score, int) else Fraction(score)
