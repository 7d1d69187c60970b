"""Reads an event's `ranking` and `points`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from games.errors import Refusal
from games.fields import Choice, Field, Whole, read_fields
from games.messages import say, term
from games.rules import Rules
from scoring.amounts import Amount as Amount
from scoring.amounts import exact
from scoring.fixtures.rules import AS_A_MATCH
from scoring.formats.base import MOST_ROUNDS, Format
from scoring.ranking.metrics import METRICS, Metric
from scoring.records import PointsScheme, RoundOut

TABLE_SIZES = range(2, 13)
TEAM_RANKING = ("points", "difference", "score")


def metrics_for(format: Format) -> dict[str, Metric]:
    """What a stage of this format can be ranked by."""
    return {
        key: each for key, each in METRICS.items() if each.measure or key in format.default_ranking
    }


def resolve_ranking(format: Format, rules: Rules, given: object | None) -> tuple[str, ...]:
    if given is None and format.has_own_order:
        return format.default_ranking
    if given is None and rules is AS_A_MATCH:
        return TEAM_RANKING
    if given is None:
        *first, last = format.default_ranking
        return (*first, "games", last) if rules.options["wins"] > 1 else format.default_ranking
    if not isinstance(given, list | tuple) or not given:
        raise Refusal(say("no_ranking", "List at least one thing to rank by."), "ranking")
    names = {key: each.name for key, each in metrics_for(format).items()}
    choice = Choice("ranking", term("Ranking"), names)
    for index, metric in enumerate(given):
        choice.check(metric, 0)
        if metric in given[:index]:
            message = say(
                "metric_twice", "The ranking lists “%(metric)s” twice.", metric=METRICS[metric].name
            )
            raise Refusal(message, "ranking")
    return tuple(given)


@dataclass(frozen=True)
class PlacePoints(Field):
    """Such as `{"4": [4, 2, 1, 0], "5": [4, 3, 2, 1, 0]}`."""

    def check(self, value: object, sides: int) -> None:
        sizes = {str(size): size for size in TABLE_SIZES}
        if not isinstance(value, Mapping) or not all(
            isinstance(amounts, list) and len(amounts) == sizes.get(str(size))
            for size, amounts in value.items()
        ):
            message = say(
                "bad_place_points",
                "For each table size from 2 to 12 that you use, give one number for every place.",
            )
            raise Refusal(message, self.name)
        for amounts in value.values():
            for amount in amounts:
                Amount(self.name, self.label).check(amount, 0)
            if any(better < worse for better, worse in pairwise(amounts)):
                message = say("place_points_rise", "A lower place cannot be worth more points.")
                raise Refusal(message, self.name)


NO_LIMIT = term("Leave empty for all of them.")
POINTS_FIELDS = (
    Amount("win", term("Points for a win"), default=1),
    Amount("draw", term("Points for a draw"), default=0.5),
    Amount("loss", term("Points for a loss"), default=0),
    Amount("bye", term("Points for a bye"), nullable=True),
    Amount(
        "excused",
        term("Points for an excused round"),
        help=term("Leave empty for the points of a draw."),
        nullable=True,
    ),
    Whole(
        "excused_limit",
        term("Excused rounds that count"),
        0,
        MOST_ROUNDS,
        help=NO_LIMIT,
        nullable=True,
    ),
    Amount(
        "absent",
        term("Points for a round missed without excuse"),
        help=term("Leave empty for nothing."),
        nullable=True,
    ),
    Whole(
        "absent_limit",
        term("Missed rounds that count"),
        0,
        MOST_ROUNDS,
        help=NO_LIMIT,
        nullable=True,
    ),
    Amount("per_score", term("Points for each unit of a fixture’s score"), nullable=True),
    PlacePoints("place_points", term("Points by place"), nullable=True),
)


def read_points(given: object | None) -> PointsScheme:
    values: dict[str, Any] = read_fields(
        POINTS_FIELDS, {} if given is None else given, within="points"
    )
    win, draw, loss = (exact(values[name]) for name in ("win", "draw", "loss"))
    if win < loss or win < draw:
        message = say("win_too_low", "A win cannot be worth less than a draw or a loss.")
        raise Refusal(message, "points")
    bye = None if values["bye"] is None else exact(values["bye"])
    by_size = values["place_points"] or {}
    places = {int(size): tuple(map(exact, amounts)) for size, amounts in by_size.items()}
    if (per_score := exact(values["per_score"] or 0)) < 0:
        message = say("score_costs_points", "A higher score cannot be worth fewer points.")
        raise Refusal(message, "per_score")
    most = max([win, *(amounts[0] for amounts in places.values())])
    excused, absent = (_round_out(values, name, most) for name in ("excused", "absent"))
    return PointsScheme(win, draw, loss, bye, places, per_score, excused, absent)


def _round_out(values: Mapping[str, Any], name: str, most: Fraction) -> RoundOut:
    points = None if values[name] is None else exact(values[name])
    if points is not None and points > most:
        message = say("round_out_too_high", "A round out cannot be worth more than a win.")
        raise Refusal(message, name)
    return RoundOut(points, values[f"{name}_limit"])
