"""A scorecard's running totals as a chart."""

from django.utils.translation import gettext

from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.web.charts import Series, line_chart
from leagues.web.figures import Figure, summary_of


def race_figure(sheet: ScoreSheet) -> Figure | None:
    """The latest game with at least two deals. The score sheet beside it is its table."""
    games = [line.game for line in sheet.lines]
    game = max((game for game in set(games) if games.count(game) > 1), default=None)
    if game is None:
        return None
    lines = [line for line in sheet.lines if line.game == game]
    target = sheet.scorecard.event.rules.options["target"]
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
    return Figure(title, summary_of(series), chart)
