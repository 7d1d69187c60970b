"""A season laid out for its page, its chart and its download."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from games.registry import GAMES
from leagues.core.audience import Audience, Row
from leagues.models import Event, Season
from leagues.seasons.display.published import SeasonStandings, season_standings
from leagues.seasons.services.season_tables import QUICK_PLAY_WEIGHT
from leagues.transfer.spreadsheets.writing import Value, download
from leagues.web.audiences import PAGE_SIZE, Context, audience_context
from leagues.web.charts import Series, line_chart
from leagues.web.figures import Figure, day_in_words, sampled, season_points, summary_of
from scoring.season_matches import EXTRA_MATCHES
from scoring.seasons import running_totals

LEADERS = 5
MOST_EVENT_COLUMNS = 12
MOST_LISTED_RESULTS = 30

Columns = tuple[list[str], list[list[Value]]]


def leaders_figure(standings: SeasonStandings) -> Figure | None:
    events = [event for event, _ in standings.events]
    leaders = standings.rows[:LEADERS]
    if len(events) < 2 or not leaders or standings.by_matches:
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


def _asked_for(request: HttpRequest, audience: Audience, season: Season) -> SeasonStandings:
    category, game = request.GET.get("category", "")[:100], request.GET.get("game", "")
    return season_standings(audience, season, category, game if game in GAMES else "")


def season_context(request: HttpRequest, audience: Audience, season: Season) -> Context:
    standings = _asked_for(request, audience, season)
    page = Paginator(standings.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    events = [event for event, _ in standings.events]
    columns = events if len(events) <= MOST_EVENT_COLUMNS else []

    under_way = standings.under_way

    def laid_out(row: Row) -> Row:
        results = {
            each["event"]: each
            | {"points": season_points(each["points"]), "under_way": each["event"] in under_way}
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
        "under_way": [event for event in events if event.pk in under_way],
        "games": [GAMES[key] for key in standings.games],
        "has_averages": any(row.get("average") is not None for row in standings.rows),
        "has_draws": any(row.get("drawn") for row in standings.rows),
        "quick_play": "public:quick_play" if audience.public else "staff:quick_play",
        "quick_play_weight": QUICK_PLAY_WEIGHT,
        "extra_matches": EXTRA_MATCHES,
    }


def season_download(
    request: HttpRequest, audience: Audience, season: Season, format: str
) -> HttpResponse:
    standings = _asked_for(request, audience, season)
    header, rows = (_match_columns if standings.by_matches else _event_columns)(standings)
    name = "-".join(filter(None, [audience.club.slug, season.slug, standings.game]))
    return download(name, format, header, rows)


def _event_columns(standings: SeasonStandings) -> Columns:
    """A struck-out result is written in brackets."""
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
    return header + [_heading(standings, event) for event in events], rows


def _match_columns(standings: SeasonStandings) -> Columns:
    """The events under way head empty columns, so that the file says what may still change."""
    columns = {
        "rank": gettext("Rank"),
        "name": gettext("Name"),
        "total": gettext("Points"),
        "played": gettext("Played"),
        "won": gettext("Won"),
        "drawn": gettext("Drawn"),
        "win_rate": gettext("Win rate"),
        "average": gettext("Average"),
    }
    running = [event for event, _ in standings.events if event.pk in standings.under_way]
    header = [*columns.values(), *(_heading(standings, event) for event in running)]
    return header, [[row[name] for name in columns] for row in standings.rows]


def _heading(standings: SeasonStandings, event: Event) -> str:
    heading = f"{event.date} {event.name}"
    return f"{heading} ({gettext('Under way')})" if event.pk in standings.under_way else heading
