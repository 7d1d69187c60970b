"""Ratings, careers and records laid out for their pages and downloads."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base import Game
from games.registry import GAMES
from leagues.core.audience import Audience, Row
from leagues.core.names import alphabetical
from leagues.core.numbers import Figures
from leagues.core.wording import words
from leagues.models import Event, Player, Scorecard
from leagues.ratings.display.published import careers_of, game_ratings, rated_games
from leagues.transfer.spreadsheets.writing import download
from leagues.web.audiences import PAGE_SIZE, Context, audience_context
from leagues.web.charts import Series, line_chart
from leagues.web.figures import Figure, day_in_words, sampled, uncertainty
from scoring.sheet import figure_as_written

SHOWN_AT_FIRST = 10
RECORDS = {
    "titles": _("Most events won"),
    "wins": _("Most matches won"),
    "matches": _("Most matches played"),
    "streak": _("Longest run of wins"),
    "score": _("Highest score in a match"),
    "margin": _("Biggest winning margin"),
}


def ratings_context(request: HttpRequest, audience: Audience, key: str | None) -> Context:
    games = rated_games(audience)
    context = audience_context(audience)
    if key is None and not games:
        return context | {"why_empty": why_unrated(audience)}
    ratings = game_ratings(audience, known_game(key) if key else games[0])
    rows = ratings.rows if ratings.tells_apart else alphabetical(ratings.rows, itemgetter("name"))
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    route, listed = context["routes"]["game_ratings"], dict.fromkeys([*games, ratings.game])
    return context | {
        "choices": [
            (
                words(game.name),
                reverse(route, args=[audience.club.slug, game.key]),
                game == ratings.game,
            )
            for game in listed
        ],
        "figures": Figures((row["rating"] for row in ratings.rows), places=0),
        "why_empty": "" if ratings.rows else why_unrated(audience, ratings.game),
        "ratings": ratings,
        "page": page,
        "percent": round(100 * ratings.stronger_wins),
    }


def why_unrated(audience: Audience, game: Game | None = None) -> str:
    """Why there are no ratings or records, in one game or in any."""
    finished = Scorecard.objects.filter(event__club=audience.club, state=Scorecard.State.FINISHED)
    finished = finished.filter(event__game=game.key) if game else finished
    if not finished.exists():
        if game:
            return gettext("No match of this game has been finished yet.")
        return gettext("No match has been finished yet.")
    if audience.public and not finished.filter(event__public=True).exists():
        return gettext("The results so far are all from private events, which are not shown here.")
    if audience.awaits_events or any(each.stale for each in audience.club.histories.all()):
        return gettext("The latest changes are still being worked in.")
    return gettext(
        "No result counts here yet: walkovers and fixtures without named players are left out."
    )


def ratings_download(audience: Audience, key: str, format: str) -> HttpResponse:
    columns = {
        "rank": gettext("Rank"),
        "name": gettext("Name"),
        "rating": gettext("Rating"),
        "deviation": gettext("Standard deviation"),
        "matches": gettext("Matches"),
        "wins": gettext("Wins"),
        "last_played": gettext("Last played"),
    }
    rows = [[row[name] for name in columns] for row in game_ratings(audience, known_game(key)).rows]
    return download(f"{audience.club.slug}-{key}-ratings", format, list(columns.values()), rows)


def player_context(audience: Audience, player: Player) -> Context:
    careers = [
        career
        | {
            "figure": rating_figure(career["history"]),
            "statistics": [
                each | {"mean": each["value"] / (each["out_of"] or 1)}
                for each in career["statistics"]
            ],
            "recent": _latest_matches(career["recent"]),
            "meetings": _split(career["meetings"]),
            "partners": _split(career["partners"]),
            "events": _split(career["events"]),
        }
        for career in careers_of(audience, player)
    ]
    entered = audience.club.events.filter(entries__players=player, casual=False).distinct()
    to_come = entered.filter(published_as_over=False).order_by("date", "pk")
    return audience_context(audience) | {
        "name": audience.name(player.pk),
        "careers": careers,
        "entered": to_come.filter(public=True) if audience.public else to_come,
    }


def _latest_matches(rows: list[Row]) -> list[Row]:
    events = Event.objects.only("game", "preset", "options")
    played_in = events.in_bulk({row["event"].pk for row in rows})
    return [
        row | {"written": figure_as_written(row["score"], played_in[row["event"].pk].rules)}
        for row in rows
    ]


def records_context(audience: Audience) -> Context:
    books = []
    for game in rated_games(audience):
        held = game_ratings(audience, game).records
        if records := [(label, held[kind]) for kind, label in RECORDS.items() if kind in held]:
            books.append((game, records))
    return audience_context(audience) | {
        "books": books,
        "choices": [(words(game.name), f"#{game.key}", False) for game, _ in books],
        "why_empty": "" if books else why_unrated(audience),
    }


def records_download(audience: Audience, format: str) -> HttpResponse:
    rows = [
        [words(game.name), str(label), holder["name"], holder["value"], holder.get("date")]
        for game, records in records_context(audience)["books"]
        for label, holders in records
        for holder in holders
    ]
    headings = [_("Card game"), _("Records"), _("Name"), _("Value"), _("Date")]
    return download(f"{audience.club.slug}-records", format, list(map(str, headings)), rows)


def known_game(key: str) -> Game:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def _split(rows: list[Row]) -> dict[str, list[Row]]:
    return {"first": rows[:SHOWN_AT_FIRST], "rest": rows[SHOWN_AT_FIRST:]}


def rating_figure(history: Sequence[dict[str, Any]]) -> Figure | None:
    if len(history) < 2:
        return None
    days = [each["date"].toordinal() for each in history]
    series = Series(
        gettext("Rating"),
        [(day, each["rating"]) for day, each in zip(days, history, strict=True)],
        [2 * each["deviation"] for each in history],
    )
    figures = Figures((each["rating"] for each in history), places=0)
    rows = [
        [day_in_words(each["date"]), figures(each["rating"]), uncertainty(each["deviation"])]
        for each in history
    ]
    summary = gettext("The rating went from %(first)s on %(start)s to %(last)s on %(end)s.")
    return Figure(
        gettext("Rating over time"),
        summary
        % {"start": rows[0][0], "first": rows[0][1], "end": rows[-1][0], "last": rows[-1][1]},
        line_chart([series], [(day, row[0]) for day, row in zip(days, rows, strict=True)]),
        [gettext("Date"), gettext("Rating"), gettext("Uncertainty")],
        sampled(rows),
    )
