"""The canonical round robin, with home and away as de Werra (1981) assigns them.

Each place on the grid alternates home and away but for one break in a cycle, and has an opposite:
a place that is at home exactly when it is away. The return cycle mirrors the first.

The cycle is turned so that breaks fall before rounds 2, 3, 5, 7 and so on, counted from 0. From
six places up none is then next to the turn, where it would make three in a row. And a smaller
grid's patterns are the beginnings of a larger one's, so divisions of different sizes fit together
if they begin each cycle in the same week.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

# Home and away.
Match = tuple[int, int]


@dataclass(frozen=True)
class Grid:
    """Places 0 and 1 are opposites, as are 2 and 3, and so on.

    With an odd number of teams place 0 or 1 stays empty, and whoever meets it has a free week.
    That falls on their break, so they alternate all through the cycle.
    """

    size: int
    cycles: int
    # From the start of one cycle to that of the next. Those beyond its rounds are a pause.
    cycle_weeks: int

    @property
    def weeks(self) -> list[int]:
        """The week of each round, from 0."""
        rounds = range(self.size - 1)
        return [cycle * self.cycle_weeks + each for cycle in range(self.cycles) for each in rounds]

    def rounds(self, empty: int | None = None) -> list[list[Match]]:
        first: Sequence[Sequence[Match]] = _first_cycle(self.size)
        if empty == 1:
            # The same patterns, with the parts of each two opposites exchanged.
            first = [[(away ^ 1, home ^ 1) for home, away in matches] for matches in first]
        return [
            [(away, home) if cycle % 2 else (home, away) for home, away in matches]
            for cycle in range(self.cycles)
            for matches in first
        ]

    def home_weeks(self) -> list[int]:
        """For each place, a bit for each week in which it is at home."""
        homes = [0] * self.size
        for week, matches in zip(self.weeks, self.rounds(), strict=True):
            for home, _ in matches:
                homes[home] |= 1 << week
        return homes


@cache
def _first_cycle(size: int) -> tuple[tuple[Match, ...], ...]:
    ring = hub = size - 1
    rounds = []
    for turn in range(ring):
        matches = [(hub, turn) if turn % 2 else (turn, hub)]
        for step in range(1, size // 2):
            ahead, behind = (turn + step) % ring, (turn - step) % ring
            matches.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(matches)
    rounds = rounds[-3:] + rounds[:-3]
    # Around the ring each odd position is opposite the next, and the hub is opposite the first.
    place = {hub: 0} | {position: position + 1 for position in range(ring)}
    return tuple(tuple((place[home], place[away]) for home, away in each) for each in rounds)
