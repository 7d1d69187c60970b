"""The values of a Keizer table, and each entry's score line by line."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from leagues.core.numbers import Figures
from leagues.models import Event, Role
from leagues.standings.display.keizer import KeizerDisplay
from leagues.web.parameters import whole_number
from leagues.web.public_pages import event_page, render_event
from leagues.web.staff_pages import StaffRequest, event_view


def _shown(request: HttpRequest, event: Event, entry: int | None, public: bool) -> dict[str, Any]:
    keizer = KeizerDisplay(event, public=public, stage=whole_number(request.GET.get("stage")))
    stage = keizer.stage
    shown = {
        "keizer": keizer,
        "rules": stage.format.describe_draws(stage.plain.options),
        "query": f"?stage={stage.row.number}" if len(keizer.stages) > 1 else "",
    }
    if entry is None:
        return shown
    own, lines = keizer.row(entry), keizer.lines(entry)
    points = Figures(line.points for line in lines)
    return shown | {"own": own, "score": keizer.scores(own.score), "lines": lines, "points": points}


@event_page
def public(request: HttpRequest, event: Event, entry: int | None = None) -> HttpResponse:
    index = reverse("public:keizer", args=[event.club.slug, event.slug])
    shown = _shown(request, event, entry, public=True)
    return render_event(request, event, "standings/keizer.html", index=index, **shown)


@event_view(Role.SCORER)
def staff(request: StaffRequest, event: Event, entry: int | None = None) -> HttpResponse:
    context = _shown(request, event, entry, public=False) | {
        "event": event,
        "current_tab": "staff:standings",
        "index": reverse("staff:keizer", args=[event.pk]),
        "is_staff": True,
    }
    return render(request, "standings/staff_keizer.html", context)
