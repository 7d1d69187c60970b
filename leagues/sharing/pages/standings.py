"""An event's standings and nothing else, for a frame."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from leagues.models import Event
from leagues.rounds.display.draws import Place, by_name
from leagues.sharing.display.events import stage_name
from leagues.standings.display.leaders import has_results
from leagues.standings.display.standings import standings_table
from leagues.standings.services.standings import published_standings
from leagues.web.parameters import whole_number
from leagues.web.public_pages import event_page, render_event


@event_page
def standings_alone(request: HttpRequest, event: Event, stage: int | None = None) -> HttpResponse:
    published = published_standings(event, public=True, stage=stage)
    # A ladder has its order from the start, and a league table lists its teams without ranks.
    is_ladder = any(each.kind.takes_challenges for each in event.stages.all())
    if not (has_results(published) or is_ladder or event.fixture):
        rows = [row for row in published.rows + published.guests if not row["withdrawn"]]
        entered = (Place(row["entry"], row["name"]) for row in rows)
        return render_event(
            request, event, "sharing/entered.html", places=by_name(entered), stale=published.stale
        )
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
