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
    """Depth first, always seating next whoever has the fewest left to sit with.

    A set of players is a number with a bit for each, and a set of pairs is a row of those for each.
    """

    def __init__(self, symmetry: Symmetry, size: int) -> None:
        self.symmetry = symmetry
        self.size = size
        self.players = players = symmetry.players
        # A player and those the symmetry makes of them are seated together.
        self.seated_with = [
            sum(1 << image for (image,) in symmetry.images([player])) for player in range(players)
        ]
        self.same_gap = [[0] * players for _ in range(players)]
        self.possible_pairs = 0
        self.steps_left = 0
        seen: set[tuple[int, ...]] = set()
        for pair in combinations(range(players), 2):
            if pair in seen:
                continue
            orbit = {
                tuple(sorted(symmetry.shift(player, steps) for player in image))
                for image in symmetry.images(list(pair))
                for steps in range(symmetry.period)
            }
            seen |= orbit
            # A pair that comes round early would meet twice, so it never meets.
            if len(orbit) == symmetry.period * symmetry.order:
                pairs = sum(1 << a * players + b | 1 << b * players + a for a, b in orbit)
                self.possible_pairs |= pairs
                for a, b in orbit:
                    self.same_gap[a][b] = self.same_gap[b][a] = pairs
        self.hopeless = self.possible_pairs.bit_count() < players * (size - 1) * symmetry.period

    def attempt(self, steps: int, random: Random) -> Design | None:
        self.steps_left = steps
        moving = self.symmetry.moving
        order = [*range(moving, self.players), *random.sample(range(moving), moving)]
        found = self._fill(order, (1 << self.players) - 1, self.possible_pairs)
        if found is None:
            self.hopeless = self.steps_left > 0
            return None
        base = [image for table in found for image in self.symmetry.images(table)]
        return [
            [[self.symmetry.shift(player, turn) for player in table] for table in base]
            for turn in range(self.symmetry.period)
        ]

    def _fill(self, order: list[int], waiting: int, unmet: int) -> list[list[int]] | None:
        if not waiting:
            return []
        order = [player for player in order if waiting >> player & 1]
        self.steps_left -= len(order) + 4
        fewest, first = self.players, 0
        for player in order:
            choice = (unmet >> player * self.players & waiting).bit_count()
            if choice < self.size - 1:
                return None
            if choice < fewest:
                fewest, first = choice, player
        for table, still_waiting, still_unmet in self._tables([first], order, waiting, unmet):
            rest = self._fill(order, still_waiting, still_unmet)
            if rest is not None:
                return [table, *rest]
        return None

    def _tables(
        self, table: list[int], candidates: list[int], waiting: int, unmet: int
    ) -> Iterator[tuple[list[int], int, int]]:
        """Ways to complete `table`, each with the players and pairs that it leaves."""
        waiting &= ~self.seated_with[table[-1]]
        empty = self.size - len(table)
        if not empty:
            yield table, waiting, unmet
            return
        fitting = waiting
        for player in table:
            fitting &= unmet >> player * self.players
        self.steps_left -= 4
        if fitting.bit_count() < empty:
            return
        self.steps_left -= len(candidates) // 2
        candidates = [player for player in candidates if fitting >> player & 1]
        for index in range(len(candidates) - empty + 1):
            if self.steps_left <= 0:
                return
            player, left = candidates[index], unmet
            for other in table:
                pairs = self.same_gap[player][other]
                if not left & pairs:
                    break
                left ^= pairs
            else:
                yield from self._tables([*table, player], candidates[index + 1 :], waiting, left)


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
