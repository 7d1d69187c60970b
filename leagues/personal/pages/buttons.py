"""The buttons on "my page"."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from leagues.core.access import events_open_to
from leagues.models import Event, Player, Scorecard
from leagues.personal.pages.guard import PlayerRequest, player_view
from leagues.personal.services import taking_part
from leagues.scorecards.services import calling_off
from leagues.scorecards.services.editing import Change
from leagues.scorecards.services.reports import seats_of
from leagues.sign_up.services import sign_ups
from leagues.web.parameters import whole_number
from leagues.web.submitting import press


def _press(request: PlayerRequest, action: Callable[[], object], done: str) -> HttpResponse:
    return press(request, action, reverse("personal:home", args=[request.club.slug]), done)


@player_view
@require_POST
def answer(request: PlayerRequest, player: Player, event: int, number: int) -> HttpResponse:
    found, coming = get_object_or_404(events_open_to(player), pk=event), "yes" in request.POST
    return _press(
        request, lambda: taking_part.answer(found, player, coming, number), gettext("Saved.")
    )


@player_view
@require_POST
def challenge(request: PlayerRequest, player: Player, event: int) -> HttpResponse:
    found = get_object_or_404(events_open_to(player), pk=event)
    defender = whole_number(request.POST.get("defender"))
    done = gettext("Your challenge is open. Tell your opponent, and agree on a time.")
    return _press(request, lambda: taking_part.challenge(found, player, defender), done)


@player_view
@require_POST
def call_off(request: PlayerRequest, player: Player, scorecard: int) -> HttpResponse:
    own = Scorecard.objects.filter(pk__in=seats_of(player).values("scorecard"))
    found = get_object_or_404(own, pk=scorecard)
    change, done = Change(player, found.version), gettext("The match is called off.")
    return _press(request, lambda: calling_off.call_off(found, change), done)


@player_view
@require_POST
def sign_up(request: PlayerRequest, player: Player, event: int) -> HttpResponse:
    found = get_object_or_404(player.club.events, pk=event, public=True)
    done = gettext("Your sign-up has arrived.")
    return _press(request, lambda: sign_ups.sign_up_member(found, player, player), done)


@player_view
@require_POST
def cancel_sign_up(request: PlayerRequest, player: Player, event: int) -> HttpResponse:
    found, done = (
        get_object_or_404(_on_view(player), pk=event),
        gettext("Your sign-up is cancelled."),
    )
    return _press(request, lambda: taking_part.cancel_sign_up(found, player), done)


def _on_view(player: Player) -> QuerySet[Event]:
    return player.club.events.filter(public=True) | events_open_to(player)
