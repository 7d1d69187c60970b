"""Plan a whole drive, or the rest of one. Every search is bounded by steps, never by time."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from random import Random

from scoring.drives.opponents import spread_opponents
from scoring.drives.partners import choose_partners, count
from scoring.drives.whist import perfect_plan
from scoring.rotation.seating import Seating


def plan_drive(
    players: Sequence[int],
    rounds: int,
    seed: int,
    *,
    played: Sequence[Seating] = (),
    resting: Collection[int] = (),
) -> list[Seating]:
    """`rounds` more after those `played`, the first without those `resting`.

    At least four must be there in each round.
    """
    random = Random(seed)
    names = dict(enumerate(random.sample(players, len(players))))
    perfect = [] if played or resting else perfect_plan(len(players))
    if perfect and rounds >= len(perfect):
        return [perfect[index % len(perfect)].renamed(names) for index in range(rounds)]
    numbers = {player: number for number, player in names.items()}
    searched = _search(numbers, rounds, played, resting, random)
    best = min([searched, perfect[:rounds]] if perfect else [searched], key=repeats)
    return [seating.renamed(names) for seating in best]


def repeats(rounds: Sequence[Seating]) -> tuple[int, int]:
    """Of partners, and of opponents. A third meeting counts twice, a fourth three times."""
    partners: Counter[frozenset[int]] = Counter()
    opponents: Counter[frozenset[int]] = Counter()
    for table in (table for seating in rounds for table in seating.tables):
        partners.update(map(frozenset, (table[:2], table[2:])))
        opponents.update(map(frozenset, product(table[:2], table[2:])))
    first, second = (sum(n * (n - 1) // 2 for n in each.values()) for each in (partners, opponents))
    return first, second


def _search(
    numbers: dict[int, int],
    rounds: int,
    played: Sequence[Seating],
    resting: Collection[int],
    random: Random,
) -> list[Seating]:
    everyone = range(len(numbers))
    partnered, opposed = ([[0] * len(numbers) for _ in everyone] for _ in range(2))
    for table in (table for seating in played for table in seating.tables):
        ours, theirs = (
            [numbers[p] for p in side if p in numbers] for side in (table[:2], table[2:])
        )
        for side in (ours, theirs):
            if len(side) == 2:
                count(partnered, *side)
        for pair in product(ours, theirs):
            count(opposed, *pair)
    sat_out = Counter(numbers[p] for seating in played for p in seating.byes if p in numbers)
    away = {numbers[player] for player in resting}
    seated, byes = [], []
    for index in range(rounds):
        present = [player for player in everyone if index or player not in away]
        random.shuffle(present)
        present.sort(key=lambda player: sat_out[player])
        out = len(present) % 4
        sat_out.update(present[:out])
        byes.append(present[:out])
        seated.append(present[out:])
    pairs = choose_partners(seated, partnered, random)
    lines = [[player for pair in each for player in pair] for each in pairs]
    spread_opponents(lines, partnered, opposed, random)
    return [
        Seating.of((line[seat : seat + 4] for seat in range(0, len(line), 4)), out)
        for line, out in zip(lines, byes, strict=True)
    ]
