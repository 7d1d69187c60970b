"""An event's sign-ups: approving, matching and clearing away."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from games.errors import Refusal
from games.messages import say
from leagues.core.names import alphabetical
from leagues.hosting.addresses import shareable_url
from leagues.models import Event, SignUp
from leagues.sign_up.display import lines_of, lookalikes, offer_of
from leagues.sign_up.pages.forms import MatchForm
from leagues.sign_up.services import reviewing, sign_ups
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, posted, press, submit


def _list(event: Event) -> str:
    return reverse("sign_up:list", args=[event.pk])


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    lines = lines_of(event)
    alike = lookalikes(event, lines)
    groups = [
        (state, [(each, alike[each.sign_up.pk]) for each in lines if each.sign_up.state == state])
        for state in SignUp.State
    ]
    address = reverse("sign_up:form", args=[event.club.slug, event.slug])
    context = {
        "event": event,
        "offer": offer_of(event),
        "groups": [(state, rows) for state, rows in groups if rows],
        "can_clear": any(line.is_clearable for line in lines),
        "has_senders": any(line.sender for line in lines),
        "address": shareable_url(request, address),
    }
    return render(request, "sign_up/list.html", context)


@event_view()
def details(request: StaffRequest, event: Event, sign_up: int) -> HttpResponse:
    line = next((each for each in lines_of(event) if each.sign_up.pk == sign_up), None)
    if line is None:
        raise Http404
    alike = lookalikes(event, [line])[sign_up]
    members = alphabetical(
        p for p in event.club.players.filter(forgotten=False) if p not in line.newcomers
    )
    forms = [MatchForm(posted(request), p.name, p, members, alike) for p in line.newcomers]
    if not line.sign_up.entry and len(line.unmatched_names) == 1:
        forms = [MatchForm(posted(request), line.name, None, members, alike)]
    if sent := next((form for form in forms if form.is_bound), None):

        def match() -> None:
            newcomer = sent.newcomer.pk if sent.newcomer else None
            reviewing.match(line.sign_up, sent.chosen(), request.user, newcomer=newcomer)

        then = request.path if len(forms) > 1 else _list(event)
        if response := submit(request, [sent], match, then, gettext("Saved.")):
            return response
    context = {
        "event": event,
        "line": line,
        "forms": forms,
        "obstacle": sign_ups.obstacle_to_cancelling(line.sign_up),
        "current_tab": "sign_up:list",
    }
    return render(request, "sign_up/details.html", context)


@event_button()
def approve(request: StaffRequest, event: Event, sign_up: int) -> HttpResponse:
    def enter() -> None:
        # It may have been cancelled since the list was opened, which the service puts into words.
        row = SignUp(pk=sign_up, event=event)
        reviewing.approve(row, request.user, confirm=confirmation(request))

    return press(request, enter, _list(event), gettext("Entered."))


@event_button()
def approve_all(request: StaffRequest, event: Event) -> HttpResponse:
    """Only those that the page showed."""
    shown = [whole_number(each) for each in request.POST.get("pending", "").split()]
    done = gettext("Entered.")
    return press(
        request, lambda: reviewing.approve_all(event, request.user, shown), _list(event), done
    )


@event_button()
def remove(request: StaffRequest, event: Event, sign_up: int) -> HttpResponse:
    row = get_object_or_404(event.sign_ups, pk=sign_up)
    action = partial(sign_ups.cancel, row, request.user, confirm=confirmation(request))
    return press(request, action, _list(event), gettext("Removed."))


@event_button()
def clear(request: StaffRequest, event: Event) -> HttpResponse:
    def clear_ticked() -> None:
        ticked = [whole_number(each) for each in request.POST.getlist("ticked")]
        only = None if "all" in request.POST else ticked
        if not reviewing.clear_away(event, request.user, only, confirm=confirmation(request)):
            raise Refusal(say("nothing_ticked", "Tick the sign-ups to remove."))

    return press(request, clear_ticked, _list(event), gettext("Removed."))
