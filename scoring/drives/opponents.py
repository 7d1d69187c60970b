"""Which pairs meet: opponents repeat as seldom as a bounded search can manage."""

from math import exp
from random import Random

from scoring.drives.partners import Counts, count

STEPS_PER_SEAT = 400
MOST_STEPS = 120_000
FIRST_HEAT = 0.6


def spread_opponents(
    lines: list[list[int]], partnered: Counts, opposed: Counts, random: Random
) -> None:
    """Anneals the `lines`, each a round's players table by table. No partnership comes to repeat.

    `partnered` already counts these rounds; `opposed` does afterwards.
    """

    def meet(line: list[int], table: int, change: int) -> int:
        """Adds or takes away a table's meetings, and gives the change in repeats."""
        a, b, c, d = line[table : table + 4]
        repeats = 0
        for one, other in ((a, c), (a, d), (b, c), (b, d)):
            times = opposed[one][other]
            repeats += times if change > 0 else 1 - times
            opposed[one][other] = opposed[other][one] = times + change
        return repeats

    def exchange(line: list[int], seat: int, other: int, width: int) -> int:
        tables = {seat & ~3, other & ~3}
        repeats = sum([meet(line, table, -1) for table in tables])
        here, there = slice(seat, seat + width), slice(other, other + width)
        line[here], line[there] = line[there], line[here]
        return repeats + sum([meet(line, table, 1) for table in tables])

    repeats = sum(meet(line, table, 1) for line in lines for table in range(0, len(line), 4))
    steps = min(MOST_STEPS, STEPS_PER_SEAT * sum(map(len, lines)))
    for step in range(steps):
        if not repeats:
            return
        line = random.choice(lines)
        seat, other = random.randrange(len(line)), random.randrange(len(line))
        if seat // 2 == other // 2:
            continue
        a, b, c, d = line[seat], line[seat ^ 1], line[other], line[other ^ 1]
        # Two players trade places if both get a new partner by it, and otherwise two pairs do.
        alone = not (partnered[a][d] or partnered[c][b]) and step % 2
        move = (seat, other, 1) if alone else (seat & ~1, other & ~1, 2)
        change = exchange(line, *move)
        if change > 0 and random.random() > exp(-change / (FIRST_HEAT * (1 - step / steps))):
            exchange(line, *move)
            continue
        repeats += change
        if alone:
            for pair, times in (((a, b), -1), ((c, d), -1), ((a, d), 1), ((c, b), 1)):
                count(partnered, *pair, times)
