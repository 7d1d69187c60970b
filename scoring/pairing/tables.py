"""Tables of three or more that follow the standings and avoid repeated meetings.

Entries are known here by their position in the standings. Both searches are bounded by steps, so
that a seed always gives the same draw.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from random import Random

from scoring.pairing.history import Meetings

BACKTRACKING_STEPS = 60_000
SWAPS_TRIED = 300_000
# How many tables up or down one swap may move an entry.
SWAP_REACH = 6
TABU_TURNS = 6


def seat_by_standing(
    order: Sequence[int], sizes: Sequence[int], met: Meetings, random: Random
) -> list[tuple[int, ...]]:
    position = {entry: index for index, entry in enumerate(order)}
    before = [
        {position[other]: times for other, times in met[entry].items() if other in position}
        for entry in order
    ]
    tables = _Backtracking(before, sizes).run() or _Swapping(before, sizes, random).run()
    return [tuple(order[index] for index in table) for table in sorted(map(sorted, tables))]


class _Backtracking:
    """The best entry left takes the best ones it has not met. Sets of entries are bit masks."""

    def __init__(self, before: Sequence[dict[int, int]], sizes: Sequence[int]) -> None:
        self.strangers = [~sum(1 << other for other in others) for others in before]
        self.sizes = Counter(sizes)
        self.steps = BACKTRACKING_STEPS

    def run(self) -> list[list[int]] | None:
        free = (1 << len(self.strangers)) - 1
        choices = [(self._next_tables(free), free)]
        tables: list[list[int]] = []
        while choices and self.steps > 0:
            options, free = choices[-1]
            del tables[len(choices) - 1 :]
            table = next(options, None)
            if table is None:
                choices.pop()
                continue
            tables.append(table)
            free -= sum(1 << index for index in table)
            if not free:
                return tables
            choices.append((self._next_tables(free), free))
        return None

    def _next_tables(self, free: int) -> Iterator[list[int]]:
        best = (free & -free).bit_length() - 1
        for size in [size for size, left in self.sizes.items() if left]:
            self.sizes[size] -= 1
            yield from self._fill([best], free & (free - 1) & self.strangers[best], size)
            self.sizes[size] += 1

    def _fill(self, table: list[int], candidates: int, size: int) -> Iterator[list[int]]:
        if len(table) == size:
            yield table
            return
        while candidates.bit_count() >= size - len(table) and self.steps > 0:
            self.steps -= 1
            best = (candidates & -candidates).bit_length() - 1
            candidates &= candidates - 1
            yield from self._fill([*table, best], candidates & self.strangers[best], size)


class _Swapping:
    """Starts from the plain order of the standings and swaps repeats away, by tabu search."""

    def __init__(
        self, before: Sequence[dict[int, int]], sizes: Sequence[int], random: Random
    ) -> None:
        self.before = before
        self.random = random
        self.tables = [list(range(*ends)) for ends in pairwise(accumulate(sizes, initial=0))]
        self.home = [number for number, table in enumerate(self.tables) for _ in table]
        self.at = list(self.home)
        # clashes[entry][table]: the repeats that the entry has, or would have, at that table.
        self.clashes = [[0] * len(sizes) for _ in before]
        for entry, others in enumerate(before):
            for other, times in others.items():
                self.clashes[entry][self.at[other]] += times

    def run(self) -> list[list[int]]:
        repeats = sum(self.clashes[entry][table] for entry, table in enumerate(self.at)) // 2
        fewest, best = repeats, [list(table) for table in self.tables]
        frozen_until = [0] * len(self.at)
        turn = tried = 0
        while repeats and tried < SWAPS_TRIED and len(self.tables) > 1:
            turn += 1
            troubled = [entry for entry, table in enumerate(self.at) if self.clashes[entry][table]]
            swaps = [
                swap
                for entry in self.random.sample(troubled, min(len(troubled), 4))
                for swap in self._swaps(entry)
            ]
            tried += len(swaps) + len(self.at) // 8 + 10
            allowed = [
                (change, moved, one, other)
                for change, moved, one, other in swaps
                if repeats + change < fewest or max(frozen_until[one], frozen_until[other]) < turn
            ]
            if not allowed:
                continue
            change, _, one, other = min(allowed)
            self._swap(one, other)
            frozen_until[one] = frozen_until[other] = turn + self.random.randrange(TABU_TURNS)
            repeats += change
            if repeats < fewest:
                fewest, best = repeats, [list(table) for table in self.tables]
        return best

    def _swaps(self, one: int) -> Iterator[tuple[int, int, int, int]]:
        """Each with its change in repeats, and in distance from the tables the standings give."""
        here, own, met = self.at[one], self.clashes[one], self.before[one]
        for there in range(max(here - SWAP_REACH, 0), min(here + SWAP_REACH + 1, len(own))):
            if there == here:
                continue
            for other in self.tables[there]:
                theirs = self.clashes[other]
                gained = own[there] + theirs[here] - 2 * met.get(other, 0)
                moved = (there - here) * (self.home[other] - self.home[one])
                yield gained - own[here] - theirs[there], moved, one, other

    def _swap(self, one: int, other: int) -> None:
        here, there = self.at[one], self.at[other]
        for entry, source, target in ((one, here, there), (other, there, here)):
            self.tables[source].remove(entry)
            self.tables[target].append(entry)
            self.at[entry] = target
            for known, times in self.before[entry].items():
                self.clashes[known][source] -= times
                self.clashes[known][target] += times
