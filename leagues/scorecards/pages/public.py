"""An event's standings and its scorecards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.models import Event
from leagues.public.pages import event_page
from leagues.services.card_edits import open_card
from leagues.services.standings import published_standings
from leagues.tables.live import live_tables
from leagues.tables.score_sheet import score_sheet
from leagues.tables.standings import stage_tabs, standings_table


@event_page
def standings(request: HttpRequest, event: Event, stage: int | None = None) -> HttpResponse:
    published = published_standings(event, public=True, stage=stage)
    stages = list(event.stages.all())
    context = {
        "event": event,
        "club": event.club,
        "standings": standings_table(published),
        "live": live_tables(published, event),
        "stages": stage_tabs(stages),
        "current_tab": "public:event",
    }
    return render(request, "public/standings.html", context)


@event_page
def scorecard(request: HttpRequest, event: Event, scorecard: int) -> HttpResponse:
    opened = open_card(get_object_or_404(event.scorecards, pk=scorecard).pk)
    context = {"event": event, "club": event.club, "sheet": score_sheet(opened, public=True)}
    return render(request, "public/scorecard.html", context)
