"""Plan a whole drive, or the rest of one. Every search is bounded by steps, never by time."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from random import Random

from scoring.drives.history import next_out
from scoring.drives.opponents import spread_opponents
from scoring.drives.partners import Counts, Pair, choose_partners, count
from scoring.drives.whist import perfect_plan
from scoring.rotation.seating import Seating

# A plan holds a whole cycle for 100 players. Larger drives are planned some rounds at a time.
MOST_SEATS = 10_400
# After a change of field few ways round a repeat may be left, so small plans get several tries.
MOST_TRIES, SEATS_IN_ALL_TRIES = 60, 3000


def plan_drive(
    players: Sequence[int],
    rounds: int,
    seed: int,
    *,
    played: Sequence[Seating] = (),
    resting: Collection[int] = (),
) -> list[Seating]:
    """Up to `rounds` more after those `played`, the first without those `resting`.

    At least four must be there in each round.
    """
    random = Random(seed)
    rounds = min(rounds, max(MOST_SEATS // len(players), 1))
    order = random.sample(players, len(players))
    cycle = [] if resting else _perfect_cycle(order, played)
    perfect = [cycle[(len(played) + n) % len(cycle)] for n in range(rounds)] if cycle else []
    if perfect and len(played) + rounds >= len(cycle):
        return perfect
    numbers = {player: number for number, player in enumerate(order)}
    searched = _search(numbers, rounds, played, resting, random)
    # Part of a perfect plan can still be completed, but may repeat opponents sooner than needed.
    plans = [perfect, [seating.renamed(dict(enumerate(order))) for seating in searched]]
    return min(filter(None, plans), key=lambda plan: repeats([*played, *plan]))


def repeats(rounds: Sequence[Seating]) -> tuple[int, int]:
    """Of partners, and of opponents. A third meeting counts twice, a fourth three times."""
    partners: Counter[frozenset[int]] = Counter()
    opponents: Counter[frozenset[int]] = Counter()
    for table in (table for seating in rounds for table in seating.tables):
        partners.update(map(frozenset, (table[:2], table[2:])))
        opponents.update(map(frozenset, product(table[:2], table[2:])))
    first, second = (sum(n * (n - 1) // 2 for n in each.values()) for each in (partners, opponents))
    return first, second


def keeps_to(played: Seating, planned: Seating) -> bool:
    """The same pairs meet, whatever their tables and seats. A voided table departs from nothing."""

    def matches(seating: Seating) -> set[frozenset[frozenset[int]]]:
        return {frozenset(map(frozenset, (table[:2], table[2:]))) for table in seating.tables}

    return matches(played) <= matches(planned) and set(played.byes) == set(planned.byes)


def _perfect_cycle(players: Sequence[int], played: Sequence[Seating]) -> list[Seating]:
    """A perfect plan that begins with the rounds `played`. Any first round can begin one."""
    cycle = perfect_plan(len(players))
    first = played[0].players if played else players
    if not cycle or sorted(first) != sorted(players):
        return []
    names = dict(zip(cycle[0].players, first, strict=True))
    cycle = [seating.renamed(names) for seating in cycle]
    is_kept = all(keeps_to(each, cycle[n % len(cycle)]) for n, each in enumerate(played))
    return cycle if is_kept else []


def _search(
    numbers: dict[int, int],
    rounds: int,
    played: Sequence[Seating],
    resting: Collection[int],
    random: Random,
) -> list[Seating]:
    """The players of the plan are their `numbers`."""
    partnered, opposed = _counts(numbers, played)
    before, away = [each.renamed(numbers) for each in played], {numbers[p] for p in resting}
    tries: list[tuple[int, list[Seating], list[list[Pair]], Counts]] = []
    for _ in range(min(SEATS_IN_ALL_TRIES // (rounds * len(numbers)), MOST_TRIES) or 1):
        turns = _turns(partnered, rounds, before, away, random, any_order=bool(tries))
        after = [row[:] for row in partnered]
        pairs = choose_partners([each.seated for each in turns], after, random)
        again = sum(after[one][other] - 1 for each in pairs for one, other in each)
        tries.append((again, turns, pairs, after))
        if not again:
            break
    _, turns, pairs, partnered = min(tries, key=lambda each: each[0])
    lines = [[player for pair in each for player in pair] for each in pairs]
    spread_opponents(lines, partnered, opposed, random)
    return [
        Seating.of((line[seat : seat + 4] for seat in range(0, len(line), 4)), turn.byes)
        for line, turn in zip(lines, turns, strict=True)
    ]


def _counts(numbers: dict[int, int], played: Sequence[Seating]) -> tuple[Counts, Counts]:
    partnered, opposed = ([[0] * len(numbers) for _ in numbers] for _ in range(2))
    for table in (table for seating in played for table in seating.tables):
        ours, theirs = (
            [numbers[p] for p in side if p in numbers] for side in (table[:2], table[2:])
        )
        for side in (ours, theirs):
            if len(side) == 2:
                count(partnered, *side)
        for pair in product(ours, theirs):
            count(opposed, *pair)
    return partnered, opposed


def _turns(
    partnered: Counts,
    rounds: int,
    played: Sequence[Seating],
    away: set[int],
    random: Random,
    *,
    any_order: bool,
) -> list[Seating]:
    """Who plays in each round, all at one table for now, and who sits out.

    Of those whose turn it is, players with few new partners left tend to sit out first.
    With `any_order`, it does not matter how long ago they last did.
    """
    turns, left = list(played), [row.count(0) for row in partnered]
    for index in range(rounds):
        present = [player for player in range(len(left)) if index or player not in away]
        present.sort(key=lambda player: left[player] + (1 + any_order) * random.random())
        out = next_out(present, [Seating((), each.byes) for each in turns] if any_order else turns)
        turns.append(Seating.of([[player for player in present if player not in out]], out))
    return turns[len(played) :]
