"""What staff do with sign-ups: approve them, say who a stranger is, and clear them away."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from games.errors import Conflict, Refusal
from games.messages import Ref, say, say_count, term
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.start_numbers import delete_entries
from leagues.core.versions import changing
from leagues.events.services.entries import never_drawn
from leagues.models import Entry, EntryPlayer, Event, Player, SignUp
from leagues.players.services.merging import merge_players
from leagues.players.services.players import save_player
from leagues.sign_up.services.newcomers import drop_newcomers
from leagues.sign_up.services.places import most_tickets, playing
from leagues.sign_up.services.sign_ups import already_entered
from leagues.sign_up.services.waiting_list import AND, enter, move_up, settle_members, tickets_of


def approve(sign_up: SignUp, actor: Actor, *, confirm: Confirm = False) -> SignUp:
    """Enter one that is pending, or one from the waiting list out of turn."""
    event = sign_up.event
    with changing(event):
        sign_up = _stored(sign_up)
        if sign_up.state == SignUp.State.ENTERED:
            return sign_up
        taken = playing(event)
        if sign_up.state == SignUp.State.WAITING:
            taken += event.sign_ups.filter(state=SignUp.State.PENDING).count()
        if event.capacity and taken >= event.capacity:
            question = term("Enter them although the event is full?")
            note = say(
                "event_full",
                "Places: %(places)s. Taken: %(taken)s.",
                places=event.capacity,
                taken=taken,
            )
            ask_first(NeedsConfirmation([], question=question, note=note, basis=taken), confirm)
        summary = say("sign_up_approved", "Sign-up %(number)s approved", number=sign_up.pk)
        log.record(event, actor, summary)
        enter(sign_up, actor)
    return sign_up


def approve_all(event: Event, actor: Actor, only: Collection[int] | None = None) -> list[SignUp]:
    """Those that are pending, all or none. It stops short of overfilling the event."""
    with changing(event):
        pending = event.sign_ups.filter(state=SignUp.State.PENDING)
        chosen = list(pending if only is None else pending.filter(pk__in=only))
        if chosen and event.capacity and playing(event) + len(chosen) > event.capacity:
            message = say("too_few_places", "Not all of them fit. Approve them one by one.")
            raise Conflict(message)
        return [approve(sign_up, actor) for sign_up in chosen]


def unconfirmed_players(sign_up: SignUp) -> list[Player]:
    """Those whom its entry made, while staff have not said who they are."""
    members = EntryPlayer.objects.filter(entry=sign_up.entry_id or 0, player__unconfirmed=True)
    return [each.player for each in members.select_related("player")]


def match(
    sign_up: SignUp, member: Player | None, actor: Actor, *, newcomer: int | None = None
) -> SignUp:
    """Say which `member` a stranger is, or with `None` that they are new to the club.

    Once entered, the stranger's player is merged into the member. Of a pair, name the `newcomer`.
    """
    event = sign_up.event
    if member and (member.club_id != event.club_id or member.forgotten):
        raise Refusal(say("unknown_player", "The club has no such player."), "player")
    with transaction.atomic():
        lock_club(event.club_id)  # Before the event, as merging does.
        with changing(event):
            sign_up = _stored(sign_up)
            entered = next((each for each in tickets_of(sign_up) if each.entry), None)
            if entered:
                person = _settle(_newcomer(entered, newcomer), member, actor)
                settle_members(event, actor)
            else:
                person = _match_before_entry(sign_up, member)
            summary = say(
                "sign_up_matched",
                "Sign-up %(number)s is %(player)s",
                number=sign_up.pk,
                player=Ref("player", person.pk),
            )
            log.record(event, actor, summary)
            return _stored(sign_up)


def _newcomer(sign_up: SignUp, wanted: int | None) -> Player:
    found = [each for each in unconfirmed_players(sign_up) if wanted in (None, each.pk)]
    if not found:
        raise Conflict(say("already_matched", "It is already settled who this is."))
    if len(found) > 1:
        raise Refusal(say("which_partner", "Say which of the partners is meant."), "newcomer")
    return found[0]


def _settle(newcomer: Player, member: Player | None, actor: Actor) -> Player:
    if member:
        return merge_players(member, newcomer, actor)
    return save_player(newcomer, actor, {"unconfirmed": False})


def _match_before_entry(sign_up: SignUp, member: Player | None) -> Player:
    event, tickets = sign_up.event, [each.pk for each in tickets_of(sign_up)]
    if not sign_up.name:
        raise Conflict(say("already_matched", "It is already settled who this is."))
    if member is None or AND in sign_up.name:
        message = say(
            "enter_first", "Until they are entered, only one person can be matched to a member."
        )
        raise Conflict(message, "player")
    asked = event.sign_ups.filter(player=member, entry=None).exclude(pk__in=tickets).count()
    if event.entries.filter(players=member).count() + asked + len(tickets) > most_tickets(event):
        raise already_entered(member)
    event.sign_ups.filter(pk__in=tickets).update(player=member)
    return member


def clearable(event: Event) -> QuerySet[SignUp]:
    """Strangers' sign-ups that staff have not matched, checked in, marked as paid or drawn."""
    members = EntryPlayer.objects.filter(entry__event=event, player__unconfirmed=False)
    untouched = never_drawn(event).filter(paid=False, checked_in=False)
    untouched = untouched.exclude(pk__in=members.values("entry"))
    strangers = event.sign_ups.exclude(name="").exclude(player__unconfirmed=False)
    return strangers.filter(Q(entry=None) | Q(entry__in=untouched))


def clear_away(
    event: Event, actor: Actor, only: Collection[int] | None = None, *, confirm: Confirm = True
) -> int:
    """Remove all that are `clearable`, or `only` some, with their entries and new players."""
    with changing(event):
        ids = list(clearable(event).values_list("pk", flat=True))
        ids = ids if only is None else sorted(set(ids) & set(only))
        if not ids:
            return 0
        question = say_count(
            "clear_sign_ups", "Remove %(count)s sign-up?", "Remove %(count)s sign-ups?", len(ids)
        )
        note = term("Their entries go too, and so do the players that only they brought in.")
        ask_first(NeedsConfirmation([], question=question, note=note, basis=ids), confirm)
        going = Entry.objects.filter(sign_up__in=ids)
        players = list(EntryPlayer.objects.filter(entry__in=going).values_list("player", flat=True))
        delete_entries(going)
        event.sign_ups.filter(pk__in=ids).delete()
        drop_newcomers(event, players)
        summary = say_count(
            "sign_ups_cleared", "%(count)s sign-up removed", "%(count)s sign-ups removed", len(ids)
        )
        log.record(event, actor, summary)
        move_up(event, actor)
    return len(ids)


def _stored(sign_up: SignUp) -> SignUp:
    if stored := sign_up.event.sign_ups.filter(pk=sign_up.pk).first():
        return stored
    raise Conflict(say("sign_up_gone", "This sign-up has been cancelled."))
