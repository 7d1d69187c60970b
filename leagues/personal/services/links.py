"""Personal links: shown once, and stored as digests.

A player may have several, so that printing one does not sign out a phone that has another.
"""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Ref, say, term
from leagues.accounts.services.tokens import digest
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first
from leagues.models import PersonalLink, Player
from leagues.players.services.players import lock_players

PREFIX = "kbp_"  # Tells it from a staff member's API token.
MOST_AT_ONCE = 300
MOST_FOR_A_PLAYER = 5


def issue(players: Sequence[Player], actor: Actor) -> list[str]:
    """A new secret for each. Beyond a player's limit, the link least recently used goes."""
    _check_choice(players)
    made = [PREFIX + secrets.token_hex(16) for _ in players]
    with transaction.atomic():
        lock_players(*players)
        for player, secret in zip(players, made, strict=True):
            if player.forgotten or not player.active:
                message = say(
                    "former_member",
                    "%(player)s is a former member, and can have no personal link.",
                    player=Ref("player", player.pk),
                )
                raise Conflict(message)
            by_use = player.links.order_by(F("last_used_on").desc(nulls_last=True), "-pk")
            for link in by_use[MOST_FOR_A_PLAYER - 1 :]:
                link.delete()
            player.links.create(digest=digest(secret))
        named = [Ref("player", player.pk) for player in players]
        summary = say("personal_link_made", "Personal link made for %(players)s", players=named)
        log.record(players[0].club, actor, summary)
    return made


def revoke(players: Sequence[Player], actor: Actor, *, confirm: Confirm = True) -> None:
    """All their links, which signs out every phone that opened one."""
    _check_choice(players)
    with transaction.atomic():
        held = PersonalLink.objects.filter(player__in=players)
        holders = set(held.values_list("player", flat=True))
        if not (named := [Ref("player", each.pk) for each in players if each.pk in holders]):
            return
        asking = NeedsConfirmation(
            [Voided("player", int(each.key), each) for each in named],
            question=term("Revoke the personal links of these players?"),
            note=term("Their phones are signed out, and each needs a new link."),
        )
        ask_first(asking, confirm)
        held.delete()
        summary = say("personal_link_revoked", "Links of %(players)s revoked", players=named)
        log.record(players[0].club, actor, summary)


def authenticate(secret: str, *, note_use: bool = True) -> Player | None:
    """The member whose link this is. A consistent read cannot `note_use`."""
    if not secret.startswith(PREFIX):
        return None
    links = PersonalLink.objects.filter(digest=digest(secret), player__active=True)
    link = links.select_related("player__club").first()
    if link is None:
        return None
    today = timezone.now().date()
    if note_use and link.last_used_on != today:  # By the day, so that reading rarely writes.
        PersonalLink.objects.filter(pk=link.pk).update(last_used_on=today)
    return link.player


def _check_choice(players: Sequence[Player]) -> None:
    if not 0 < len(players) <= MOST_AT_ONCE:
        message = say("choose_players", "Tick between 1 and %(most)s players.", most=MOST_AT_ONCE)
        raise Refusal(message, "players")
