"""Who has met whom, sat out, or sat at a larger table, and the fairest next round given that."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from scoring.rotation.seating import Seating

BARRED = 10**6


class Ledger:
    """Players are numbered from 0. One more number, `players`, stands for an empty seat."""

    def __init__(self, players: int, rounds: Iterable[Seating] = ()) -> None:
        self.players = players
        self.met = np.zeros((players + 1, players + 1), dtype=np.int32)
        self.byes = np.zeros(players, dtype=np.int32)
        self.larger = np.zeros(players, dtype=np.int32)
        self.played = np.zeros(players, dtype=np.int32)
        for seating in rounds:
            self.add(seating)

    def padded(self, seating: Seating) -> np.ndarray:
        width = max(map(len, seating.tables), default=0)
        rows = [table + (self.players,) * (width - len(table)) for table in seating.tables]
        return np.array(rows, dtype=np.intp).reshape(len(rows), width)

    def add(self, seating: Seating) -> None:
        tables = self.padded(seating)
        self.met[tables[:, :, None], tables[:, None, :]] += 1
        np.fill_diagonal(self.met, 0)
        self.met[-1] = self.met[:, -1] = 0
        self.byes[list(seating.byes)] += 1
        self.larger[seating.at_larger_tables] += 1
        self.played[seating.seated] += 1

    def seat(
        self, present: Sequence[int], sizes: Sequence[int], draft: Seating, random: Random
    ) -> Seating:
        """Add a round that shares out byes and larger tables, keeping what it can of `draft`."""
        waiting = random.sample(present, len(present))
        if out := len(present) - sum(sizes):
            planned = set(draft.byes)
            # Among equals, someone who came late or has rested is the last to sit out.
            waiting.sort(key=lambda p: (self.byes[p], -self.played[p], p not in planned))
        byes, waiting = waiting[:out], waiting[out:]
        larger = [size for size in sizes if size > sizes[-1]]
        if larger:
            planned = set(draft.at_larger_tables)
            waiting.sort(key=lambda p: (self.larger[p], p not in planned))
        seating = Seating.of(
            self._fill(waiting[: sum(larger)], larger, draft)
            + self._fill(waiting[sum(larger) :], sizes[len(larger) :], draft),
            byes,
        )
        self.add(seating)
        return seating

    def _fill(self, pool: list[int], sizes: Sequence[int], draft: Seating) -> list[list[int]]:
        members = set(pool)
        kept = [[player for player in table if player in members] for table in draft.tables]
        kept = sorted(kept, key=len, reverse=True) + [[] for _ in sizes]
        tables = [table[:size] for table, size in zip(kept, sizes, strict=False)]
        members -= {player for table in tables for player in table}
        free = np.array([player for player in pool if player in members], dtype=np.intp)
        taken = np.zeros(len(free), dtype=np.int32)
        for table, size in zip(tables, sizes, strict=True):
            if len(table) == size:
                continue
            known = self.met[table].sum(axis=0)[free] + taken
            while len(table) < size:
                best = known.argmin()
                table.append(int(free[best]))
                known += self.met[table[-1]].take(free)
                known[best] = taken[best] = BARRED
        return tables
