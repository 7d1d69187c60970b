"""What an event offers to those who might sign up, and its sign-ups as staff read them."""

from collections import Counter
from dataclasses import dataclass

from games.messages import Message
from leagues.core.similar_names import similar_names
from leagues.models import Event, Player, SignUp
from leagues.players.services.roster import Roster
from leagues.sign_up.services import places
from leagues.sign_up.services.reviewing import clearable
from leagues.sign_up.services.waiting_list import AND

# A family signs up from one phone. More than this is worth a look.
USUAL_FROM_ONE_ADDRESS = 4


@dataclass(frozen=True)
class Offer:
    closed_because: Message | None
    places_left: int | None
    waiting: int

    @property
    def is_open(self) -> bool:
        return self.closed_because is None


def offer_of(event: Event) -> Offer:
    obstacle = places.obstacle_to_sign_up(event)
    waiting = event.sign_ups.filter(state=SignUp.State.WAITING).count()
    return Offer(obstacle.message if obstacle else None, places.places_left(event), waiting)


@dataclass(frozen=True)
class Line:
    """`sender` numbers the addresses that many sign-ups came from."""

    sign_up: SignUp
    name: str
    position: int | None
    member: Player | None
    newcomers: list[Player]
    sender: int | None
    is_clearable: bool

    @property
    def unmatched_names(self) -> list[str]:
        if self.sign_up.entry_id:
            return [player.name for player in self.newcomers]
        return [] if self.member else self.sign_up.name.split(AND)


def lines_of(event: Event) -> list[Line]:
    rows = event.sign_ups.select_related("player", "entry").prefetch_related("entry__players")
    may_go = set(clearable(event).values_list("pk", flat=True))
    origins = Counter(origin for origin, _ in dict.fromkeys((r.origin, r.digest) for r in rows))
    busy = [origin for origin, n in origins.items() if origin and n > USUAL_FROM_ONE_ADDRESS]
    waiting = [row.pk for row in rows if row.state == SignUp.State.WAITING]
    return [
        Line(
            row,
            row.name or str(row.player),
            waiting.index(row.pk) + 1 if row.state == SignUp.State.WAITING else None,
            row.player if row.player and not row.player.unconfirmed else None,
            [each for each in row.entry.players.all() if each.unconfirmed] if row.entry else [],
            busy.index(row.origin) + 1 if row.origin in busy else None,
            row.pk in may_go,
        )
        for row in rows
    ]


def lookalikes(event: Event, lines: list[Line]) -> dict[int, list[Player]]:
    """By sign-up: the players who have a stranger's name, or nearly."""
    roster = Roster(event.club)
    names = {name for line in lines for name in line.unmatched_names}
    alike = similar_names(names, [player.name for player in roster.players])
    return {
        line.sign_up.pk: list(
            dict.fromkeys(
                player
                for name in line.unmatched_names
                for spelling in (name, *alike.get(name, ()))
                for player in roster.candidates(spelling)
                if player not in line.newcomers
            )
        )
        for line in lines
    }
