"""Who scores together at a table. Usually each entry is a side of its own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import TypeVar

T = TypeVar("T")

# A table as people give it: each side is one entry, or a list of entries.
Lineup = Sequence[int | Sequence[int]]


class Seated:
    """`entries` are listed side after side, and `side_of` has the side of each, from 0.

    Results are by side, so never index or zip them with `entries`: use `sides` or `seats`.
    """

    __slots__ = ()

    entries: tuple[int, ...]
    side_of: tuple[int, ...]

    def __post_init__(self) -> None:
        if not self.side_of:
            object.__setattr__(self, "side_of", _one_each(len(self.entries)))

    @property
    def seats(self) -> Iterator[tuple[int, int]]:
        """Each entry with its side."""
        return zip(self.entries, self.side_of, strict=True)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, by_side(self.entries, self.side_of)))

    @property
    def side_count(self) -> int:
        return self.side_of[-1] + 1 if self.side_of else 0

    @property
    def opponents(self) -> Iterator[tuple[int, int]]:
        """Every two entries on different sides, once."""
        return (pair for sides in combinations(self.sides, 2) for pair in product(*sides))


def sides_in(lineup: Lineup) -> list[tuple[int, ...]]:
    return [(side,) if isinstance(side, int) else tuple(side) for side in lineup]


def seat(lineup: Lineup) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The `entries` and `side_of` of a table."""
    sides = sides_in(lineup)
    return (
        tuple(entry for side in sides for entry in side),
        tuple(index for index, side in enumerate(sides) for _ in side),
    )


def by_side(seats: Iterable[T], side_of: Iterable[int]) -> list[list[T]]:
    """Anything that is listed seat by seat, gathered into sides."""
    sides: list[list[T]] = []
    for each, side in zip(seats, side_of, strict=True):
        if side == len(sides):
            sides.append([])
        sides[side].append(each)
    return sides


@cache
def _one_each(entries: int) -> tuple[int, ...]:
    return tuple(range(entries))
