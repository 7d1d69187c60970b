"""One round's seating, and what can be counted over several."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

# Rounds of tables of players numbered from 0, in which no two players meet twice.
Design = list[list[list[int]]]


@dataclass(frozen=True, slots=True)
class Seating:
    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    @classmethod
    def of(cls, tables: Iterable[Iterable[int]], byes: Iterable[int] = ()) -> "Seating":
        return cls(tuple(map(tuple, tables)), tuple(byes))

    @property
    def seated(self) -> list[int]:
        return [player for table in self.tables for player in table]

    @property
    def players(self) -> list[int]:
        return [*self.seated, *self.byes]

    @property
    def at_larger_tables(self) -> list[int]:
        smallest = min(map(len, self.tables), default=0)
        return [player for table in self.tables if len(table) > smallest for player in table]

    def renamed(self, names: Mapping[int, int]) -> "Seating":
        """Players without a new name are left out."""
        return Seating.of(
            ([names[player] for player in table if player in names] for table in self.tables),
            (names[player] for player in self.byes if player in names),
        )

    def is_like(self, other: "Seating") -> bool:
        """The same people together, whatever their tables and seats."""
        same_tables = set(map(frozenset, self.tables)) == set(map(frozenset, other.tables))
        return same_tables and set(self.byes) == set(other.byes)


def meetings(rounds: Sequence[Seating]) -> Counter[tuple[int, int]]:
    """How often each pair, lower number first, shares a table."""
    return Counter(
        pair for each in rounds for table in each.tables for pair in combinations(sorted(table), 2)
    )
