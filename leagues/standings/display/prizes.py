"""The prize order: the places that are settled, and who is still playing for the others."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from leagues.models import Event
from leagues.rounds.display.draws import Place, by_name
from leagues.standings.services.deciders import undecided_entries
from leagues.standings.services.standings import PublishedStandings


@dataclass(frozen=True)
class PrizeOrder:
    """Each of the `places` is a first rank, a last rank and the rows that share them."""

    playing: list[Place]
    places: list[tuple[int, int, list[dict[str, Any]]]]


def prize_order(event: Event, published: PublishedStandings) -> PrizeOrder:
    playing = set() if published.over else undecided_entries(event)
    placed = (row for row in published.rows if row["entry"] not in playing)
    ranks = [(rank, list(rows)) for rank, rows in groupby(placed, key=lambda row: row["rank"])]
    return PrizeOrder(
        by_name(Place(entry, published.names[entry]) for entry in playing),
        [(rank, rank + len(rows) - 1, rows) for rank, rows in ranks],
    )
