"""A season laid out for its page, its chart and its download."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from games.registry import GAMES
from leagues.core.audience import Audience, Row
from leagues.core.numbers import Figures
from leagues.core.wording import format_number, words
from leagues.models import Event, Season
from leagues.seasons.display.empty import why_empty
from leagues.seasons.display.published import SeasonStandings, season_standings
from leagues.seasons.services.season_tables import QUICK_PLAY_WEIGHT
from leagues.transfer.spreadsheets.writing import Value, download
from leagues.web.audiences import PAGE_SIZE, Context, audience_context
from leagues.web.charts import Series, line_chart
from leagues.web.figures import Figure, day_in_words, sampled, summary_of
from scoring.season_matches import EXTRA_MATCHES
from scoring.seasons import running_totals

LEADERS = 5
MOST_EVENT_COLUMNS = 12
MOST_LISTED_RESULTS = 30

Columns = tuple[list[str], list[list[Value]]]


def season_figures(standings: SeasonStandings, values: Iterable[float]) -> Figures:
    """Points out of 100 are measures. Others may be halves or thirds, as in their events."""
    season = standings.season
    is_share = standings.by_matches or (
        season.basis == Season.Basis.RANK and not season.rank_points
    )
    return Figures(values, places=1 if is_share else None)


def total_figures(standings: SeasonStandings) -> Figures:
    return season_figures(standings, (row["total"] for row in standings.rows))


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
    rows = []
    for index, event in enumerate(events):
        so_far = [each.points[index][1] for each in series]
        rows.append([day_in_words(event.date), *map(season_figures(standings, so_far), so_far)])
    rows[-1][1:] = ends = list(map(total_figures(standings), (row["total"] for row in leaders)))
    return Figure(
        gettext("The leaders, event by event"),
        summary_of(series, ends),
        line_chart(series, [(index, row[0]) for index, row in enumerate(rows)]),
        [gettext("Date"), *(each.label for each in series)],
        sampled(rows),
        ends=ends,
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
    earned = season_figures(standings, (each["points"] for row in page for each in row["results"]))

    games = {key: words(GAMES[key].name) for key in standings.games}

    def laid_out(row: Row) -> Row:
        results = {
            each["event"]: each
            | {"points": earned(each["points"]), "cell": earned.cell(each["points"])}
            | {"under_way": each["event"] in under_way}
            for each in row["results"]
        }
        return row | {
            "rate": _win_rate(row),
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
        "totals": total_figures(standings),
        "rates": Figures(map(_win_rate, standings.rows), places=0),
        "averages": Figures((row.get("average") for row in standings.rows), places=1),
        "why_empty": "" if standings.rows else why_empty(audience, standings),
        "category_choices": _choices(
            request,
            "category",
            gettext("Everyone"),
            {each: each for each in standings.categories},
            standings.category,
        ),
        "game_choices": _choices(
            request, "game", gettext("All games"), games if len(games) > 1 else {}, standings.game
        ),
        "figure": leaders_figure(standings),
        "under_way": [event for event in events if event.pk in under_way],
        "has_averages": any(row.get("average") is not None for row in standings.rows),
        "has_draws": any(row.get("drawn") for row in standings.rows),
        "quick_play": "public:quick_play" if audience.public else "staff:quick_play",
        "quick_play_weight": QUICK_PLAY_WEIGHT,
        "extra_matches": EXTRA_MATCHES,
    }


def _win_rate(row: Row) -> float | None:
    return 100 * row["won"] / row["played"] if "played" in row else None


def _choices(
    request: HttpRequest, name: str, all_: str, labels: dict[str, str], current: str
) -> list[tuple[str, str, bool]]:
    """For `web/choice.html`. The other filter stays as it is."""
    asked = {key: request.GET.get(key, "")[:100] for key in ("category", "game")}

    def address(value: str) -> str:
        query = urlencode({key: each for key, each in (asked | {name: value}).items() if each})
        return f"{request.path}?{query}" if query else request.path

    return [(label, address(key), key == current) for key, label in ({"": all_} | labels).items()]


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
            else f"[{format_number(round(each['points'], 2))}]"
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
