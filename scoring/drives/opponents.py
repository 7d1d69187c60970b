"""Which pairs meet: opponents repeat as seldom as a bounded search can manage."""

from itertools import product
from math import exp
from random import Random

from scoring.drives.partners import Counts, count

STEPS_PER_SEAT = 1000
MOST_STEPS = 200_000
FIRST_HEAT = 0.4


def spread_opponents(
    lines: list[list[int]], partnered: Counts, opposed: Counts, random: Random
) -> None:
    """Anneals the `lines`, each a round's players table by table. No partnership comes to repeat.

    `partnered` already counts these rounds; `opposed` does afterwards.
    In a line, the partner of `seat` is at `seat ^ 1`, and the opponents at `^ 2` and `^ 3`.
    """
    repeats = 0
    for line in lines:
        for seat in range(0, len(line), 4):
            for one, other in product(line[seat : seat + 2], line[seat + 2 : seat + 4]):
                repeats += opposed[one][other]
                count(opposed, one, other)
    steps, chance = min(MOST_STEPS, STEPS_PER_SEAT * sum(map(len, lines))), random.random
    for step in range(steps):
        if not repeats:
            return
        line = lines[int(chance() * len(lines))]
        seat, other = int(chance() * len(line)), int(chance() * len(line))
        a, b, c, d = line[seat], line[seat ^ 1], line[other], line[other ^ 1]
        e, f, g, h = line[seat ^ 2], line[seat ^ 3], line[other ^ 2], line[other ^ 3]
        # Two players trade places if both get a new partner by it, and otherwise two pairs do.
        alone = step % 2 and seat // 2 != other // 2 and not (partnered[a][d] or partnered[c][b])
        if seat // 4 != other // 4:
            lost, gained = [(a, e), (a, f), (c, g), (c, h)], [(a, g), (a, h), (c, e), (c, f)]
            if not alone:
                lost += [(b, e), (b, f), (d, g), (d, h)]
                gained += [(b, g), (b, h), (d, e), (d, f)]
        elif alone:
            lost, gained = [(a, d), (c, b)], [(a, b), (c, d)]
        else:
            continue
        change = sum([opposed[p][q] for p, q in gained]) - sum([opposed[p][q] - 1 for p, q in lost])
        if change > 0 and chance() > exp(-change / (FIRST_HEAT * (1 - step / steps))):
            continue
        repeats += change
        _recount(opposed, lost, gained)
        line[seat], line[other] = c, a
        if alone:
            _recount(partnered, [(a, b), (c, d)], [(a, d), (c, b)])
        else:
            line[seat ^ 1], line[other ^ 1] = d, b


def _recount(counts: Counts, lost: list[tuple[int, int]], gained: list[tuple[int, int]]) -> None:
    for pairs, change in ((lost, -1), (gained, 1)):
        for one, other in pairs:
            counts[one][other] += change
            counts[other][one] += change
