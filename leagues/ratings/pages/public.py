"""A club's long-term pages, drawn from its public events only."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.models import Club
from leagues.names import search_key
from leagues.public.pages import club_page
from leagues.services.history.reading import Reader
from leagues.tables import history


@club_page
def seasons(request: HttpRequest, club: Club) -> HttpResponse:
    reader = Reader(club, public=True)
    context = history.audience(reader) | {"seasons": reader.seasons()}
    return render(request, "public/history/seasons.html", context)


@club_page
def season(request: HttpRequest, club: Club, season: str) -> HttpResponse:
    reader = Reader(club, public=True)
    found = get_object_or_404(reader.seasons(), slug=season)
    context = {"current_tab": "public:seasons", "share_title": f"{found} · {club}"}
    context |= history.season_context(request, reader, found)
    return render(request, "public/history/season.html", context)


@club_page
def season_file(request: HttpRequest, club: Club, season: str, format: str) -> HttpResponse:
    reader = Reader(club, public=True)
    found = get_object_or_404(reader.seasons(), slug=season)
    return history.season_file(request, reader, found, format)


@club_page
def ratings(request: HttpRequest, club: Club, game: str | None = None) -> HttpResponse:
    context = history.ratings_context(request, Reader(club, public=True), game)
    context["current_tab"] = "public:ratings"
    return render(request, "public/history/ratings.html", context)


@club_page
def ratings_file(request: HttpRequest, club: Club, game: str, format: str) -> HttpResponse:
    return history.ratings_file(Reader(club, public=True), game, format)


@club_page
def players(request: HttpRequest, club: Club) -> HttpResponse:
    query = request.GET.get("q", "")[:120]
    # A search or a place in the alphabet would give a hidden name away.
    found = Reader(club, public=True).players().filter(hidden=False, forgotten=False)
    for word in search_key(query).split():
        found = found.filter(search_key__contains=word)
    page = Paginator(found, history.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"club": club, "page": page, "query": query}
    return render(request, "public/history/players.html", context)


@club_page
def player(request: HttpRequest, club: Club, player: int) -> HttpResponse:
    reader = Reader(club, public=True)
    context = history.player_context(reader, get_object_or_404(reader.players(), pk=player))
    context |= {"current_tab": "public:players", "share_title": f"{context['name']} · {club}"}
    return render(request, "public/history/player.html", context)


@club_page
def records(request: HttpRequest, club: Club) -> HttpResponse:
    context = history.records_context(Reader(club, public=True))
    return render(request, "public/history/records.html", context)
