"""Ratings from all of a club's events, private ones included."""

from django.http import HttpResponse
from django.shortcuts import render

from leagues.admin.pages import StaffRequest, club_view
from leagues.models import Club
from leagues.services.history.reading import Reader
from leagues.tables import history


@club_view()
def ratings(request: StaffRequest, club: Club, game: str | None = None) -> HttpResponse:
    context = history.ratings_context(request, Reader(club, public=False), game)
    context |= {"current_tab": "history:ratings", "failing": club.histories.filter(failures__gt=0)}
    return render(request, "staff/history/ratings.html", context)


@club_view()
def ratings_file(request: StaffRequest, club: Club, game: str, format: str) -> HttpResponse:
    return history.ratings_file(Reader(club, public=False), game, format)
