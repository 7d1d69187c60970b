"""The front page and a club's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from games.catalogue import listing
from games.registry import GAMES
from leagues.clubs.display.overview import MOST_WON, Overview, finished_events
from leagues.models import Club, Event
from leagues.web.public_pages import club_page

EVENTS_PER_PAGE = 16
LONGEST_OPENING = 160


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.filter(pk__in=Event.objects.filter(public=True).values("club"))
    context = {"clubs": clubs, "games": list(map(listing, GAMES.values()))}
    return render(request, "clubs/public/home.html", context)


@club_page
def club(request: HttpRequest, club: Club) -> HttpResponse:
    finished = Paginator(finished_events(club), EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    events = list(finished)
    winners = events[:MOST_WON] if finished.number == 1 else []
    kinds = set(club.events.order_by().values_list("public", "casual").distinct())
    context = {
        "club": club,
        "opening": Truncator(club.description).chars(LONGEST_OPENING),
        "overview": Overview(club, winners) if finished.number == 1 else None,
        "finished": finished,
        "earlier": events[len(winners) :],
        "has_quick_play": (True, True) in kinds,
        "has_private": bool(kinds),
        "is_empty": not any(public for public, _ in kinds),
    }
    return render(request, "clubs/public/club.html", context)
