"""Standings as staff see them, and splitting shared ranks by lot or by a play-off."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from games.errors import Refusal
from games.messages import say
from leagues.core.naming import entry_names
from leagues.core.records import load_event
from leagues.models import Event, Role
from leagues.standings.display.standings import stage_tabs, standings_table
from leagues.standings.services import deciders
from leagues.standings.services.standings import published_standings
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, press
from scoring.standings.ties import level_rows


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


@event_view()
def ties(request: StaffRequest, event: Event) -> HttpResponse:
    record, names = load_event(event), entry_names(event, public=False)
    found = []
    for stage in reversed([each for each in record.begun if each.rounds]):
        places = {entrant.id: entrant.decider for entrant in stage.plain.entrants}
        for rows in level_rows(stage.plain):
            level = [(places[row.entry] or 0, row.entry, names[row.entry]) for row in rows]
            is_split = all(place for place, _, _ in level)
            found.append(
                {
                    "stage": stage.row,
                    "group": rows[0].group,
                    "first": rows[0].rank,
                    "last": rows[0].rank + len(rows) - 1,
                    "is_split": is_split,
                    "level": sorted(level) if is_split else level,
                }
            )
    context = {"event": event, "current_tab": "director:rounds", "ties": found, "record": record}
    return render(request, "standings/ties.html", context)


@event_button()
def split(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number)
    entries = [whole_number(each) for each in request.POST.getlist("entry")]
    how, confirm = request.POST.get("how"), confirmation(request)

    def decide() -> None:
        if how == "share":
            deciders.share_rank(stage, entries, request.user, confirm=confirm)
            return
        places = {entry: whole_number(request.POST.get(f"place-{entry}")) for entry in entries}
        if how != "lot" and len(set(places.values()) - {0}) < len(entries):
            raise Refusal(say("places_needed", "Give each entry a different place."))
        order = sorted(entries, key=places.__getitem__)
        deciders.split_rank(stage, order, request.user, by_lot=how == "lot", confirm=confirm)

    back = reverse("director:ties", args=[event.pk])
    return press(request, decide, back, gettext("The standings now show this order."))
