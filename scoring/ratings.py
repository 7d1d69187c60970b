"""Ratings replayed from a club's matches in one game."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations, groupby, product
from statistics import fmean

from scoring.outcome import Outcome
from scoring.skill import LOGISTIC_SLOPE, Filters, pair_results

AVERAGE_RATING = 1500
# As in chess, 400 points are odds of ten to one.
POINTS_PER_SKILL = 400 / math.log(10) * LOGISTIC_SLOPE / math.sqrt(2)
# An order is shown once the ratings have explained the results 20 times better than a coin.
ENOUGH_EVIDENCE = math.log(20)


@dataclass(frozen=True, slots=True)
class Match:
    """`sides` hold player ids. Matches with equal `scale` have scores of comparable size."""

    id: int
    day: date
    sides: tuple[tuple[int, ...], ...]
    outcome: Outcome
    lowest_wins: bool = False
    scale: Hashable = None


@dataclass(frozen=True, slots=True)
class Prediction:
    """The chance given beforehand to `player_a` of finishing ahead of `player_b`."""

    match: int
    player_a: int
    player_b: int
    probability: float
    outcome: float


@dataclass(slots=True)
class Rating:
    """`history` holds the rating and its deviation at the end of each day the player played."""

    player: int
    rating: float = AVERAGE_RATING
    deviation: float = 0
    matches: int = 0
    history: list[tuple[date, float, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Ratings:
    """`players` come best first. `stronger_wins` is how often the better of two finishes ahead."""

    players: list[Rating]
    matches: int
    tells_apart: bool
    stronger_wins: float


@dataclass(frozen=True, slots=True)
class Contest:
    """The part of a match that says something about skill; higher `scores` are better."""

    match: Match
    sides: list[tuple[int, ...]]
    places: list[int]
    scores: list[int] | None

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]


def contests_in(matches: Iterable[Match]) -> Iterator[Contest]:
    """The matches that were really played: by day, and within a day in the order given."""
    for match in sorted(matches, key=lambda match: match.day):
        outcome = match.outcome
        places = {
            side: place
            for side, place in enumerate(outcome.places)
            if place is not None and match.sides[side]
        }
        sign = -1 if match.lowest_wins else 1
        scores = [sign * outcome.scores[side] for side in places] if outcome.scores else None
        contest = Contest(match, [match.sides[side] for side in places], [*places.values()], scores)
        players = contest.players
        # Two tickets of one person may meet, which is no contest.
        if len(places) > 1 and not outcome.is_walkover and len(set(players)) == len(players):
            yield contest


class _Replay:
    def __init__(self, matches: Iterable[Match]) -> None:
        self.contests = list(contests_in(matches))
        self.rows: dict[int, int] = {}
        for contest in self.contests:
            for player in contest.players:
                self.rows.setdefault(player, len(self.rows))
        self.filters = Filters(len(self.rows))

    def play(self, contest: Contest) -> list[float]:
        chances: list[float] = self.filters.play(
            [self.rows[player] for player in contest.players],
            tuple(map(len, contest.sides)),
            contest.match.day.toordinal(),
            contest.places,
            contest.scores,
            contest.match.scale,
        ).tolist()
        return chances

    def read(self, players: Sequence[int]) -> Iterator[tuple[int, float, float]]:
        skills, deviations = self.filters.skills([self.rows[player] for player in players])
        for player, skill, deviation in zip(
            players, skills.tolist(), deviations.tolist(), strict=True
        ):
            rating = round(AVERAGE_RATING + POINTS_PER_SKILL * skill, 1)
            yield player, rating, round(POINTS_PER_SKILL * deviation, 1)


def rate(matches: Iterable[Match]) -> Ratings:
    replay = _Replay(matches)
    ratings = {player: Rating(player) for player in replay.rows}
    for day, contests in groupby(replay.contests, lambda contest: contest.match.day):
        present: Counter[int] = Counter()
        for contest in contests:
            replay.play(contest)
            present.update(contest.players)
        for player, rating, deviation in replay.read(list(present)):
            ratings[player].matches += present[player]
            ratings[player].history.append((day, rating, deviation))
    # Everyone is read again, because the estimate of luck has moved since they last played.
    for player, rating, deviation in replay.read(list(ratings)) if ratings else ():
        ratings[player].rating, ratings[player].deviation = rating, deviation
    return Ratings(
        sorted(ratings.values(), key=lambda each: (-each.rating, each.deviation)),
        len(replay.contests),
        tells_apart=replay.filters.evidence >= ENOUGH_EVIDENCE,
        stronger_wins=round(0.5 + math.atan(replay.filters.spread) / math.pi, 2),
    )


def predict(matches: Iterable[Match]) -> Iterator[Prediction]:
    """Every pair of opponents at every table, each judged from earlier matches only."""
    replay = _Replay(matches)
    for contest in replay.contests:
        for sides, chance, result in zip(
            combinations(contest.sides, 2),
            replay.play(contest),
            pair_results(contest.places),
            strict=True,
        ):
            for player_a, player_b in product(*sides):
                yield Prediction(contest.match.id, player_a, player_b, chance, result)


def log_loss(predictions: Iterable[Prediction]) -> float:
    """Lower is better; a coin scores 0.6931."""
    return fmean(
        -each.outcome * math.log(each.probability)
        - (1 - each.outcome) * math.log(1 - each.probability)
        for each in predictions
    )
