"""Which of a club's events and players a reader may see, and under what names.

Figures that drew on an event since made private are withheld from the public at once, without
waiting for the replay that leaves it out.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from leagues.core.names import common_sort_key
from leagues.core.naming import PLAYER_FIELDS
from leagues.models import Club, EntryPlayer, Event, Player, Signing, Substitute
from leagues.models.clubs import player_label
from leagues.models.versioned import OUTDATED

Row = dict[str, Any]


class Audience:
    """The public, or the club's staff."""

    def __init__(self, club: Club, *, public: bool) -> None:
        self.club = club
        self.public = public

    @cached_property
    def events(self) -> dict[int, Event]:
        events = self.club.events.only("club", "name", "slug", "date", "public")
        return (events.filter(public=True) if self.public else events).in_bulk()

    @cached_property
    def names(self) -> dict[int, str]:
        rows = self.club.players.values_list(*PLAYER_FIELDS)
        return {row[0]: player_label(*row, public=self.public) for row in rows}

    def name(self, player: int) -> str:
        return self.names.get(player) or player_label(player, "", "", True, True, public=True)

    def players(self) -> QuerySet[Player]:
        """The public knows only of those who appear in a public event."""
        if not self.public:
            return self.club.players.all()
        entered = EntryPlayer.objects.filter(
            entry__event__club=self.club, entry__event__public=True
        )
        stood_in = Substitute.objects.filter(
            seat__scorecard__event__club=self.club, seat__scorecard__event__public=True
        )
        signed = Signing.objects.filter(
            team__club=self.club, team__entries__event__public=True, left=None
        )
        return self.club.players.filter(
            Q(pk__in=entered.values("player"))
            | Q(pk__in=stood_in.values("player"))
            | Q(pk__in=signed.values("player"))
        )

    @cached_property
    def awaits_events(self) -> bool:
        """A change reaches seasons and ratings by way of its event's standings."""
        waiting = self.club.events.filter(OUTDATED).values_list("pk", flat=True)
        return any(event in self.events for event in waiting)

    def sees(self, events: Iterable[int]) -> bool:
        return self.events.keys() >= set(events)

    def named(self, rows: Iterable[Row]) -> list[Row]:
        return [row | {"name": self.name(row["player"])} for row in rows]


def by_name(row: Row) -> str:
    """Between equals in a ranking, which reads the same in every language."""
    return common_sort_key(row["name"])
