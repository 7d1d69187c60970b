"""Who plays for each entry: its members, a team's squad, and whoever has stood in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from leagues.core.naming import PLAYER_FIELDS
from leagues.models import EntryPlayer, Event, Signing, Substitute
from leagues.models.clubs import player_label


@dataclass(frozen=True, slots=True)
class Person:
    """`is_named` is false where `name` only stands for a hidden or forgotten one."""

    player: int
    name: str
    is_named: bool
    is_substitute: bool


def entry_people(event: Event, *, public: bool) -> dict[int, list[Person]]:
    """By entry id, members first."""
    stood_in = Substitute.objects.filter(seat__scorecard__event=event).order_by("pk")
    members: QuerySet[Any] = EntryPlayer.objects.filter(entry__event=event)
    to_entry = "entry"
    if event.fixture:
        members = Signing.objects.filter(team__entries__event=event, left=None)
        to_entry = "team__entries"
    columns = [f"player__{name}" for name in PLAYER_FIELDS]
    found: dict[int, dict[int, Person]] = defaultdict(dict)
    for rows, is_substitute in (
        (members.values_list(to_entry, *columns), False),
        (stood_in.values_list("seat__entry", *columns), True),
    ):
        for entry, player, name, distinction, hidden, forgotten in rows:
            if player not in found[entry]:
                label = player_label(player, name, distinction, hidden, forgotten, public=public)
                is_named = not (forgotten or (public and hidden))
                found[entry][player] = Person(player, label, is_named, is_substitute)
    return {entry: list(people.values()) for entry, people in found.items()}


def ways_to_call(name: str, people: Iterable[Person]) -> list[str]:
    """What finds an entry: its name with one person's, so that two people's words do not mix."""
    return [name, *(f"{name} {person.name}" for person in people if person.is_named)]
