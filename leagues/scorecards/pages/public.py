"""A scorecard as the public sees it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.models import Event
from leagues.scorecards.display.score_sheet import score_sheet
from leagues.scorecards.services.opening import open_scorecard
from leagues.teams.display.fixtures import fixture_lines
from leagues.web.public_pages import event_page, render_event


@event_page
def scorecard(request: HttpRequest, event: Event, scorecard: int) -> HttpResponse:
    opened = open_scorecard(get_object_or_404(event.scorecards, pk=scorecard).pk)
    sheet = score_sheet(opened, public=True)
    address = event.get_absolute_url() + "scorecards/{}/"
    boards = [
        (line, address.format(line.scorecard.pk) if line.score or line.detail else "")
        for line in sheet.boards
    ]
    lines = fixture_lines(event.scorecards.filter(pk=scorecard)) if event.fixture else []
    context = {"sheet": sheet, "boards": boards, "line": lines[0] if lines else None}
    return render_event(request, event, "scorecards/public.html", **context)
