"""The sign-up form, and the private page of whoever has used it."""

import re
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from games.errors import Refusal
from leagues.core.access import has_role
from leagues.core.actors import VISITOR
from leagues.core.names import name_key
from leagues.hosting.addresses import client_address, shareable_url
from leagues.models import Event, SignUp
from leagues.sign_up.display import offer_of
from leagues.sign_up.pages.forms import SignUpForm
from leagues.sign_up.services import sign_ups
from leagues.sign_up.services.limits import TooFast
from leagues.sign_up.services.waiting_list import position
from leagues.web.parameters import whole_number
from leagues.web.private_pages import behind_a_link, signed_in_player
from leagues.web.public_pages import as_in_club, render_event
from leagues.web.submitting import posted, press, show_refusal

# The phone's latest links for one event, since few people keep theirs.
COOKIE, MOST_KEPT, KEPT_FOR = "sign_ups", 8, timedelta(days=365)
read_or_post = require_http_methods(["GET", "HEAD", "POST"])


@behind_a_link
@read_or_post
def form(request: HttpRequest, club: str, event: str) -> HttpResponse:
    events = Event.objects.select_related("club")
    found = get_object_or_404(events, club__slug=club, slug=event, public=True)
    with as_in_club(request, found.club):
        asked, wait = SignUpForm(posted(request), found), 0
        earlier = {
            secret: rows[0].name
            for secret in _kept(request)
            if (rows := sign_ups.find_by_link(secret))
        }
        if asked.is_valid():
            # After Back the form has a new key, but the phone knows whom it signed up.
            for secret, name in earlier.items():
                if name_key(name) == name_key(asked.cleaned_data["name"]):
                    messages.info(request, gettext("This name is signed up already."))
                    return redirect("sign_up:own", secret)
            try:
                return _sign_up(request, found, asked)
            except Refusal as refusal:
                show_refusal(request, asked, refusal)
                wait = refusal.seconds if isinstance(refusal, TooFast) else 0
        response = render_event(
            request,
            found,
            "sign_up/form.html",
            form=asked,
            offer=offer_of(found),
            earlier=list(earlier.items()),
            member=signed_in_player(request, found.club_id, note_use=False),
        )
    if wait:
        response.status_code, response["Retry-After"] = 429, wait
    return response


def _sign_up(request: HttpRequest, event: Event, asked: SignUpForm) -> HttpResponse:
    """Staff may take names for others here, so their computer keeps nobody's link."""
    secret, _ = sign_ups.sign_up_stranger(
        event, actor=VISITOR, address=client_address(request), **asked.cleaned_data
    )
    response = redirect("sign_up:own", secret)
    if not has_role(request.user, event.club_id):
        kept = list(dict.fromkeys([*_kept(request), secret]))[-MOST_KEPT:]
        response.set_cookie(
            COOKIE,
            ".".join(kept),
            KEPT_FOR,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


def _kept(request: HttpRequest) -> list[str]:
    return re.findall(r"[A-Za-z0-9_-]+", request.COOKIES.get(COOKIE, ""))[:MOST_KEPT]


@behind_a_link
@read_or_post
def own(request: HttpRequest, secret: str) -> HttpResponse:
    """`?cancel=` asks whether to cancel that ticket, and posting there does it."""
    tickets = sign_ups.find_by_link(secret)
    if not tickets:
        return render(request, "sign_up/gone.html", status=404)
    event = tickets[0].event
    wanted = whole_number(request.GET.get("cancel"))
    going = next((each for each in tickets if each.pk == wanted), None)
    with as_in_club(request, event.club):
        if request.method == "POST" and going:
            return _cancel(request, going)
        context = {
            "event": event,
            "name": tickets[0].name,
            "tickets": [
                (each, position(each), sign_ups.obstacle_to_cancelling(each)) for each in tickets
            ],
            "going": going,
            "link": shareable_url(request, request.path),
        }
        return render(request, "sign_up/own.html", context)


def _cancel(request: HttpRequest, going: SignUp) -> HttpResponse:
    event = going.event
    is_last = event.sign_ups.filter(digest=going.digest).count() == 1
    then = reverse("sign_up:form", args=[event.club.slug, event.slug])
    return press(
        request,
        lambda: sign_ups.cancel(going, VISITOR),
        request.path,
        gettext("Cancelled. Thank you for letting us know."),
        then=then if is_last and event.public else "",
    )
