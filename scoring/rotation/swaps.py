"""Local search: swap two players within a round, for as long as that promises fewer repeats.

A pair's second meeting costs 1, its third 3 and its fourth 6, which spreads repeats thinly.
"""

from collections.abc import Sequence
from math import comb
from random import Random

import numpy as np

from scoring.rotation.ledger import BARRED, Ledger
from scoring.rotation.seating import Seating

# How many players with a repeat are tried against everyone else in one step.
MOST_TRIED = 12
# The chance of taking a swap is this to the power of what it costs.
UPHILL = 0.02
# A step's work is the field's size plus this much overhead.
STEP_OVERHEAD = 200
# In a club's field a step is all calls into numpy, and this one is cheaper than `ndarray.sum`.
total = np.add.reduce


def price_of_another(met: np.ndarray) -> np.ndarray:
    result: np.ndarray = met * (met + 1) >> 1
    return result


class SwapSearch:
    """`ledger` holds the rounds already played and those of `plan`. Byes stay as they are."""

    def __init__(self, ledger: Ledger, plan: Sequence[Seating], random: Random) -> None:
        self.met = ledger.met
        # For each pair, what one more meeting would cost and what one fewer would save.
        self.prices = price_of_another(self.met).astype(np.intp)
        self.savings = self.prices - self.met
        self.larger = ledger.larger
        self.empty = ledger.players
        self.random = random
        self.byes = [seating.byes for seating in plan]
        self.tables = [ledger.padded(seating) for seating in plan]
        self.seated = [np.array(seating.seated, dtype=np.intp) for seating in plan]
        self.table_of = [(tables != self.empty).nonzero()[0] for tables in self.tables]
        self.is_large = [
            (tables[table_of, -1] != self.empty).astype(np.int32)
            if len(set(map(len, seating.tables))) > 1
            else None
            for seating, tables, table_of in zip(plan, self.tables, self.table_of, strict=True)
        ]
        self.resting_until = np.zeros((len(plan), self.empty), dtype=np.int64)
        self.cost = int((self.met**3 - self.met).sum(dtype=np.int64)) // 12
        # How much less evenly larger tables are shared than at the start, and the price of that.
        self.unfairness = 0
        self.fairness_weight = 1.0

    def run(self, work: int) -> tuple[tuple[int, int], list[Seating]]:
        """The best fair plan seen, with its cost and how unevenly its repeats fall."""
        best, best_tables = (self.cost, self._unevenness()), [each.copy() for each in self.tables]
        floor = self._floor()
        # Rounds found free of repeats since the last swap.
        settled: set[int] = set()
        for step in range(1, work // (self.empty + STEP_OVERHEAD) + 1):
            if best[0] <= floor or len(settled) == len(self.tables):
                break
            index = self.random.randrange(len(self.tables))
            if not self._step(index, step):
                settled.add(index)
                continue
            settled.clear()
            self.fairness_weight = self.fairness_weight + 0.25 if self.unfairness > 0 else 1
            if self.unfairness <= 0 and self.cost <= best[0]:
                found = (self.cost, self._unevenness())
                if found < best:
                    best, best_tables = found, [each.copy() for each in self.tables]
        return best, [
            Seating.of(([p for p in table if p != self.empty] for table in tables.tolist()), byes)
            for tables, byes in zip(best_tables, self.byes, strict=True)
        ]

    def _floor(self) -> int:
        """The cost if all meetings were spread perfectly over all pairs."""
        pairs = self.empty * (self.empty - 1) // 2
        each, spare = divmod(int(self.met.sum()) // 2, pairs)
        return pairs * comb(each + 1, 3) + spare * comb(each + 1, 2)

    def _unevenness(self) -> int:
        # Too slow to count at every step in a large field, where repeats scatter by themselves.
        if self.empty > STEP_OVERHEAD:
            return 0
        return int((np.maximum(self.met - 1, 0).sum(axis=1) ** 2).sum())

    def _step(self, index: int, step: int) -> bool:
        """Consider the best swap in one round. False if the round has nothing to mend."""
        tables, seated, table_of = self.tables[index], self.seated[index], self.table_of[index]
        company = tables.take(table_of, 0)
        saved = total(self.savings[seated, company.T])
        rows = np.arange(len(seated)) if self.unfairness > 0 else saved.nonzero()[0]
        if not len(rows) or len(tables) < 2:
            return False
        rows = np.array(self.random.sample(rows.tolist(), min(len(rows), MOST_TRIED)))
        known = self.prices.take(seated[rows], 0)
        change = total(known.take(tables.T, 1), 1).take(table_of, 1)
        change += (total(self.prices.take(company.take(rows, 0).T, 0)) - known - known).take(
            seated, 1
        )
        change -= saved[rows][:, None] + saved
        unfair = self._unfair_by(index, rows)
        price = change.copy() if unfair is None else change + int(self.fairness_weight) * unfair
        resting = self.resting_until[index][seated] > step
        price[(table_of[rows][:, None] == table_of) | resting] = BARRED
        price[resting[rows]] = BARRED
        least = int(price.item(price.argmin()))
        if least <= 0 or self.random.random() < UPHILL**least:
            cheapest = (price.ravel() == least).nonzero()[0].tolist()
            row, column = divmod(self.random.choice(cheapest), len(seated))
            self.cost += int(change[row, column])
            self.unfairness += 0 if unfair is None else int(unfair[row, column])
            self._swap(index, rows[row], column)
            pause = self.random.randint(1, 3 * len(self.tables))
            self.resting_until[index, seated[column]] = step + pause
        return True

    def _unfair_by(self, index: int, rows: np.ndarray) -> np.ndarray | None:
        is_large = self.is_large[index]
        if is_large is None:
            return None
        elsewhere = self.larger[self.seated[index]] - is_large
        result: np.ndarray = (is_large - is_large[rows, None]) * (elsewhere[rows, None] - elsewhere)
        return result

    def _swap(self, index: int, first: int, second: int) -> None:
        seated, is_large = self.seated[index], self.is_large[index]
        a, b = int(seated[first]), int(seated[second])
        for seat, leaver, joiner in ((first, a, b), (second, b, a)):
            table = self.tables[index][self.table_of[index][seat]]
            for place, other in enumerate(table.tolist()):
                if other == leaver:
                    table[place] = joiner
                elif other != self.empty:
                    self._count(leaver, other, -1)
                    self._count(joiner, other, 1)
            seated[seat] = joiner
            if is_large is not None and is_large[seat]:
                self.larger[leaver] -= 1
                self.larger[joiner] += 1

    def _count(self, a: int, b: int, more: int) -> None:
        met = self.met[a, b] = self.met[b, a] = self.met.item(a, b) + more
        price = self.prices[a, b] = self.prices[b, a] = met * (met + 1) // 2
        self.savings[a, b] = self.savings[b, a] = price - met
