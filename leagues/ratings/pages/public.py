"""Ratings, players' careers and records, drawn from its public events only."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.core.audience import Audience
from leagues.core.naming import searched
from leagues.models import Club
from leagues.ratings.display.ratings import (
    player_context,
    ratings_context,
    ratings_download,
    records_context,
)
from leagues.web.figures import PAGE_SIZE
from leagues.web.public_pages import club_page


@club_page
def ratings(request: HttpRequest, club: Club, game: str | None = None) -> HttpResponse:
    context = ratings_context(request, Audience(club, public=True), game)
    context["current_tab"] = "public:ratings"
    return render(request, "ratings/public/ratings.html", context)


@club_page
def ratings_file(request: HttpRequest, club: Club, game: str, format: str) -> HttpResponse:
    return ratings_download(Audience(club, public=True), game, format)


@club_page
def players(request: HttpRequest, club: Club) -> HttpResponse:
    query = request.GET.get("q", "")[:120]
    # A search or a place in the alphabet would give a hidden name away.
    found = Audience(club, public=True).players().filter(hidden=False, forgotten=False)
    page = Paginator(searched(found, query), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"club": club, "page": page, "query": query}
    return render(request, "ratings/public/players.html", context)


@club_page
def player(request: HttpRequest, club: Club, player: int) -> HttpResponse:
    audience = Audience(club, public=True)
    context = player_context(audience, get_object_or_404(audience.players(), pk=player))
    context |= {"current_tab": "public:players", "share_title": f"{context['name']} · {club}"}
    return render(request, "ratings/public/player.html", context)


@club_page
def records(request: HttpRequest, club: Club) -> HttpResponse:
    context = records_context(Audience(club, public=True))
    return render(request, "ratings/public/records.html", context)
