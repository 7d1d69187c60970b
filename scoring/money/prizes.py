"""Who gets which prize, when entries may be level."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.money.cents import split


@dataclass(frozen=True)
class Stake:
    """One prize for one place: money, a thing, or both."""

    place: int
    cents: int = 0
    thing: str = ""


@dataclass(frozen=True)
class Award:
    """The prizes of the places `first` to `last`, pooled among those who are level there.

    `winners` are entries with their cents. There are none while a place is open, and none
    where the field is too small to reach it.
    """

    first: int
    last: int
    cents: int
    things: tuple[str, ...]
    winners: tuple[tuple[int, int], ...] = ()

    @property
    def needs_decider(self) -> bool:
        """Things cannot be split, unless there is the same for everyone."""
        level = len(self.winners)
        return level > 1 and any(self.things.count(thing) % level for thing in self.things)


def award(
    stakes: Sequence[Stake], settled: Sequence[Sequence[int]], playing: int = 0
) -> list[Award]:
    """`settled` are the groups of level entries, best first, behind those still `playing`."""
    groups: dict[int, tuple[int, Sequence[int]]] = {}
    first = playing + 1
    for level in settled:
        groups |= dict.fromkeys(range(first, first + len(level)), (first, level))
        first += len(level)
    pooled: dict[int, list[Stake]] = {}
    for stake in sorted(stakes, key=lambda stake: stake.place):
        pooled.setdefault(groups.get(stake.place, (stake.place,))[0], []).append(stake)
    awards = []
    for first, pool in pooled.items():
        _, level = groups.get(first, (first, ()))
        cents = sum(stake.cents for stake in pool)
        things = tuple(stake.thing for stake in pool if stake.thing)
        winners = tuple(zip(level, split(cents, len(level)), strict=True)) if level else ()
        awards.append(Award(first, first + max(len(level), 1) - 1, cents, things, winners))
    return awards
