"""Ratings replayed from a club's matches in one game."""

import math
from collections import Counter, defaultdict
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

History = list[tuple[date, float, float]]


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
    history: History = field(default_factory=list)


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


@dataclass
class Rater:
    """Ratings part of the way through a club's contests."""

    filters: Filters = field(default_factory=lambda: Filters(0))
    # Each player's row in the filters, and how often they have played.
    rows: dict[int, int] = field(default_factory=dict)
    played: Counter[int] = field(default_factory=Counter)
    contests: int = 0
    # The latest day of play, and who has played on it.
    day: date = date.min
    present: list[int] = field(default_factory=list)

    def enrol(self, contests: Iterable[Contest]) -> None:
        known = len(self.rows)
        for contest in contests:
            for player in contest.players:
                self.rows.setdefault(player, len(self.rows))
        self.filters.add_players(len(self.rows) - known)

    def play(self, contest: Contest) -> list[float]:
        self.contests += 1
        self.played.update(contest.players)
        chances: list[float] = self.filters.play(
            [self.rows[player] for player in contest.players],
            tuple(map(len, contest.sides)),
            contest.match.day.toordinal(),
            contest.places,
            contest.scores,
            contest.match.scale,
        ).tolist()
        return chances

    def extend(self, contests: Sequence[Contest], *, to_the_end: bool) -> dict[int, History]:
        """Play later contests, and give the history of the days that are thereby over.

        The last day is over only `to_the_end`; otherwise more of its contests may follow.
        """
        self.enrol(contests)
        histories: defaultdict[int, History] = defaultdict(list)
        for day, of_the_day in groupby(contests, lambda contest: contest.match.day):
            if day != self.day:
                self._end_day(histories)
                self.day = day
            for contest in of_the_day:
                self.play(contest)
                self.present += contest.players
            self.present = list(dict.fromkeys(self.present))
        if to_the_end:
            self._end_day(histories)
        return histories

    def ratings(self) -> Ratings:
        """Without histories. Everyone is read anew, as the estimate of luck keeps moving."""
        players = [
            Rating(player, rating, deviation, self.played[player])
            for player, rating, deviation in self._read(list(self.rows))
        ]
        return Ratings(
            sorted(players, key=lambda each: (-each.rating, each.deviation)),
            self.contests,
            tells_apart=self.filters.evidence >= ENOUGH_EVIDENCE,
            stronger_wins=round(0.5 + math.atan(self.filters.spread) / math.pi, 2),
        )

    def _end_day(self, histories: defaultdict[int, History]) -> None:
        for player, rating, deviation in self._read(self.present):
            histories[player].append((self.day, rating, deviation))
        self.present = []

    def _read(self, players: Sequence[int]) -> Iterator[tuple[int, float, float]]:
        if not players:
            return
        skills, deviations = self.filters.skills([self.rows[player] for player in players])
        for player, skill, deviation in zip(
            players, skills.tolist(), deviations.tolist(), strict=True
        ):
            rating = round(AVERAGE_RATING + POINTS_PER_SKILL * skill, 1)
            yield player, rating, round(POINTS_PER_SKILL * deviation, 1)


def rate(matches: Iterable[Match]) -> Ratings:
    rater = Rater()
    histories = rater.extend(list(contests_in(matches)), to_the_end=True)
    ratings = rater.ratings()
    for rating in ratings.players:
        rating.history = histories[rating.player]
    return ratings


def predict(matches: Iterable[Match]) -> Iterator[Prediction]:
    """Every pair of opponents at every table, each judged from earlier matches only."""
    rater, contests = Rater(), list(contests_in(matches))
    rater.enrol(contests)
    for contest in contests:
        for sides, chance, result in zip(
            combinations(contest.sides, 2),
            rater.play(contest),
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
