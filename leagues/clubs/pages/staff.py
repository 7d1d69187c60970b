"""The staff's first pages."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.clubs.services import is_empty
from leagues.core.access import clubs_of
from leagues.models import UNFINISHED, Club, Role
from leagues.web.staff_pages import StaffRequest, club_view

EVENTS_PER_PAGE = 20


def home(request: HttpRequest) -> HttpResponse:
    clubs = list(clubs_of(request.user))
    if len(clubs) == 1 and "all" not in request.GET:
        return redirect("staff:club", clubs[0].slug)
    return render(request, "clubs/staff/home.html", {"clubs": clubs})


@club_view(Role.SCORER)
def club(request: StaffRequest, club: Club) -> HttpResponse:
    still_out = Count("scorecards", filter=Q(scorecards__state__in=UNFINISHED))
    events = club.events.filter(casual=False).select_related("division__season__league")
    running = events.filter(published_as_over=False).annotate(still_out=still_out)
    finished = Paginator(events.filter(published_as_over=True), EVENTS_PER_PAGE)
    context = {
        "club": club,
        "running": running.order_by("-date", "-id"),
        "finished": finished.get_page(request.GET.get("page")),
        "failing": club.events.filter(failures__gt=0),
        "may_delete": request.may_own and is_empty(club),
    }
    return render(request, "clubs/staff/club.html", context)
