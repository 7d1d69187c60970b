"""Ratings from all of a club's events, private ones included."""

from django.http import HttpResponse
from django.shortcuts import render

from leagues.core.audience import Audience
from leagues.models import Club
from leagues.ratings.display.ratings import (
    ratings_context,
    ratings_download,
)
from leagues.web.staff_pages import StaffRequest, club_view


@club_view()
def ratings(request: StaffRequest, club: Club, game: str | None = None) -> HttpResponse:
    context = ratings_context(request, Audience(club, public=False), game)
    context |= {"current_tab": "history:ratings", "failing": club.histories.filter(failures__gt=0)}
    return render(request, "ratings/staff.html", context)


@club_view()
def ratings_file(request: StaffRequest, club: Club, game: str, format: str) -> HttpResponse:
    return ratings_download(Audience(club, public=False), game, format)
