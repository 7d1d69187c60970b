"""The front page and a club's page."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.catalogue import listing
from games.registry import GAMES
from leagues.models import Club, Event, Round
from leagues.web.public_pages import club_page

EVENTS_PER_PAGE = 30


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.filter(pk__in=Event.objects.filter(public=True).values("club"))
    context = {"clubs": clubs, "games": list(map(listing, GAMES.values()))}
    return render(request, "clubs/public/home.html", context)


@club_page
def club(request: HttpRequest, club: Club) -> HttpResponse:
    events = club.events.filter(public=True, casual=False).select_related(
        "division__season__league"
    )
    today = timezone.localdate()
    unfinished = events.filter(published_as_over=False)
    # A team event's date is a stand-in until its fixtures are drawn.
    drawn = Exists(Round.objects.filter(event=OuterRef("pk")))
    begun = Q(date__lte=today) & (Q(fixture__isnull=True) | drawn)
    finished = Paginator(events.filter(published_as_over=True), EVENTS_PER_PAGE)
    context = {
        "club": club,
        "leagues": club.leagues.filter(seasons__divisions__event__public=True).distinct(),
        "has_quick_play": club.events.filter(public=True, casual=True).exists(),
        "running": unfinished.filter(begun),
        "upcoming": unfinished.exclude(begun).order_by("date", "id"),
        "finished": finished.get_page(request.GET.get("page")),
    }
    return render(request, "clubs/public/club.html", context)
