"""How a finished match came out, however it was recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import sub
from typing import Any


@dataclass(frozen=True, slots=True)
class Outcome:
    """Everything is by side.

    `places` count from 1 and are shared (1, 1, 3); `None` is a side that took no part.
    `scores` is `None` when the table handed in no totals. A walkover has `absent` sides.
    Only a fixture has scores by walkover, and only a fixture's can end in a half.
    `excess` is the part of `scores` past the target, where a slip counted down cannot show it.
    """

    places: tuple[int | None, ...]
    scores: tuple[int, ...] | None = None
    games: tuple[int, ...] | None = None
    absent: frozenset[int] = frozenset()
    excess: tuple[int, ...] | None = None

    def without_excess(self) -> "Outcome":
        if not (self.scores and self.excess):
            return self
        return replace(self, scores=tuple(map(sub, self.scores, self.excess)), excess=None)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(side for side, place in enumerate(self.places) if place == 1)

    def has_won(self, side: int) -> bool:
        """Alone or with others, but not at a table where all are level."""
        return self.places[side] == 1 and set(self.places) != {1}

    @property
    def is_walkover(self) -> bool:
        return bool(self.absent)


def places_by(merits: Sequence[Any]) -> tuple[int | None, ...]:
    """Places for merits where more is better, and `None` took no part."""
    rivals = [merit for merit in merits if merit is not None]
    return tuple(
        None if merit is None else 1 + sum(rival > merit for rival in rivals) for merit in merits
    )


def walkover(sides: int, absent: frozenset[int]) -> Outcome:
    return Outcome(tuple(None if side in absent else 1 for side in range(sides)), absent=absent)
