"""Tables as CSV or XLSX."""

from django.http import HttpResponse

from leagues.core.audience import Audience
from leagues.models import Club, Event, Role
from leagues.ratings.display.ratings import records_download
from leagues.transfer.display import event_exports, exports
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, club_view, event_view


@event_view(Role.SCORER)
def standings(request: StaffRequest, event: Event, format: str) -> HttpResponse:
    """`?stage=2` gives one stage's."""
    stage = whole_number(request.GET.get("stage")) or None
    return exports.standings_download(event, format, stage)


@event_view(Role.SCORER)
def results(request: StaffRequest, event: Event, format: str) -> HttpResponse:
    return exports.results_download(event, format)


@event_view(Role.SCORER)
def event_table(request: StaffRequest, event: Event, table: str, format: str) -> HttpResponse:
    return event_exports.table_download(event, table, format)


@club_view()
def records(request: StaffRequest, club: Club, format: str) -> HttpResponse:
    return records_download(Audience(club, public=False), format)


@club_view()
def club_results(request: StaffRequest, club: Club, format: str) -> HttpResponse:
    return exports.results_download(club, format)


@club_view()
def players(request: StaffRequest, club: Club, format: str) -> HttpResponse:
    return exports.players_download(club, format)
