"""Geometry for line charts drawn as inline SVG.

Lines are drawn in percentages of the plot, and labels are laid out around it in the page's own
type size, so a chart is as legible on a phone as on paper.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MOST_POINTS = 240
LINE_STYLES = 6
RANK_LEVELS = (1, 2, 3, 5, 10, 30, 100, 300)

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """`margins` says how far the band of uncertainty reaches to either side of each point."""

    label: str
    points: Sequence[Point]
    margins: Sequence[float] = ()


@dataclass(frozen=True)
class Line:
    """`points` and `band` are SVG point lists in a box of 100 by 100."""

    label: str
    style: int
    points: str
    band: str
    last: float

    @property
    def dot(self) -> list[str]:
        """The place of a lone point, which no line would show."""
        return [] if " " in self.points else self.points.split(",")


@dataclass(frozen=True)
class Tick:
    """`at` is a percentage, as text so that no locale gives it a decimal comma."""

    at: str
    label: str | float
    anchor: str = "middle"


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    goal: Tick | None


@dataclass(frozen=True)
class _Axis:
    start: float
    end: float
    scale: Callable[[float], float] = float

    def at(self, value: float) -> str:
        start, end, here = map(self.scale, (self.start, self.end, value))
        return f"{100 * (here - start) / (end - start or 1):z.2f}"


def line_chart(
    series: Sequence[Series], x_labels: Sequence[tuple[float, str]], goal: float | None = None
) -> Chart:
    """Of `x_labels`, the first, the last and one near the middle are shown."""
    ys = [y for each in series for _, y in (*each.points, *_outline(each))]
    if goal is not None:
        ys.append(goal)
    levels = round_levels(min(ys), max(ys))
    return _chart(series, x_labels, _Axis(levels[-1], levels[0]), levels, goal)


def rank_chart(series: Sequence[Series], x_labels: Sequence[tuple[float, str]]) -> Chart:
    """First place is on top, and the leading places get most of the room."""
    worst = max(2, *(int(y) for each in series for _, y in each.points))
    levels = [*(rank for rank in RANK_LEVELS if rank * 1.3 < worst), worst]
    return _chart(series, x_labels, _Axis(1, worst, math.log), levels, None)


def _chart(
    series: Sequence[Series],
    x_labels: Sequence[tuple[float, str]],
    down: _Axis,
    levels: Sequence[int],
    goal: float | None,
) -> Chart:
    xs = [x for x, _ in x_labels] + [x for each in series for x, _ in each.points]
    across = _Axis(min(xs), max(xs))

    def plot(points: Sequence[Point]) -> str:
        return " ".join(f"{across.at(x)},{down.at(y)}" for x, y in points)

    lines = [
        Line(
            each.label,
            number % LINE_STYLES,
            plot(_thinned(each.points)),
            plot(_outline(each)),
            each.points[-1][1],
        )
        for number, each in enumerate(series)
    ]
    return Chart(
        lines,
        _x_ticks(x_labels, across),
        [Tick(down.at(level), level) for level in levels],
        None if goal is None else Tick(down.at(goal), goal),
    )


def round_levels(low: float, high: float) -> list[int]:
    """Up to seven round whole numbers that enclose the range."""
    rough = max((high - low) / 5, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [step * number for number in range(first, last + 1)]


def _x_ticks(labels: Sequence[tuple[float, str]], axis: _Axis) -> list[Tick]:
    ticks = [Tick(axis.at(labels[0][0]), labels[0][1], "start")]
    centre = (axis.start + axis.end) / 2
    x, label = min(labels, key=lambda each: abs(each[0] - centre))
    if abs(x - centre) < (axis.end - axis.start) / 20:
        ticks.append(Tick(axis.at(x), label))
    if len(labels) > 1:
        ticks.append(Tick(axis.at(labels[-1][0]), labels[-1][1], "end"))
    return ticks


def _thinned(points: Sequence[Point]) -> list[Point]:
    return [*points[: -1 : len(points) // MOST_POINTS + 1], points[-1]]


def _outline(series: Series) -> list[Point]:
    if not series.margins:
        return []
    pairs = list(zip(series.points, series.margins, strict=True))
    upper = _thinned([(x, y + margin) for (x, y), margin in pairs])
    lower = _thinned([(x, y - margin) for (x, y), margin in pairs])
    return upper + lower[::-1]
