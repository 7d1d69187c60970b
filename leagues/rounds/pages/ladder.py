"""The ladder: for everyone to read, and for staff to open, award and cancel challenges."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from leagues.models import Event, Role
from leagues.rounds.display.ladder import LadderDisplay
from leagues.rounds.services import rounds
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.web.parameters import whole_number
from leagues.web.public_pages import event_page, render_event
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, press

MOVES_ON_A_PAGE = 30


def ladder_page(event: Event) -> str:
    return reverse("director:ladder", args=[event.pk])


def _shown(request: HttpRequest, ladder: LadderDisplay) -> dict[str, Any]:
    page = Paginator(ladder.moves(), MOVES_ON_A_PAGE).get_page(request.GET.get("page"))
    rules = ladder.stage.format.describe_draws(ladder.stage.plain.options)
    return {"ladder": ladder, "page": page, "rules": rules}


@event_page
def public(request: HttpRequest, event: Event) -> HttpResponse:
    shown = _shown(request, LadderDisplay(event, public=True))
    return render_event(request, event, "rounds/ladder.html", **shown)


@event_view(Role.SCORER)
def staff(request: StaffRequest, event: Event) -> HttpResponse:
    ladder = LadderDisplay(event, public=False)
    context = _shown(request, ladder) | {"event": event, "current_tab": "director:ladder"}
    if (challenger := whole_number(request.GET.get("challenger"))) in ladder.names:
        context |= {
            "challenger": ladder.rung(challenger),
            "defenders": ladder.defenders(challenger),
        }
    return render(request, "rounds/staff_ladder.html", context)


@event_button(Role.SCORER)
def challenge(request: StaffRequest, event: Event) -> HttpResponse:
    if not event.stages.get(number=1).kind.takes_challenges:
        raise Http404
    entries = [whole_number(request.POST.get(name)) for name in ("challenger", "defender")]
    done = gettext("The challenge is open.")
    return press(
        request, lambda: rounds.add_table(event, entries, request.user), ladder_page(event), done
    )


@event_button(Role.SCORER)
def settle(request: StaffRequest, event: Event, scorecard: int) -> HttpResponse:
    """Award it, by naming who counts as absent, or else cancel it."""
    found = get_object_or_404(event.scorecards, pk=scorecard)
    if not event.stages.get(number=1).kind.takes_challenges:
        raise Http404
    version = whole_number(request.POST.get("version"))
    change, back = Change(request.user, version, confirm=confirmation(request)), ladder_page(event)
    if "cancel" in request.POST:
        done = gettext("The challenge is cancelled.")
        return press(
            request, lambda: scorekeeping.void_match(found, change, replay=False), back, done
        )
    result = {"absent": [whole_number(request.POST.get("absent"))]}
    done = gettext("The challenge is awarded.")
    return press(request, lambda: scorekeeping.save_result(found, result, change), back, done)
