"""A season laid out for its page, its chart and its download."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from leagues.core.audience import Audience, Row
from leagues.models import Season
from leagues.seasons.display.published import SeasonStandings, season_standings
from leagues.transfer.spreadsheets.writing import download
from leagues.web.audiences import PAGE_SIZE, Context, audience_context
from leagues.web.charts import Series, line_chart
from leagues.web.figures import Figure, day_in_words, sampled, season_points, summary_of
from scoring.seasons import running_totals

LEADERS = 5
MOST_EVENT_COLUMNS = 12
MOST_LISTED_RESULTS = 30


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
        [day_in_words(event.date), *(season_points(each.points[index][1]) for each in series)]
        for index, event in enumerate(events)
    ]
    return Figure(
        gettext("The leaders, event by event"),
        summary_of(series),
        line_chart(series, [(index, row[0]) for index, row in enumerate(rows)]),
        [gettext("Date"), *(each.label for each in series)],
        sampled(rows),
    )


def season_context(request: HttpRequest, audience: Audience, season: Season) -> Context:
    standings = season_standings(audience, season, request.GET.get("category", "")[:100])
    page = Paginator(standings.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    events = [event for event, _ in standings.events]
    columns = events if len(events) <= MOST_EVENT_COLUMNS else []

    def laid_out(row: Row) -> Row:
        results = {
            each["event"]: each | {"points": season_points(each["points"])}
            for each in row["results"]
        }
        return row | {
            "total": season_points(row["total"]),
            "cells": [results.get(event.pk) for event in columns],
            "listed": results.values()
            if season.best or len(results) <= MOST_LISTED_RESULTS
            else [],
        }

    return audience_context(audience) | {
        "season": season,
        "standings": standings,
        "columns": columns,
        "page": page,
        "rows": [laid_out(row) for row in page],
        "figure": leaders_figure(standings),
    }


def season_download(
    request: HttpRequest, audience: Audience, season: Season, format: str
) -> HttpResponse:
    """A struck-out result is written in brackets."""
    standings = season_standings(audience, season, request.GET.get("category", "")[:100])
    events = [event for event, _ in standings.events]
    header = [gettext("Rank"), gettext("Name"), gettext("Total"), gettext("Events")]
    rows = []
    for row in standings.rows:
        cells = {
            each["event"]: each["points"]
            if each["counted"]
            else f"[{season_points(each['points'])}]"
            for each in row["results"]
        }
        summary = [row["rank"], row["name"], row["total"], len(cells)]
        rows.append(summary + [cells.get(event.pk) for event in events])
    header += [f"{event.date} {event.name}" for event in events]
    return download(f"{audience.club.slug}-{season.slug}", format, header, rows)
