"""What the templates under `history/` need. Staff and public pages show the same ones."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base import Game
from games.registry import GAMES
from leagues.models import Player
from leagues.models.history import Season
from leagues.services.history.reading import Reader, Row
from leagues.sheets.writing import download
from leagues.tables.charts import leaders_figure, rating_figure, season_points
from leagues.wording import words

Context = dict[str, Any]

PAGE_SIZE = 100
MOST_EVENT_COLUMNS = 12
MOST_LISTED_RESULTS = 30
SHOWN_AT_FIRST = 10
RECORDS = {
    "titles": _("Most events won"),
    "wins": _("Most matches won"),
    "matches": _("Most matches played"),
    "streak": _("Longest run of wins"),
    "score": _("Highest score in a match"),
    "margin": _("Biggest winning margin"),
}


def audience(reader: Reader) -> Context:
    namespace = "public" if reader.public else "history"
    routes = ("player", "season", "season_file", "game_ratings", "ratings_file")
    return {"club": reader.club, "routes": {name: f"{namespace}:{name}" for name in routes}}


def season_context(request: HttpRequest, reader: Reader, season: Season) -> Context:
    standings = reader.season(season, request.GET.get("category", "")[:100])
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

    return audience(reader) | {
        "season": season,
        "standings": standings,
        "columns": columns,
        "page": page,
        "rows": [laid_out(row) for row in page],
        "figure": leaders_figure(standings),
    }


def season_file(request: HttpRequest, reader: Reader, season: Season, format: str) -> HttpResponse:
    """A struck-out result is written in brackets."""
    standings = reader.season(season, request.GET.get("category", "")[:100])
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
    return download(f"{reader.club.slug}-{season.slug}", format, header, rows)


def ratings_context(request: HttpRequest, reader: Reader, key: str | None) -> Context:
    games = reader.games()
    context = audience(reader) | {"games": games}
    if key is None and not games:
        return context
    ratings = reader.ratings(known_game(key) if key else games[0])
    page = Paginator(ratings.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return context | {
        "ratings": ratings,
        "page": page,
        "percent": round(100 * ratings.stronger_wins),
    }


def ratings_file(reader: Reader, key: str, format: str) -> HttpResponse:
    columns = {
        "rank": gettext("Rank"),
        "name": gettext("Name"),
        "rating": gettext("Rating"),
        "deviation": gettext("Standard deviation"),
        "matches": gettext("Matches"),
        "wins": gettext("Wins"),
        "last_played": gettext("Last played"),
    }
    rows = [[row[name] for name in columns] for row in reader.ratings(known_game(key)).rows]
    return download(f"{reader.club.slug}-{key}-ratings", format, list(columns.values()), rows)


def player_context(reader: Reader, player: Player) -> Context:
    careers = [
        career
        | {
            "figure": rating_figure(career["history"]),
            "statistics": [
                each | {"mean": each["value"] / (each["out_of"] or 1)}
                for each in career["statistics"]
            ],
            "meetings": _split(career["meetings"]),
            "events": _split(career["events"]),
        }
        for career in reader.careers(player)
    ]
    return audience(reader) | {"name": reader.name(player.pk), "careers": careers}


def records_context(reader: Reader) -> Context:
    books = []
    for game in reader.games():
        held = reader.ratings(game).records
        if records := [(label, held[kind]) for kind, label in RECORDS.items() if kind in held]:
            books.append((game, records))
    return audience(reader) | {"books": books}


def records_file(reader: Reader, format: str) -> HttpResponse:
    rows = [
        [words(game.name), str(label), holder["name"], holder["value"], holder.get("date")]
        for game, records in records_context(reader)["books"]
        for label, holders in records
        for holder in holders
    ]
    headings = [_("Card game"), _("Records"), _("Name"), _("Value"), _("Date")]
    return download(f"{reader.club.slug}-records", format, list(map(str, headings)), rows)


def known_game(key: str) -> Game:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def _split(rows: list[Row]) -> dict[str, list[Row]]:
    return {"first": rows[:SHOWN_AT_FIRST], "rest": rows[SHOWN_AT_FIRST:]}
