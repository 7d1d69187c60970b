"""Many Gaussian skill filters run side by side, each assuming a different amount of luck.

A side's performance is the mean skill of its players plus luck, and luck's standard deviation is
the unit of skill. Arrays have a row per player, side or pair of sides, and a column per filter.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# How far skills differ, from nearly all luck to nearly none.
SPREADS = (0.06, 0.13, 0.25, 0.45, 0.8, 1.5, 3.0)
# How fast skill is renewed: with each match played, and with each year that passes.
DRIFTS = ((0, 0), (0.001, 0.02), (0.005, 0), (0.025, 0), (0, 0.15), (0.005, 0.3))
# How much of the lesson comes from the margins, the rest coming from the places.
MARGIN_SHARES = (0.0, 0.5, 1.0)
# The first filter holds that it is all luck, and starts with this much of the trust.
TRUST_IN_LUCK = 0.25

_SETTINGS = [(0, (0, 0), 0), *product(SPREADS, DRIFTS, MARGIN_SHARES)]
_START_VARIANCE = np.array([spread**2 for spread, _, _ in _SETTINGS])
_MATCH_DRIFT = np.array([drift[0] for _, drift, _ in _SETTINGS])
_DAY_DRIFT = np.array([drift[1] / 365 for _, drift, _ in _SETTINGS])
_MARGIN_SHARE = np.array([share for _, _, share in _SETTINGS])

# The logistic curve of 1.702 x is within 0.01 of the normal distribution function of x.
LOGISTIC_SLOPE = 1.702
# A freak score teaches no more than one this many standard deviations out.
MOST_SURPRISE = 2.5
# The usual size of a margin follows about this many recent matches.
SCALE_MEMORY = 200
# Old successes fade, so that the trust can move when the club changes.
TRUST_KEPT = 0.9995
# Nothing at cards is certain.
LEAST_CHANCE = 0.001

_LEARNT = ("_mean", "_variance", "_last_day", "_trust", "_success")


@dataclass(frozen=True, slots=True)
class _Pairs:
    """Every pair of sides at a table: +1 for the first and -1 for the second."""

    signs: Array
    members: Array
    # Pairs at one table share their luck, so together they say less than separate matches would.
    weight: float


@cache
def _pairs(sides: int) -> _Pairs:
    unit = np.eye(sides)
    signs = np.array([unit[a] - unit[b] for a, b in combinations(range(sides), 2)])
    return _Pairs(signs, np.abs(signs), 3 / (sides + 1))


@cache
def _team_shares(sizes: tuple[int, ...]) -> Array:
    """Each player's share in each side's skill."""
    return np.repeat(np.diag([1 / size for size in sizes]), sizes, axis=1)


def pair_results(places: Sequence[int]) -> list[float]:
    return [1.0 if a < b else 0.5 if a == b else 0.0 for a, b in combinations(places, 2)]


@dataclass
class _MarginScale:
    """How many points one unit of luck is worth, to each filter, under one set of rules."""

    seen: int = 0
    square: Array = field(default_factory=lambda: np.zeros(len(_SETTINGS)))

    def surprise(self, scores: Sequence[int], mean: Array, variance: Array) -> Array | None:
        """How far each side beat its expected margin, in units of luck."""
        sides = len(scores)
        total = sum(scores)
        margins = np.array([[score - total / sides] for score in scores])
        doubt = 1 + variance.sum(0) / sides
        if not self.seen:
            if not margins.any():
                return None
            self.square = (margins**2).sum() / (sides - 1) / doubt
        surprise = margins / np.sqrt(self.square + 1e-9) - mean + mean.sum(0) / sides
        ratio = (surprise * surprise).sum(0) / (doubt * (sides - 1))
        self.seen += 1
        step = 1 / min(self.seen, SCALE_MEMORY)
        self.square *= 1 + step * (np.minimum(ratio, (2 * MOST_SURPRISE) ** 2) - 1)
        limit = MOST_SURPRISE * np.sqrt(doubt)
        capped: Array = np.maximum(np.minimum(surprise, limit), -limit)
        return capped


class Filters:
    """The skills of players numbered from 0, and how far each filter is trusted."""

    def __init__(self, players: int) -> None:
        self._mean = np.zeros((players, len(_SETTINGS)))
        self._variance = np.tile(_START_VARIANCE, (players, 1))
        self._last_day = np.zeros((players, 1))
        self._scales: dict[Hashable, _MarginScale] = {}
        self._first_trust = np.full(len(_SETTINGS), (1 - TRUST_IN_LUCK) / (len(_SETTINGS) - 1))
        self._first_trust[0] = TRUST_IN_LUCK
        self._trust = self._first_trust
        self._success = np.zeros(len(_SETTINGS))
        # The log of how much likelier the predictions made the results than a coin would have.
        self.evidence = 0.0

    def add_players(self, count: int) -> None:
        new = Filters(count)
        self._mean = np.vstack([self._mean, new._mean])
        self._variance = np.vstack([self._variance, new._variance])
        self._last_day = np.vstack([self._last_day, new._last_day])

    def state(self) -> tuple[Any, dict[str, Array]]:
        """All that was learnt, as JSON and arrays. The matches' scales must be texts or `None`."""
        scales = [(key, each.seen, each.square.tolist()) for key, each in self._scales.items()]
        return (self.evidence, scales), {name: getattr(self, name) for name in _LEARNT}

    def resume(self, plain: Any, arrays: Mapping[str, Array]) -> None:
        self.evidence, scales = plain
        self._scales = {key: _MarginScale(seen, np.array(square)) for key, seen, square in scales}
        for name in _LEARNT:
            setattr(self, name, arrays[name])

    def play(
        self,
        players: Sequence[int],
        team_sizes: tuple[int, ...],
        day: int,
        places: Sequence[int],
        scores: Sequence[int] | None,
        scale: Hashable,
    ) -> Array:
        """Give the chance of each pair's first side, then learn from the result."""
        rows = np.array(players)
        own_mean, own_variance = self._drifted(rows, day)
        shares = _team_shares(team_sizes)
        mean, variance = shares @ own_mean, (shares * shares) @ own_variance

        pairs = _pairs(len(places))
        slope = LOGISTIC_SLOPE / np.sqrt(2 + pairs.members @ variance)
        odds = slope * (pairs.signs @ mean)
        chances = 1 / (1 + np.exp(-odds))
        forecast: Array = LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * (chances @ self._trust)

        results = np.array(pair_results(places))
        self._judge(results, odds, chances, forecast, pairs.weight)

        # Each lesson is a pull on the side's skill and the information that came with it.
        pull = pairs.signs.T @ (slope * (results[:, None] - chances)) * pairs.weight
        information = pairs.members.T @ (slope * slope * chances * (1 - chances)) * pairs.weight
        # The slope already allows for doubt about the skills; a large table needs a little more.
        damping = 1 / (1 + variance * information * (1 - 2 / len(places)))
        pull, information = pull * damping, information * damping
        if scores is not None:
            self._add_margins(pull, information, scores, scale, mean, variance)

        self._mean[rows] = own_mean + own_variance * (shares.T @ pull)
        learnt = own_variance * ((shares * shares).T @ information)
        self._variance[rows] = own_variance * np.maximum(1 - learnt, 0.1)
        return forecast

    def skills(self, players: Sequence[int]) -> tuple[Array, Array]:
        """Each player's skill and its standard deviation, the filters' disagreement included."""
        rows = np.array(players)
        means = self._mean[rows]
        mean = means @ self._trust
        square = (self._variance[rows] + means * means) @ self._trust
        return mean, np.sqrt(np.maximum(square - mean * mean, 0))

    @property
    def spread(self) -> float:
        return math.sqrt(_START_VARIANCE @ self._trust)

    def _drifted(self, rows: NDArray[np.int_], day: int) -> tuple[Array, Array]:
        """What is known fades towards what is known of a newcomer."""
        kept = np.exp((self._last_day[rows] - day) * _DAY_DRIFT - _MATCH_DRIFT)
        self._last_day[rows] = day
        variance = _START_VARIANCE + (self._variance[rows] - _START_VARIANCE) * kept * kept
        return self._mean[rows] * kept, variance

    def _judge(
        self, results: Array, odds: Array, chances: Array, forecast: Array, weight: float
    ) -> None:
        losses = 1 - results
        success = np.log(chances).sum(0) - losses @ odds
        self._success = self._success * TRUST_KEPT + weight * success
        trust = self._first_trust * np.exp(np.maximum(self._success - self._success.max(), -50))
        self._trust = trust / trust.sum()
        self.evidence += weight * math.log(
            math.prod(
                2 * chance**result * (1 - chance) ** (1 - result)
                for chance, result in zip(forecast.tolist(), results.tolist(), strict=True)
            )
        )

    def _add_margins(
        self,
        pull: Array,
        information: Array,
        scores: Sequence[int],
        scale: Hashable,
        mean: Array,
        variance: Array,
    ) -> None:
        if scale not in self._scales:
            self._scales[scale] = _MarginScale()
        surprise = self._scales[scale].surprise(scores, mean, variance)
        if surprise is None:
            return
        # A Kalman step on differences only: a high-scoring table says nothing about anyone.
        precision = 1 / (1 + variance)
        share = precision / precision.sum(0)
        pull += _MARGIN_SHARE * (precision * (surprise - (share * surprise).sum(0)) - pull)
        information += _MARGIN_SHARE * (precision * (1 - share) - information)
