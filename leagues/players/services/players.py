"""A club's players."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet, RestrictedError
from django.db.models.deletion import ProtectedError
from django.dispatch import Signal

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name, name_key
from leagues.core.validation import apply_changes, check_model
from leagues.core.versions import outdate
from leagues.models import Club, Entry, EntryPlayer, Event, Player, Substitute
from leagues.players.services.former_names import names_of, remember_names

MOST_CATEGORIES = 20
LONGEST_CATEGORY = 40

# Sent with `events` and `actor` once a player's sign-ups have gone, or passed to another.
sign_ups_changed = Signal()


def namesakes(player: Player) -> QuerySet[Player]:
    same = Player.objects.filter(club=player.club_id, name_key=name_key(player.name))
    return same.exclude(pk=player.pk).exclude(forgotten=True)


def add_player(club: Club, name: str, actor: Actor) -> Player:
    return save_player(Player(club=club, name=name), actor)


def add_newcomers(club: Club, names: Sequence[str], actor: Actor) -> list[Player]:
    """Several at once. Call with the club locked, for different names that nobody in it has."""
    new = [Player(club=club, name=name) for name in names]
    for player in new:
        player.make_keys()
        check_model(player, exclude=("club",))
    if Player.objects.bulk_create(new):
        named = [Ref("player", player.pk) for player in new]
        log.record(club, actor, say("player_added", "%(player)s added", player=named))
    return new


def check_player(player: Player) -> None:
    """A namesake with nothing to tell them apart gets a number: "Anna Berger (2)"."""
    player.make_keys()
    player.distinction = clean_name(player.distinction)
    player.categories = clean_categories(player.categories)
    check_model(player)
    taken = {name_key(other.distinction) for other in namesakes(player)}
    if name_key(player.distinction) in taken:
        if player.distinction:
            message = say("same_distinction", "A namesake is already told apart in this way.")
            raise Refusal(message, "distinction")
        player.distinction = next(str(n) for n in count(2) if str(n) not in taken)


def lock_players(*players: Player) -> None:
    """Inside a transaction: hold off other changes, and read the players afresh."""
    lock_club(players[0].club_id)
    try:
        for player in players:
            player.refresh_from_db()
    except Player.DoesNotExist as error:
        raise Conflict(say("unknown_player", "The club has no such player.")) from error


def save_player(player: Player, actor: Actor, changes: Mapping[str, Any] | None = None) -> Player:
    with transaction.atomic():
        lock_club(player.club_id)  # Or two namesakes could get the same number.
        apply_changes(player, changes)
        stored = Player.objects.filter(pk=player.pk).first() if player.pk else None
        # Also stops a form opened earlier from bringing the name back.
        if stored and stored.forgotten:
            raise Conflict(say("player_forgotten", "A forgotten member cannot be changed."))
        check_player(player)
        is_new = player.pk is None
        player.save()
        if stored:
            remember_names(player, names_of(stored) - names_of(player))
        named = Ref("player", player.pk)
        if is_new:
            log.record(player.club, actor, say("player_added", "%(player)s added", player=named))
        else:
            log.record(
                player.club, actor, say("player_changed", "%(player)s changed", player=named)
            )
            outdate(events_of(player))
    return player


def events_of(player: Player) -> QuerySet[Event]:
    """Those that the player entered, stood in at, or has a team in."""
    entered = EntryPlayer.objects.filter(player=player).values("entry__event")
    stood_in = Substitute.objects.filter(player=player).values("seat__scorecard__event")
    signed = Entry.objects.filter(team__signings__player=player).values("event")
    return Event.objects.filter(Q(pk__in=entered) | Q(pk__in=stood_in) | Q(pk__in=signed))


@contextmanager
def minding_sign_ups(player: Player, actor: Actor) -> Iterator[None]:
    """Inside a transaction, around a change after which waiting lists may have to move."""
    events = list(Event.objects.filter(pk__in=player.sign_ups.values("event")).order_by("pk"))
    yield
    sign_ups_changed.send(Player, events=events, actor=actor)


def delete_player(player: Player, actor: Actor) -> None:
    try:
        with transaction.atomic():
            named = Ref("player", player.pk)
            log.record(
                player.club, actor, say("player_deleted", "%(player)s deleted", player=named)
            )
            outdate(events_of(player))
            with minding_sign_ups(player, actor):
                player.delete()
    except (ProtectedError, RestrictedError) as error:
        message = say(
            "player_has_results",
            "This player is in an event. Hide or forget them instead, which keeps every number.",
        )
        raise Conflict(message) from error


def clean_categories(given: object) -> list[str]:
    if (
        not isinstance(given, list)
        or len(given) > MOST_CATEGORIES
        or not all(isinstance(each, str) and len(each) <= LONGEST_CATEGORY for each in given)
    ):
        message = say(
            "bad_categories",
            "Give at most %(most)s categories of at most %(length)s letters each.",
            most=MOST_CATEGORIES,
            length=LONGEST_CATEGORY,
        )
        raise Refusal(message, "categories")
    return list({name_key(each): clean_name(each) for each in given if clean_name(each)}.values())
