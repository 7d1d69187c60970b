"""The players that strangers' sign-ups make. A typed name never finds an existing member."""

from collections.abc import Iterable
from itertools import chain, count
from string import ascii_uppercase

from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.audience import Audience
from leagues.core.names import name_key
from leagues.models import Club, Event, Player, Substitute
from leagues.players.services.players import namesakes


def add_newcomer(club: Club, name: str, actor: Actor) -> Player:
    """The club is not locked: callers hold their event, and others lock the club first."""
    player = Player(club=club, name=name, unconfirmed=True)
    player.distinction = _distinction(player)
    player.save()
    named = Ref("player", player.pk)
    log.record(club, actor, say("player_added", "%(player)s added", player=named))
    return player


def _distinction(player: Player) -> str:
    """A member's "(2)" would tell a stranger that the club has someone hidden of that name.

    So only a namesake whom the public can see counts, and strangers get letters of their own.
    """
    same = namesakes(player)
    if not Audience(player.club, public=True).players().filter(pk__in=same, hidden=False).exists():
        return ""
    taken = {name_key(other.distinction) for other in same}
    marks = chain(ascii_uppercase[1:], (f"Z{number}" for number in count(2)))
    return next(mark for mark in marks if name_key(mark) not in taken)


def drop_newcomers(event: Event, players: Iterable[int]) -> None:
    """Delete those of the players whom a sign-up made, and whom nothing else knows of."""
    unused = Player.objects.filter(
        pk__in=list(players),
        unconfirmed=True,
        forgotten=False,
        entries=None,
        signings=None,
        links=None,
    )
    stood_in = Substitute.objects.filter(player__club=event.club_id).values("player")
    unused = unused.exclude(pk__in=stood_in)
    event.sign_ups.filter(player__in=unused).exclude(name="").update(player=None)
    unused.filter(sign_ups=None).delete()
