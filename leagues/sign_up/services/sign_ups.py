"""Signing up and cancelling, for strangers and for members."""

import secrets
from collections.abc import Sequence

from games.errors import Conflict, Refusal
from games.messages import Ref, say, term
from leagues.accounts.services.tokens import digest
from leagues.core import log
from leagues.core.actors import Actor, is_staff, player_of
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.names import clean_name, name_key
from leagues.core.records import event_over
from leagues.core.validation import check_model
from leagues.core.versions import changing
from leagues.events.services import entries
from leagues.events.services.set_up import CLOSE_PARTNERS, PARTNERS
from leagues.models import Event, Player, SignUp
from leagues.scorecards.services.table_links import signature
from leagues.sign_up.services import limits
from leagues.sign_up.services.places import (
    check_entry_size,
    entry_sizes,
    has_ended,
    most_tickets,
    obstacle_to_sign_up,
    places_left,
)
from leagues.sign_up.services.waiting_list import AND, move_up

__all__ = [
    "cancel",
    "cancel_tickets",
    "find_by_link",
    "is_open",
    "needs_partner",
    "obstacle_to_cancelling",
    "places_left",
    "sign_up_member",
    "sign_up_stranger",
]


def is_open(event: Event) -> bool:
    """Also when it is full, since people can then join the waiting list."""
    return obstacle_to_sign_up(event) is None


def needs_partner(event: Event) -> bool:
    return 1 not in entry_sizes(event)


def sign_up_stranger(
    event: Event, name: str, actor: Actor, *, tickets: int = 1, address: str = "", key: str = ""
) -> tuple[str, list[SignUp]]:
    """Gives the secret of the private link, and a sign-up for each ticket.

    The same `key` and name give the same link, so a request that is sent again adds nothing.
    """
    name = AND.join(_people(event, name))
    signed = f"{event.pk}:{event.seed}:{key or secrets.token_hex(16)}:{name_key(name)}"
    secret = signature("sign_up", signed)
    with changing(event):
        made = event.sign_ups.filter(digest=digest(secret))
        if not made.exists():
            if obstacle := obstacle_to_sign_up(event):
                raise obstacle
            _check_request(event, name, tickets)
            origin = "" if is_staff(actor) else limits.origin_of(address)
            if origin:
                limits.check_limits(event, origin, tickets)
            given = {"name": name, "digest": digest(secret), "origin": origin}
            _join(event, [SignUp(event=event, **given) for _ in range(tickets)], actor)
        return secret, list(made)


def sign_up_member(event: Event, player: Player, actor: Actor) -> SignUp:
    """Asked again, it gives the sign-up that the member already has."""
    if player.club_id != event.club_id or player.forgotten:
        raise Refusal(say("unknown_player", "The club has no such player."), "player")
    _check_own(player.pk, actor)
    with changing(event):
        held = event.entries.filter(players=player)
        if held.exists() and not held.filter(withdrawn_in=None).exists():
            message = say("has_withdrawn", "Only the organisers can take a withdrawal back.")
            raise Conflict(message)
        own = event.sign_ups.filter(player=player)
        if not own.exists():
            if obstacle := obstacle_to_sign_up(event):
                raise obstacle
            if held.exists():
                raise already_entered(player)
            if needs_partner(event):
                raise _partner_missing()
            _join(event, [SignUp(event=event, player=player)], actor)
        return own.earliest("pk")


def already_entered(player: Player) -> Conflict:
    named = Ref("player", player.pk)
    message = say("already_entered", "%(player)s is in this event already.", player=named)
    return Conflict(message, "player")


def find_by_link(secret: str) -> list[SignUp]:
    found = SignUp.objects.filter(digest=digest(secret))
    return list(found.select_related("event__club", "entry"))


def cancel(sign_up: SignUp, actor: Actor, *, confirm: Confirm = True) -> None:
    """Its place goes to the next who waits. A paid entry stays as withdrawn, for the refund."""
    event = sign_up.event
    with changing(event):
        stored = event.sign_ups.select_related("entry").filter(pk=sign_up.pk).first()
        if stored is None:
            return
        _check_own(stored.player_id, actor)
        if obstacle := obstacle_to_cancelling(stored):
            raise obstacle
        question = term("Remove this sign-up?")
        note = term("Its place goes to the next in line, and its private link stops working.")
        ask_first(NeedsConfirmation([], question=question, note=note, basis=stored.state), confirm)
        summary = say("sign_up_cancelled", "Sign-up %(number)s cancelled", number=stored.pk)
        log.record(event, actor, summary)
        entry = stored.entry
        stored.delete()
        if entry is None:
            move_up(event, actor)
        elif entry.paid:
            entries.withdraw(entry, actor)
        else:
            entries.remove_entry(entry, actor)


def cancel_tickets(tickets: Sequence[SignUp], actor: Actor) -> None:
    """All or none. The last goes first, so that none moves up into another's place."""
    with changing(tickets[0].event):
        for ticket in reversed(tickets):
            cancel(ticket, actor)


def obstacle_to_cancelling(sign_up: SignUp) -> Conflict | None:
    if sign_up.entry and has_ended(sign_up.event):
        return event_over()
    if sign_up.entry and entries.has_been_drawn(sign_up.entry):
        message = say(
            "too_late_to_cancel", "Play has begun, so only the organisers can withdraw this entry."
        )
        return Conflict(message)
    return None


def _join(event: Event, new: Sequence[SignUp], actor: Actor) -> None:
    """Everyone joins the back of the waiting list, so nobody can overtake."""
    for sign_up in new:
        sign_up.state = SignUp.State.WAITING
        sign_up.save()
        log.record(event, actor, say("signed_up", "Sign-up %(number)s came in", number=sign_up.pk))
    move_up(event, actor)


def _people(event: Event, typed: str) -> list[str]:
    names = PARTNERS.split(clean_name(typed))
    if len(names) == 1 and needs_partner(event):
        return CLOSE_PARTNERS.split(names[0])
    return names


def _check_request(event: Event, name: str, tickets: int) -> None:
    people = name.split(AND)
    if not all(any(letter.isalnum() for letter in each) for each in people):
        raise Refusal(say("name_missing", "Type your name."), "name")
    check_model(SignUp(name=name), exclude=("event", "state"))
    if len(people) == 1 and needs_partner(event):
        raise _partner_missing()
    try:
        check_entry_size(event, len(people))
    except Refusal as refusal:
        raise Refusal(refusal.message, "name") from refusal
    if not 1 <= tickets <= (most := most_tickets(event)):
        message = say("too_many_tickets", "Tickets for one person: at most %(most)s.", most=most)
        raise Refusal(message, "tickets")


def _partner_missing() -> Refusal:
    message = say(
        "partner_missing",
        "Partners sign up together for this event. Write the names as “Anna & Ben”.",
    )
    return Refusal(message, "name")


def _check_own(player: int | None, actor: Actor) -> None:
    if (acting := player_of(actor)) and acting.pk != player:
        raise Conflict(
            say("not_your_sign_up", "You can only sign yourself up, or cancel for yourself.")
        )
