"""Running a service for a button or a form, and showing what came of it."""

from collections.abc import Callable, Sequence

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.errors import Refusal
from leagues.core.naming import event_wording
from leagues.models import Event
from leagues.rounds.services.consequences import NeedsConfirmation
from leagues.web.staff_pages import show_refusal


def is_confirmed(request: HttpRequest) -> bool:
    return "confirm" in request.POST


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def attempt(
    request: HttpRequest,
    event: Event,
    action: Callable[[], object],
    back: str,
    done: str = "",
    *,
    then: str = "",
) -> HttpResponse:
    """Go `back` with the refusal, or on to `then` (or back) with `done`."""
    try:
        action()
    except NeedsConfirmation as needed:
        return _consequences(request, event, needed, back)
    except Refusal as refusal:
        messages.error(request, event_wording(event)(refusal.message))
        return redirect(back)
    if done:
        messages.success(request, done)
    return redirect(then or back)


def submit(
    request: HttpRequest,
    event: Event,
    forms: Sequence[BaseForm],
    action: Callable[[], object],
    then: str,
    done: str,
) -> HttpResponse | None:
    """`None` when the page is to be shown, with any fault beside its field."""
    if request.method != "POST" or not all_valid(forms):
        return None
    try:
        action()
    except NeedsConfirmation as needed:
        return _consequences(request, event, needed, then)
    except Refusal as refusal:
        show_refusal(form_for(refusal, forms), refusal, event_wording(event))
        return None
    messages.success(request, done)
    return redirect(then)


def all_valid(forms: Sequence[BaseForm]) -> bool:
    """A form that was not on the page keeps its defaults."""
    return not [form for form in forms if form.is_bound and form.errors]


def form_for(refusal: Refusal, forms: Sequence[BaseForm]) -> BaseForm:
    return next((f for f in forms if f.is_bound and refusal.field in f.fields), forms[0])


def ask(
    request: HttpRequest,
    event: Event,
    question: str,
    lines: Sequence[str],
    back: str,
    note: str = "",
) -> HttpResponse:
    """A page that sends the same request again, confirmed."""
    again = [
        (name, value)
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken"
        for value in values
    ]
    context = {"question": question, "note": note, "lines": lines, "again": again, "back": back}
    return render(request, "web/staff/confirm.html", {"event": event, **context})


def _consequences(
    request: HttpRequest, event: Event, needed: NeedsConfirmation, back: str
) -> HttpResponse:
    event.refresh_from_db()
    wording = event_wording(event)
    lines = [wording(each.description) for each in needed.voided]
    note = gettext(
        "Nothing has changed yet. Voided matches keep their history but no longer count."
    )
    return ask(request, event, gettext("Void these matches?"), lines, back, note)
