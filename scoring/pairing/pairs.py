"""The best possible round at tables of two, as a minimum-weight perfect matching."""

from collections.abc import Mapping, Sequence
from math import gcd

import rustworkx

from scoring.pairing.history import Meetings

# Keeps every weight inside the matcher's 128 bits.
WIDEST_SPREAD = 10**6


def best_matching(nodes: int, edges: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs as possible, and among those the heaviest. Pairs and their ends are sorted."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    graph.add_edges_from(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def pair_up(
    order: Sequence[int], merit: Mapping[int, int], met: Meetings, byes_had: Mapping[int, int]
) -> tuple[list[tuple[int, int]], list[int]]:
    """Pairs and the bye, for entries in order of falling merit.

    Only an entry with the fewest byes can get one. After that the aims are, in this order: the
    fewest rematches, the bye as low down as possible, and the least sum of squared merit gaps.
    """
    fewest = min(byes_had[entry] for entry in order)
    may_rest = [entry for entry in order if len(order) % 2 and byes_had[entry] == fewest]
    byes = may_rest[-1:]
    if pairs := _neighbours([entry for entry in order if entry not in byes], merit, met):
        return pairs, byes
    return _search(order, merit, met, set(may_rest))


def _neighbours(
    line: list[int], merit: Mapping[int, int], met: Meetings
) -> list[tuple[int, int]] | None:
    """No gaps are smaller than those between neighbours, and equals can trade places for free."""

    def trade(seat: int) -> bool:
        own = line[seat]
        for there, other in enumerate(line):
            if (
                merit[other] == merit[own]
                and there // 2 != seat // 2
                and not (met[own][line[there ^ 1]] or met[other][line[seat ^ 1]])
            ):
                line[seat], line[there] = other, own
                return True
        return False

    for seat in range(0, len(line), 2):
        if met[line[seat]][line[seat + 1]] and not (trade(seat + 1) or trade(seat)):
            return None
    return list(zip(line[::2], line[1::2], strict=True))


def _search(
    order: Sequence[int], merit: Mapping[int, int], met: Meetings, may_rest: set[int]
) -> tuple[list[tuple[int, int]], list[int]]:
    count = len(order)
    levels = _levels([merit[entry] for entry in order])
    step_up_for_bye = count * max(levels) ** 2 + 1
    rematch = count * step_up_for_bye
    # Two entries with over 4k others between them, k being the most opponents anyone has had,
    # can always trade partners with one of those at no cost. So longer edges are never needed.
    reach = 4 * max(len(met[entry]) for entry in order) + 2
    costs = [
        (a, b, met[entry].get(order[b], 0) * rematch + (levels[a] - levels[b]) ** 2)
        for a, entry in enumerate(order)
        for b in range(a + 1, min(a + reach + 1, count))
    ]
    costs += [
        (a, count, (count - 1 - a) * step_up_for_bye)
        for a, entry in enumerate(order)
        if entry in may_rest
    ]
    ceiling = max(cost for _, _, cost in costs) + 1
    matching = best_matching(count + count % 2, [(a, b, ceiling - cost) for a, b, cost in costs])
    pairs = [(order[a], order[b]) for a, b in matching if b < count]
    return pairs, [order[a] for a, b in matching if b == count]


def _levels(merits: Sequence[int]) -> list[int]:
    lowest = min(merits)
    above = [merit - lowest for merit in merits]
    step = max(gcd(*above), max(above) // WIDEST_SPREAD, 1)
    return [merit // step for merit in above]
