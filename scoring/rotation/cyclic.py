"""Search for one base round whose shifts never bring two players together twice.

Players stand in rings that all turn one step each round; a few may stand still. A pair's *gap*
is what turning preserves, so the shifts are repeat-free when no gap occurs twice in the base
round. Asking the base round to look the same after the rings trade places leaves only a part
of it to find, which reaches designs that are otherwise too rare.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import gcd
from random import Random

from scoring.rotation.seating import Design

MOST_PLAYERS = 130
FIRST_ATTEMPT = 4_000


@dataclass(frozen=True)
class Symmetry:
    """Rings trade places in cycles of `order`, with positions multiplied by `multiplier`."""

    players: int
    period: int
    order: int
    multiplier: int

    @property
    def moving(self) -> int:
        return self.players - self.players % self.period

    def shift(self, player: int, steps: int) -> int:
        if player >= self.moving:
            return player
        return player - player % self.period + (player + steps) % self.period

    def trade(self, player: int) -> int:
        if player >= self.moving:
            return self.moving + self._next(player - self.moving)
        ring, position = divmod(player, self.period)
        return self._next(ring) * self.period + position * self.multiplier % self.period

    def _next(self, index: int) -> int:
        return index - index % self.order + (index + 1) % self.order

    def images(self, players: list[int]) -> list[list[int]]:
        images = [players]
        for _ in range(self.order - 1):
            images.append([self.trade(player) for player in images[-1]])
        return images


def symmetries(players: int, size: int, rounds: int) -> Iterator[Symmetry]:
    for period in range(max(rounds, 2), (players - 1) // (size - 1) + 1):
        rings, still = divmod(players, period)
        if still >= size or still > players // size:
            continue
        common = gcd(rings, still, players // size)
        for order in range(common, 0, -1):
            if common % order == 0:
                for multiplier in range(1, period):
                    if pow(multiplier, order, period) == 1:
                        yield Symmetry(players, period, order, multiplier)


class BaseRoundSearch:
    """Depth first, with gaps and players as bits. Those the symmetry exchanges share a bit."""

    def __init__(self, symmetry: Symmetry, size: int) -> None:
        self.symmetry = symmetry
        self.size = size
        everyone = range(symmetry.players)
        self.bits = [1 << min(symmetry.images([player]))[0] for player in everyone]
        self.gaps = [[0] * symmetry.players for _ in everyone]
        self.steps_left = 0
        seen: set[tuple[int, ...]] = set()
        next_bit = 1 << symmetry.players
        for pair in combinations(everyone, 2):
            if pair in seen:
                continue
            orbit = {
                tuple(sorted(symmetry.shift(player, steps) for player in image))
                for image in symmetry.images(list(pair))
                for steps in range(symmetry.period)
            }
            seen |= orbit
            # A pair that comes round early would meet twice, so it gets no bit and never meets.
            if len(orbit) == symmetry.period * symmetry.order:
                for a, b in orbit:
                    self.gaps[a][b] = self.gaps[b][a] = next_bit
                next_bit <<= 1
        needed = symmetry.players * (size - 1) // 2 // symmetry.order
        self.hopeless = next_bit.bit_length() - 1 - symmetry.players < needed

    def attempt(self, steps: int, random: Random) -> Design | None:
        self.steps_left = steps
        moving = self.symmetry.moving
        order = [*range(moving, self.symmetry.players), *random.sample(range(moving), moving)]
        found = self._fill(order, 0)
        if found is None:
            self.hopeless = self.steps_left > 0
            return None
        base = [image for table in found for image in self.symmetry.images(table)]
        return [
            [[self.symmetry.shift(player, turn) for player in table] for table in base]
            for turn in range(self.symmetry.period)
        ]

    def _fill(self, waiting: list[int], used: int) -> list[list[int]] | None:
        waiting = [player for player in waiting if not self.bits[player] & used]
        if not waiting:
            return []
        first, *others = waiting
        candidates = [(player, self.bits[player]) for player in others]
        for table, now_used in self._tables([first], candidates, used | self.bits[first]):
            rest = self._fill(others, now_used)
            if rest is not None:
                return [table, *rest]
        return None

    def _tables(
        self, table: list[int], candidates: list[tuple[int, int]], used: int
    ) -> Iterator[tuple[list[int], int]]:
        """Ways to complete `table`. Each candidate carries the bits that seating them takes."""
        self.steps_left -= len(candidates) + 4
        gaps = self.gaps[table[-1]]
        fitting = [
            (player, takes | gap)
            for player, takes in candidates
            if (gap := gaps[player]) and not (gap | takes) & used and not gap & takes
        ]
        empty = self.size - len(table)
        for index in range(len(fitting) - empty + 1):
            if self.steps_left <= 0:
                return
            player, takes = fitting[index]
            if empty == 1:
                yield [*table, player], used | takes
            else:
                yield from self._tables([*table, player], fitting[index + 1 :], used | takes)


def search(players: int, size: int, rounds: int, steps: int) -> Design | None:
    """Tries every symmetry in turn, for longer each time. More steps only go on further."""
    if players > MOST_PLAYERS or players < size * size:
        return None
    random = Random(0)
    searches: dict[Symmetry, BaseRoundSearch] = {}
    hopeful = list(symmetries(players, size, rounds))
    allowance = FIRST_ATTEMPT
    while hopeful:
        for symmetry in hopeful:
            if steps < allowance:
                return None
            if symmetry not in searches:
                searches[symmetry] = BaseRoundSearch(symmetry, size)
                steps -= 6 * players * players
            if not searches[symmetry].hopeless:
                if design := searches[symmetry].attempt(allowance, random):
                    return design[:rounds]
                steps -= allowance
        hopeful = [symmetry for symmetry in hopeful if not searches[symmetry].hopeless]
        allowance += allowance // 4
    return None
