"""Tables as CSV or XLSX."""

from django.http import HttpResponse

from leagues.admin.pages import StaffRequest, club_view, event_view
from leagues.models import Club, Event, Role
from leagues.services.standings import published_standings
from leagues.sheets.writing import download
from leagues.tables.exports import players_export, results_export, standings_export


@event_view(Role.SCORER)
def standings(request: StaffRequest, event: Event, format: str) -> HttpResponse:
    """`?stage=2` gives one stage's."""
    asked = request.GET.get("stage", "")
    stage = int(asked) if asked.isdecimal() and len(asked) < 4 else None
    published = published_standings(event, public=False, stage=stage)
    return download(f"{event.slug}-standings", format, *standings_export(published))


@event_view(Role.SCORER)
def results(request: StaffRequest, event: Event, format: str) -> HttpResponse:
    return download(f"{event.slug}-results", format, *results_export([event]))


@club_view()
def club_results(request: StaffRequest, club: Club, format: str) -> HttpResponse:
    events = club.events.order_by("date", "pk")
    return download(f"{club.slug}-results", format, *results_export(events))


@club_view()
def players(request: StaffRequest, club: Club, format: str) -> HttpResponse:
    return download(f"{club.slug}-players", format, *players_export(club))
