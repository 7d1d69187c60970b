"""Standings as staff see them."""

from django.http import HttpResponse
from django.shortcuts import render

from leagues.models import Event, Role
from leagues.standings.display.standings import stage_tabs, standings_table
from leagues.standings.services.standings import published_standings
from leagues.web.staff_pages import StaffRequest, event_view


@event_view(Role.SCORER)
def standings(request: StaffRequest, event: Event, stage: int | None = None) -> HttpResponse:
    """As the public sees them, but with hidden names shown."""
    stages = list(event.stages.all())
    context = {
        "event": event,
        "standings": standings_table(published_standings(event, public=False, stage=stage)),
        "stages": stage_tabs(stages),
        "stage_number": stage,
        "current_tab": "staff:standings",
    }
    return render(request, "standings/staff.html", context)
