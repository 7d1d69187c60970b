"""The movement by rank: first and fourth against second and third, and so on down."""

from random import Random

from scoring.drives.history import partnerships, playing_and_out
from scoring.pairing.pairs import best_matching
from scoring.ranking.order import Order
from scoring.records import Stage
from scoring.rotation.seating import Seating

# How far down the standings a new partner is looked for, besides two places for each round played.
REACH = 8
# By the places of two partners at their table, from 0. The most even split costs least.
SPLITS = {(0, 3): 0, (1, 2): 0, (0, 2): 1, (1, 3): 1, (0, 1): 2, (2, 3): 2}
LEAVING_THE_TABLE = 10


def seat_by_rank(stage: Stage) -> Seating:
    """A table is split another way to avoid a repeated partner, and broken up only after that."""
    playing, out = playing_and_out(stage)
    Random(stage.seed).shuffle(playing)
    standings = Order(stage, fill_unplayed=False, paid_byes={}, neutral_byes=True)
    ranked = standings.by_ranking(playing) if stage.rounds else []
    order = [entry for tier in ranked for entry in tier.entries] or playing
    partnered, reach = partnerships(stage), REACH + 2 * len(stage.rounds)
    costs = {
        (high, low): _cost(high, low)
        for high in range(len(order))
        for low in range(high + 1, min(high + reach, len(order)))
    }
    repeat = 1 + len(order) * max(costs.values())
    for high, low in costs:
        costs[high, low] += repeat * partnered[order[high]][order[low]] ** 2
    ceiling = 1 + max(costs.values())
    pairs = best_matching(len(order), [(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs.sort(key=lambda pair: (pair[0] // 4 + pair[1] // 4, pair))
    line = [order[place] for pair in pairs for place in pair]
    return Seating.of((line[seat : seat + 4] for seat in range(0, len(line), 4)), out)


def _cost(high: int, low: int) -> int:
    if high // 4 == low // 4:
        return SPLITS[high % 4, low % 4]
    return LEAVING_THE_TABLE + (low - high) ** 2
