"""An event's standings and nothing else, for a frame."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from leagues.models import Event
from leagues.sharing.display.events import stage_name
from leagues.standings.display.leaders import entered, is_ranked
from leagues.standings.display.standings import standings_table
from leagues.standings.services.standings import published_standings
from leagues.web.parameters import whole_number
from leagues.web.public_pages import event_page, render_event


@event_page
def standings_alone(request: HttpRequest, event: Event, stage: int | None = None) -> HttpResponse:
    published = published_standings(event, public=True, stage=stage)
    # A league table lists its teams without ranks.
    if not (is_ranked(published) or event.fixture):
        context = {"places": entered(published), "stale": published.stale}
        return render_event(request, event, "sharing/entered.html", **context)
    if top := whole_number(request.GET.get("top")):
        rows = [row for row in published.rows if row["rank"] <= top]
        published = replace(published, rows=rows, guests=[])
    return render_event(
        request,
        event,
        "sharing/standings.html",
        standings=standings_table(published).paged(request.GET.get("page")),
        stage_name=stage_name(event, stage),
    )
