"""An event's details and points; publishing, finishing, reopening and deleting it."""

from copy import copy
from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext

from leagues.events.pages.fixture_form import FixtureSettingForm
from leagues.events.pages.forms import EventForm, PointsForm
from leagues.events.services import events
from leagues.events.services.rebuys import has_rebuys
from leagues.models import Event
from leagues.rounds.pages.staff import rounds_page
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, posted, press, submit
from scoring.standings import METRICS


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    details = EventForm(posted(request), instance=copy(event))
    points = PointsForm(posted(request), event)
    fixture = event.fixture and FixtureSettingForm(posted(request), event.rules.game, event.fixture)

    def save() -> None:
        changes = details.changes() | ({"points": points.points} if points.changes() else {})
        if fixture and fixture.setting():
            changes["fixture"] = fixture.setting()
        events.update_event(event, request.user, confirm=confirmation(request), **changes)

    forms = [details, points, *([fixture] if fixture else [])]
    if response := submit(request, forms, save, request.path, gettext("Saved.")):
        return response
    stages = [
        (stage, stage.kind, [METRICS[metric].name for metric in stage.ranking])
        for stage in event.stages.all()
    ]
    context = {"event": event, "details": details, "points": points, "stages": stages}
    context |= {"fixture": fixture, "has_rebuys": has_rebuys(event)}
    return render(request, "events/settings.html", context)


@event_button()
def publish(request: StaffRequest, event: Event) -> HttpResponse:
    return press(
        request,
        partial(events.update_event, event, request.user, public=True),
        reverse("desk:event", args=[event.pk]),
        gettext("Everyone can now see the draw and the standings."),
    )


@event_button()
def finish(request: StaffRequest, event: Event) -> HttpResponse:
    action = partial(events.finish_event, event, request.user, confirm=confirmation(request))
    return press(request, action, rounds_page(event))


@event_button()
def reopen(request: StaffRequest, event: Event) -> HttpResponse:
    back, done = rounds_page(event), gettext("The event is open again.")
    return press(request, lambda: events.reopen_event(event, request.user), back, done)


@event_button()
def delete(request: StaffRequest, event: Event) -> HttpResponse:
    return press(
        request,
        partial(events.delete_event, event, request.user, confirm=confirmation(request)),
        reverse("director:settings", args=[event.pk]),
        gettext("The event is deleted."),
        then=reverse("staff:club", args=[event.club.slug]),
    )
