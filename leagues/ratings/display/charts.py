"""Charts for `history/chart.html`, each with its figures as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext

from leagues.charts import Chart, Series, line_chart
from leagues.services.history.reading import SeasonStandings
from leagues.tables.score_sheet import ScoreSheet
from leagues.wording import format_number
from scoring.seasons import running_totals

LEADERS = 5
MOST_TABLE_ROWS = 40


@dataclass(frozen=True)
class Figure:
    """`summary` is what a screen reader says in place of the picture."""

    title: str
    summary: str
    chart: Chart
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


def season_points(value: float) -> str:
    return format_number(round(value, 2))


def rating_figure(history: Sequence[dict[str, Any]]) -> Figure | None:
    if len(history) < 2:
        return None
    days = [each["date"].toordinal() for each in history]
    series = Series(
        gettext("Rating"),
        [(day, each["rating"]) for day, each in zip(days, history, strict=True)],
        [2 * each["deviation"] for each in history],
    )
    rows = [
        [_day(each["date"]), f"{each['rating']:.0f}", f"± {2 * each['deviation']:.0f}"]
        for each in history
    ]
    summary = gettext("The rating went from %(first)s on %(start)s to %(last)s on %(end)s.")
    return Figure(
        gettext("Rating over time"),
        summary
        % {"start": rows[0][0], "first": rows[0][1], "end": rows[-1][0], "last": rows[-1][1]},
        line_chart([series], [(day, row[0]) for day, row in zip(days, rows, strict=True)]),
        [gettext("Date"), gettext("Rating"), gettext("Uncertainty")],
        _sampled(rows),
    )


def leaders_figure(standings: SeasonStandings) -> Figure | None:
    events = [event for event, _ in standings.events]
    leaders = standings.rows[:LEADERS]
    if len(events) < 2 or not leaders:
        return None
    series = []
    for row in leaders:
        earned = {result["event"]: result["points"] for result in row["results"]}
        totals = running_totals([earned.get(event.pk) for event in events], standings.season.best)
        series.append(Series(row["name"], list(enumerate(totals))))
    rows = [
        [_day(event.date), *(season_points(each.points[index][1]) for each in series)]
        for index, event in enumerate(events)
    ]
    return Figure(
        gettext("The leaders, event by event"),
        _summary(series),
        line_chart(series, [(index, row[0]) for index, row in enumerate(rows)]),
        [gettext("Date"), *(each.label for each in series)],
        _sampled(rows),
    )


def race_figure(sheet: ScoreSheet) -> Figure | None:
    """The latest game with at least two deals. The score sheet beside it is its table."""
    games = [line.game for line in sheet.lines]
    game = max((game for game in set(games) if games.count(game) > 1), default=None)
    if game is None:
        return None
    lines = [line for line in sheet.lines if line.game == game]
    target = sheet.card.event.rules.options["target"]
    start, goal = (target, 0) if sheet.counts_down else (0, target)
    series = [
        Series(column.name, list(enumerate([start, *(line.cells[side].total for line in lines)])))
        for side, column in enumerate(sheet.columns)
    ]
    labels = [gettext("Deal %(number)s") % {"number": line.number} for line in lines]
    if sheet.several_games:
        title = gettext("Game %(number)s, deal by deal") % {"number": game}
    elif target:
        title = gettext("The race to %(target)s") % {"target": goal}
    else:
        title = gettext("Totals, deal by deal")
    chart = line_chart(series, list(enumerate([gettext("At the start"), *labels])), goal)
    return Figure(title, _summary(series), chart)


def _summary(series: Sequence[Series]) -> str:
    ends = "; ".join(f"{each.label}: {season_points(each.points[-1][1])}" for each in series)
    return gettext("A line for each player. The lines end at these totals. %(totals)s") % {
        "totals": ends
    }


def _day(day: date) -> str:
    return date_format(day, "DATE_FORMAT")


def _sampled(rows: list[list[str]]) -> list[list[str]]:
    return rows[:: -(len(rows) // MOST_TABLE_ROWS + 1)][::-1]
