"""The prize order: the places that are settled, who plays for the others, and what they win."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from leagues.models import Event
from leagues.rounds.display.draws import Place, by_name
from leagues.standings.services.deciders import undecided_entries
from leagues.standings.services.standings import PublishedStandings
from leagues.takings.services.awards import awards_by_category
from scoring.money.prizes import Award


@dataclass(frozen=True)
class Winner:
    entry: int
    name: str
    cents: int


@dataclass(frozen=True)
class PrizeLine:
    award: Award
    winners: list[Winner]

    @property
    def places(self) -> str:
        first, last = self.award.first, self.award.last
        return f"{first}–{last}" if last > first else str(first)

    @property
    def things_each(self) -> list[str]:
        """What every winner gets. Nothing, while they would have to share a thing."""
        things = self.award.things
        if self.award.needs_decider:
            return []
        level = len(self.winners) or 1
        return [thing for thing, count in Counter(things).items() for _ in range(count // level)]


@dataclass(frozen=True)
class PrizeList:
    """`category` is empty for the whole event's."""

    category: str
    lines: list[PrizeLine]


@dataclass(frozen=True)
class PrizeOrder:
    """Each of the `places` is a first rank, a last rank and the rows that share them."""

    playing: list[Place]
    places: list[tuple[int, int, list[dict[str, Any]]]]
    prize_lists: list[PrizeList] = field(default_factory=list)


def prize_order(event: Event, published: PublishedStandings) -> PrizeOrder:
    playing = set() if published.over else undecided_entries(event)
    placed = (row for row in published.rows if row["entry"] not in playing)
    ranks = [(rank, list(rows)) for rank, rows in groupby(placed, key=lambda row: row["rank"])]
    return PrizeOrder(
        by_name(Place(entry, published.names[entry]) for entry in playing),
        [(rank, rank + len(rows) - 1, rows) for rank, rows in ranks],
        [
            PrizeList(category, [_line(each, published.names) for each in awards])
            for category, awards in awards_by_category(event, published.rows, playing).items()
        ],
    )


def _line(award: Award, names: dict[int, str]) -> PrizeLine:
    return PrizeLine(award, [Winner(entry, names[entry], cents) for entry, cents in award.winners])
