"""Standings as JSON, for the API and the command alike."""

from typing import Any

from leagues.core.wording import Translated
from leagues.standings.services.standings import PublishedStandings


def describe_standings(published: PublishedStandings) -> dict[str, Any]:
    words = Translated(entries=published.names)
    return {
        "stale": published.stale,
        "ranking": published.ranking,
        "rows": [
            row | {"separated_by": row["separated_by"] and words(row["separated_by"])}
            for row in published.rows
        ],
        "notes": list(map(words, published.notes)),
        "live": published.live,
    }
