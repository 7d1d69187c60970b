"""Pairing from the top of a table down: each takes the next one who is allowed."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from scoring.pairing.pairs import best_matching

# What it costs each entry to meet another. Those not named cost nothing.
Costs = Mapping[int, Mapping[int, int]]


def pair_down(order: Sequence[int], costs: Costs) -> list[tuple[int, int]]:
    """Of the cheapest rounds, the one that gives the top its nearest opponent, and so on down."""
    left, pairs = list(order), []
    most_to_avoid = max((len(costs[entry]) for entry in order), default=0)

    def least_cost(entries: Sequence[int]) -> int:
        # Where everyone may meet at least half of the others, all can be paired (Dirac).
        return 0 if len(entries) >= 2 * most_to_avoid + 2 else _cheapest(entries, costs)

    while left:
        least, top = least_cost(left), left.pop(0)
        for index, other in enumerate(left):
            own = costs[top].get(other, 0)
            if own <= least and own + least_cost(left[:index] + left[index + 1 :]) == least:
                pairs.append((top, left.pop(index)))
                break
    return pairs


def _cheapest(entries: Sequence[int], costs: Costs) -> int:
    edges = {
        (a, b): costs[one].get(other, 0)
        for (a, one), (b, other) in combinations(enumerate(entries), 2)
    }
    ceiling = max(edges.values(), default=0) + 1
    matching = best_matching(
        len(entries), [(*pair, ceiling - cost) for pair, cost in edges.items()]
    )
    return sum(edges[pair] for pair in matching)
