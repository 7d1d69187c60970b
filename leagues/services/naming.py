"""What entries are called. Public readers never get a hidden name."""

from collections import defaultdict
from collections.abc import Iterable

from leagues.models import EntryPlayer, Event
from leagues.models.clubs import player_label
from leagues.wording import Translated

PLAYER_FIELDS = ("id", "name", "distinction", "hidden", "forgotten")


def entry_names(event: Event, *, public: bool, only: Iterable[int] | None = None) -> dict[int, str]:
    """Names by entry id, in one query. Tickets after a person's first are numbered."""
    members = EntryPlayer.objects.filter(entry__event=event)
    if only is not None:
        members = members.filter(entry__in=list(only))
    columns = [f"player__{name}" for name in PLAYER_FIELDS]
    labels: dict[int, list[str]] = defaultdict(list)
    own: dict[int, tuple[str, int]] = {}
    for entry, team_name, ticket, *person in members.values_list(
        "entry", "entry__team_name", "entry__ticket", *columns
    ):
        labels[entry].append(player_label(*person, public=public))
        own[entry] = (team_name, ticket)
    names = {}
    for entry, (team_name, ticket) in own.items():
        name = team_name or " & ".join(labels[entry])
        names[entry] = f"{name} #{ticket}" if ticket > 1 else name
    return names


def event_wording(event: Event, *, public: bool = False) -> Translated:
    """Words for messages that name this event's entries."""
    return Translated(entries=entry_names(event, public=public))
