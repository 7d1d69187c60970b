"""A team event's published averages."""

from dataclasses import dataclass
from typing import Any

from leagues.core.audience import Audience
from leagues.core.naming import entry_names
from leagues.models import Event, Snapshot


@dataclass(frozen=True)
class PublishedAverages:
    """Best first, and those who qualify before the rest.

    A row has `player`, `name`, `entry`, `team`, `fixtures`, `played`, `won`, `drawn`, `share` and
    `qualified`. The team is the one that the player last played for.
    """

    stale: bool
    rows: list[dict[str, Any]]


def published_averages(event: Event, *, public: bool) -> PublishedAverages:
    snapshot = Snapshot.objects.filter(event=event).values_list("version", "data__averages")
    version, rows = snapshot.first() or (0, None)
    teams = entry_names(event, public=public)
    named = Audience(event.club, public=public).named(rows or [])
    return PublishedAverages(
        version < event.version, [row | {"team": teams.get(row["entry"], "")} for row in named]
    )
