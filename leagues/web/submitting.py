"""Running a service for a button or a form, and showing what came of it."""

from collections.abc import Callable, Sequence

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from games.errors import Refusal
from leagues.core.confirming import NeedsConfirmation
from leagues.core.naming import wording_for
from leagues.core.wording import words


def confirmation(request: HttpRequest) -> str:
    """The fingerprint of the question that was answered, to hand to a service as `confirm`."""
    return request.POST.get("confirm", "")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def press(
    request: HttpRequest,
    action: Callable[[], object],
    back: str,
    done: str = "",
    *,
    then: str = "",
    look_again: str = "",
) -> HttpResponse:
    """A button: go `back` with the refusal, or on to `then` (or back) with `done`.

    Where the page `back` puts the service's question itself, `look_again` sends people to it.
    """
    try:
        action()
    except Refusal as refusal:
        if not isinstance(refusal, NeedsConfirmation):
            return refuse(request, refusal, back)
        if not look_again:
            return _ask(request, refusal, back)
        messages.warning(request, look_again)
        return redirect(back)
    messages.success(request, done)
    return redirect(then or back)


def refuse(request: HttpRequest, refusal: Refusal, back: str) -> HttpResponse:
    messages.error(request, _in_words(request, refusal.message))
    return redirect(back)


def submit(
    request: HttpRequest,
    forms: Sequence[BaseForm],
    action: Callable[[], object],
    then: str = "",
    done: str = "",
) -> HttpResponse | None:
    """A form: `None` when its page is to be shown, with any fault beside its field.

    Without `then`, the action returns the address to go on to.
    """
    # A form that was not on the page is unbound, and keeps its defaults.
    if request.method != "POST" or [form for form in forms if form.errors]:
        return None
    try:
        result = action()
    except Refusal as refusal:
        if event := getattr(request, "event", None):
            event.refresh_from_db()  # Its page must not show values that were refused.
        if isinstance(refusal, NeedsConfirmation):
            return _ask(request, refusal, then or request.path)
        owner = next((f for f in forms if f.is_bound and refusal.field in f.fields), forms[0])
        show_refusal(request, owner, refusal)
        return None
    messages.success(request, done)
    return redirect(then or str(result))


def show_refusal(request: HttpRequest, form: BaseForm, refusal: Refusal) -> None:
    """Beside its field, or above the form if the form has no such field."""
    field = refusal.field if refusal.field in form.fields else None
    form.add_error(field, _in_words(request, refusal.message))


def _in_words(request: HttpRequest, message: object) -> str:
    club = getattr(request, "club", None)
    is_public = hasattr(request, "player")
    return wording_for(message, club.pk, public=is_public)(message) if club else words(message)


def _ask(request: HttpRequest, asking: NeedsConfirmation, back: str) -> HttpResponse:
    """A page that sends the same request again, with the fingerprint of what it showed."""
    lines = [each.description for each in asking.voided]
    context = {
        "event": vars(request)["event"],
        "asking": asking,
        "lines": lines,
        "wording": wording_for([*lines, asking.note], vars(request)["club"].pk),
        "is_overtaken": bool(confirmation(request)),
        "again": [
            (name, value)
            for name, values in request.POST.lists()
            if name not in ("csrfmiddlewaretoken", "confirm")
            for value in values
        ],
        "back": back,
    }
    return render(request, "web/staff/confirm.html", context)
