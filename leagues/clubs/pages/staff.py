"""The staff's first pages."""

from datetime import date, timedelta

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from leagues.clubs.services import is_empty
from leagues.core.access import clubs_of
from leagues.models import UNFINISHED, Club, Event, Role, Round
from leagues.quick_play.services.club_games import quick_games
from leagues.web.staff_pages import StaffRequest, club_view
from scoring.formats.registry import FOR_NIGHTS

EVENTS_PER_PAGE = 20
REPEAT_WITHIN = timedelta(weeks=9)


def home(request: HttpRequest) -> HttpResponse:
    clubs = list(clubs_of(request.user))
    if len(clubs) == 1 and "all" not in request.GET:
        return redirect("staff:club", clubs[0].slug)
    return render(request, "clubs/staff/home.html", {"clubs": clubs})


@club_view(Role.SCORER)
def club(request: StaffRequest, club: Club) -> HttpResponse:
    today = timezone.localdate()
    events = club.events.filter(casual=False).select_related("division__season__league")
    open_events = events.filter(published_as_over=False).annotate(
        still_out=Count("scorecards", filter=Q(scorecards__state__in=UNFINISHED))
    )
    has_begun = Q(date__lte=today) | Exists(Round.objects.filter(event=OuterRef("pk")))
    finished = Paginator(events.filter(published_as_over=True), EVENTS_PER_PAGE)
    context = {
        "club": club,
        "running": open_events.filter(has_begun).order_by("-date", "-id"),
        "quick_games": quick_games(club).filter(state__in=UNFINISHED).count(),
        "last_night": _night_to_repeat(events, today),
        "coming": open_events.exclude(has_begun).order_by("date", "id"),
        "finished": finished.get_page(request.GET.get("page")),
        "failing": club.events.filter(failures__gt=0),
        "may_delete": request.may_own and is_empty(club),
    }
    return render(request, "clubs/staff/club.html", context)


def _night_to_repeat(events: QuerySet[Event], today: date) -> Event | None:
    """The latest night, unless it is long ago, tonight's or still to come."""
    nights = events.filter(fixture__isnull=True, stages__number=1, stages__format__in=FOR_NIGHTS)
    last = nights.filter(date__gte=today - REPEAT_WITHIN).first()
    return last if last and (last.date < today or last.published_as_over) else None
