"""Who partners whom in each round: nobody twice, while there is a way round it."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from scoring.pairing.pairs import best_matching

Pair = tuple[int, int]
# How often two players have been together, by both their numbers.
Counts = list[list[int]]

STEPS_PER_PAIR = 60
STEPS_AT_LEAST = 2000
# After this many failures, rounds are paired one at a time.
MOST_FAILURES = 4


def count(counts: Counts, one: int, other: int, change: int = 1) -> None:
    counts[one][other] += change
    counts[other][one] += change


def choose_partners(
    seated: Sequence[Sequence[int]], partnered: Counts, random: Random
) -> list[list[Pair]]:
    """Pairs for each round's `seated`, which are added to `partnered`. Repeats come last."""
    chosen: list[list[Pair]] = []
    failures = 0
    while left := seated[len(chosen) :]:
        free = _free_partners(left, partnered)
        length = _rounds_within_reach(left, free) if failures < MOST_FAILURES else 0
        rounds = None
        while length > 1 and not (rounds := _climb(left[:length], free, random)):
            failures += 1
            length = length - 1 if failures < MOST_FAILURES else 0
        for pairs in rounds or [_least_repeated(left[0], partnered, random)]:
            chosen.append(pairs)
            for pair in pairs:
                count(partnered, *pair)
    return chosen


def _free_partners(seated: Sequence[Sequence[int]], partnered: Counts) -> dict[int, set[int]]:
    """Those not yet partnered; once everyone has been, those partnered least."""
    players = sorted(set().union(*seated))
    least = min(partnered[one][other] for one, other in combinations(players, 2))
    return {p: {q for q in players if q != p and partnered[p][q] == least} for p in players}


def _rounds_within_reach(seated: Sequence[Sequence[int]], free: dict[int, set[int]]) -> int:
    left = {player: len(partners) for player, partners in free.items()}
    for index, players in enumerate(seated):
        for player in players:
            left[player] -= 1
            if left[player] < 0:
                return index
    return len(seated)


def _climb(
    seated: Sequence[Sequence[int]], allowed: dict[int, set[int]], random: Random
) -> list[list[Pair]] | None:
    """Dinitz and Stinson's hill climb: no step leaves fewer players with a partner.

    A lone player takes a partner away from someone else, or two lone players take their
    partnership away from another round.
    """
    mates: list[dict[int, int]] = [{} for _ in seated]
    present = [set(players) for players in seated]
    lone = [set(players) for players in seated]
    unused = {player: set(others) for player, others in allowed.items()}
    round_of: dict[Pair, int] = {}
    waiting = [(index, player) for index, players in enumerate(seated) for player in players]
    random.shuffle(waiting)

    def part(index: int, one: int) -> None:
        other = mates[index][one]
        for player, mate in ((one, other), (other, one)):
            del mates[index][player], round_of[player, mate]
            unused[player].add(mate)
            lone[index].add(player)
            waiting.append((index, player))

    for _ in range(STEPS_AT_LEAST + STEPS_PER_PAIR * len(waiting) // 2):
        if not waiting:
            return [[(p, q) for p, q in sorted(each.items()) if p < q] for each in mates]
        place = random.randrange(len(waiting))
        waiting[place], waiting[-1] = waiting[-1], waiting[place]
        index, one = waiting[-1]
        if one not in lone[index]:
            waiting.pop()
            continue
        choices = unused[one] & lone[index] or (
            unused[one] & present[index] if random.random() < 0.5 else allowed[one] & lone[index]
        )
        if not choices:
            continue
        other = random.choice(sorted(choices))
        if other in mates[index]:
            part(index, other)
        if (one, other) in round_of:
            part(round_of[one, other], one)
        for player, mate in ((one, other), (other, one)):
            mates[index][player], round_of[player, mate] = mate, index
            unused[player].remove(mate)
            lone[index].remove(player)
    return None


def _least_repeated(players: Sequence[int], partnered: Counts, random: Random) -> list[Pair]:
    order = random.sample(players, len(players))
    costs = [
        (i, j, partnered[order[i]][order[j]] ** 2) for i, j in combinations(range(len(order)), 2)
    ]
    ceiling = 1 + max(cost for *_, cost in costs)
    matching = best_matching(len(order), [(i, j, ceiling - cost) for i, j, cost in costs])
    return [(order[i], order[j]) for i, j in matching]
