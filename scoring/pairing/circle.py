"""The next round of a group in which everyone meets everyone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from scoring.pairing.pairs import best_matching

Pair = frozenset[int]

LARGEST_GROUP_PLANNED_AHEAD = 24
PLANS_TRIED = 20


def circle_round(ring: Sequence[int | None], index: int) -> list[Pair]:
    """The first seat stays and the others turn. Whoever faces `None` has a bye."""
    turn = index % (len(ring) - 1)
    seats = [ring[0], *ring[1 + turn :], *ring[1 : 1 + turn]]
    facing = zip(seats[: len(seats) // 2], reversed(seats), strict=False)
    return [frozenset((a, b)) for a, b in facing if a is not None and b is not None]


def ring_from(members: Sequence[int], first_round: Sequence[Sequence[int]]) -> list[int | None]:
    """A ring that begins with the round that was played first, even one drawn by hand."""
    seated = {entry for table in first_round for entry in table}
    others: list[int | None] = [entry for entry in members if entry not in seated]
    others += [None] * (len(members) % 2)
    return [*(one for one, _ in first_round), *others, *(two for _, two in reversed(first_round))]


def catch_up(owed: Mapping[Pair, int], random: Random) -> list[Pair]:
    """A round for a group that has left its schedule, chosen to finish in few rounds."""
    load = _load(owed)
    if not owed or len(load) > LARGEST_GROUP_PLANNED_AHEAD:
        return _busiest_first(owed, random)
    at_best = max(*load.values(), -(-sum(owed.values()) // (len(load) // 2)))
    plans = []
    for _ in range(PLANS_TRIED):
        left, plan = Counter(owed), []
        while left:
            plan.append(_busiest_first(left, random))
            left -= Counter(plan[-1])
        plans.append(plan)
        if len(plan) == at_best:
            break
    return min(plans, key=len)[0]


def _load(owed: Mapping[Pair, int]) -> Counter[int]:
    load: Counter[int] = Counter()
    for pair, times in owed.items():
        load.update(dict.fromkeys(sorted(pair), times))
    return load


def _busiest_first(owed: Mapping[Pair, int], random: Random) -> list[Pair]:
    load = _load(owed)
    entries = list(load)
    node = {entry: index for index, entry in enumerate(entries)}
    edges = []
    for pair, times in owed.items():
        one, other = sorted(pair)
        weight = (load[one] + load[other]) * 10**6 + times * 10**3 + random.randrange(100)
        edges.append((node[one], node[other], weight))
    return [frozenset((entries[a], entries[b])) for a, b in best_matching(len(entries), edges)]
