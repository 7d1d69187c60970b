"""Giving free places to those who wait, in the order in which they signed up."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.errors import Refusal
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.versions import changing
from leagues.events.services import entries
from leagues.models import Event, SignUp
from leagues.players.services.players import sign_ups_changed
from leagues.sign_up.services.newcomers import add_newcomer, drop_newcomers
from leagues.sign_up.services.places import free_places, has_ended, most_tickets, takes_latecomers

# Between the names of partners, as a sign-up stores them.
AND = " & "


def position(sign_up: SignUp) -> int | None:
    """On the waiting list, from 1."""
    if sign_up.state != SignUp.State.WAITING:
        return None
    return sign_up.event.sign_ups.filter(state=sign_up.state, pk__lte=sign_up.pk).count()


def move_up(event: Event, actor: Actor, *, at_the_door: bool = False) -> None:
    """Call with the event locked.

    When the check-in has closed, places are only held, for staff to see who is in the hall.
    """
    waiting = event.sign_ups.filter(state=SignUp.State.WAITING)
    if not waiting.exists() or has_ended(event) or not takes_latecomers(event):
        return
    at_once = event.sign_up == Event.SigningUp.OPEN and not at_the_door
    # One at a time, since entering one can settle another of the same member.
    while free_places(event) and (first := waiting.first()):
        if not (at_once and _could_enter(first, actor)):
            waiting.filter(pk=first.pk).update(state=SignUp.State.PENDING)
            summary = say(
                "sign_up_pending", "Sign-up %(number)s waits for approval", number=first.pk
            )
            log.record(event, actor, summary)


def _could_enter(sign_up: SignUp, actor: Actor) -> bool:
    """One that no longer fits the rules is left to staff, and stops nobody else's change."""
    try:
        enter(sign_up, actor)
    except Refusal:
        return False
    return True


def enter(sign_up: SignUp, actor: Actor) -> None:
    event = sign_up.event
    with changing(event):
        players = _players(sign_up, actor)
        sign_up.state = SignUp.State.ENTERED
        sign_up.save(update_fields=["state"])
        sign_up.entry = entries.add_entry(event, players, actor)
        sign_up.player_id = players[0] if len(players) == 1 else None
        sign_up.save(update_fields=["entry", "player"])


def _players(sign_up: SignUp, actor: Actor) -> list[int]:
    if sign_up.player_id:
        return [sign_up.player_id]
    if other := next((each.entry for each in tickets_of(sign_up) if each.entry), None):
        return list(other.members.values_list("player", flat=True))
    return [add_newcomer(sign_up.event.club, name, actor).pk for name in sign_up.name.split(AND)]


def tickets_of(sign_up: SignUp) -> list[SignUp]:
    """It, and those that came with it under one link."""
    together = {"digest": sign_up.digest} if sign_up.digest else {"pk": sign_up.pk}
    return list(sign_up.event.sign_ups.filter(**together).select_related("entry"))


@receiver(entries.places_freed)
def _fill_places(
    event: Event, actor: Actor, players: Sequence[int] = (), at_the_door: bool = False, **_: Any
) -> None:
    if players:
        drop_newcomers(event, players)
    move_up(event, actor, at_the_door=at_the_door)


@receiver(entries.entries_added)
def settle_members(event: Event, actor: Actor, **_: Any) -> None:
    """A member whom staff have entered meanwhile waits no longer."""
    unentered = event.sign_ups.exclude(state=SignUp.State.ENTERED).exclude(player=None)
    for sign_up in unentered:
        held = event.entries.filter(players=sign_up.player_id)
        if entry := held.filter(sign_up=None, withdrawn_in=None).last():
            unentered.filter(pk=sign_up.pk).update(state=SignUp.State.ENTERED, entry=entry)
        elif held.count() >= most_tickets(event):
            sign_up.delete()
            move_up(event, actor)


@receiver(sign_ups_changed)
def _catch_up(events: Sequence[Event], actor: Actor, **_: Any) -> None:
    for event in events:
        with changing(event):
            settle_members(event, actor)
            move_up(event, actor)
