"""The best possible round at tables of two, as a minimum-weight perfect matching."""

from collections.abc import Mapping, Sequence
from math import gcd

import rustworkx

from scoring.pairing.history import Meetings

# Keeps every weight inside the matcher's 128 bits.
WIDEST_SPREAD = 10**6
FIRST_REACH = 3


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
    count = len(order)
    levels = _levels([merit[entry] for entry in order])
    step_up_for_bye = count * max(levels) ** 2 + 1
    rematch = count * step_up_for_bye
    fewest = min(byes_had[entry] for entry in order)
    may_rest = [a for a, entry in enumerate(order) if count % 2 and byes_had[entry] == fewest]

    def cost(a: int, b: int) -> int:
        """Position `count` stands for the bye."""
        if b == count:
            return (count - 1 - a) * step_up_for_bye
        return met[order[a]].get(order[b], 0) * rematch + (levels[a] - levels[b]) ** 2

    def cheapest_within(reach: int) -> list[tuple[int, int]]:
        near = [(a, b) for a in range(count) for b in range(a + 1, min(a + reach + 1, count))]
        edges = [(a, b, cost(a, b)) for a, b in (*near, *((a, count) for a in may_rest))]
        ceiling = max(each for _, _, each in edges) + 1
        return best_matching(count + count % 2, [(a, b, ceiling - each) for a, b, each in edges])

    # Nothing can beat neighbours meeting with no rematch, and a narrow search often equals that.
    seated = [level for a, level in enumerate(levels) if [a] != may_rest[-1:]]
    ideal = sum((one - other) ** 2 for one, other in zip(seated[::2], seated[1::2], strict=True))
    ideal += sum(cost(a, count) for a in may_rest[-1:])
    matching = cheapest_within(FIRST_REACH)
    if sum(cost(a, b) for a, b in matching) > ideal:
        # Two entries with over 4k others between them, k being the most opponents anyone has had,
        # can always trade partners with one of those at no cost. So no wider search is needed.
        matching = cheapest_within(4 * max(len(met[entry]) for entry in order) + FIRST_REACH)
    pairs = [(order[a], order[b]) for a, b in matching if b < count]
    return pairs, [order[a] for a, b in matching if b == count]


def _levels(merits: Sequence[int]) -> list[int]:
    lowest = min(merits)
    above = [merit - lowest for merit in merits]
    step = max(gcd(*above), max(above) // WIDEST_SPREAD, 1)
    return [merit // step for merit in above]
