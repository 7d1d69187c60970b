"""Ratings, players' careers and records."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.core.audience import Audience
from leagues.core.names import alphabetical
from leagues.core.naming import searched
from leagues.ratings.display.ratings import (
    player_context,
    ratings_context,
    ratings_download,
    records_context,
)
from leagues.web.audiences import PAGE_SIZE
from leagues.web.stamps import cache_public_download


def ratings(request: HttpRequest, audience: Audience, game: str | None = None) -> HttpResponse:
    context = ratings_context(request, audience, game)
    if not audience.public:
        failing = audience.club.histories.filter(failures__gt=0)
        context |= {"current_tab": "history:ratings", "failing": failing}
        return render(request, "ratings/staff.html", context)
    context["current_tab"] = "public:ratings"
    return render(request, "ratings/public/ratings.html", context)


def ratings_file(request: HttpRequest, audience: Audience, game: str, format: str) -> HttpResponse:
    return cache_public_download(ratings_download(audience, game, format), audience)


def players(request: HttpRequest, audience: Audience) -> HttpResponse:
    query = request.GET.get("q", "")[:120]
    # A search or a place in the alphabet would give a hidden name away.
    found = audience.players().filter(hidden=False, forgotten=False)
    listed = alphabetical(searched(found, query))
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"club": audience.club, "audience": audience, "page": page, "query": query}
    return render(request, "ratings/public/players.html", context)


def player(request: HttpRequest, audience: Audience, player: int) -> HttpResponse:
    context = player_context(audience, get_object_or_404(audience.players(), pk=player))
    context["current_tab"] = "public:players"
    return render(request, "ratings/public/player.html", context)


def records(request: HttpRequest, audience: Audience) -> HttpResponse:
    context = records_context(audience)
    return render(request, "ratings/public/records.html", context)
