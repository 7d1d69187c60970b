"""Plan a whole rotation, or the rest of one. Every search is bounded by steps, never by time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from random import Random

from scoring.rotation import algebra, cyclic
from scoring.rotation.ledger import Ledger
from scoring.rotation.seating import Seating
from scoring.rotation.swaps import SwapSearch
from scoring.table_sizes import split_field


@dataclass(frozen=True)
class Layout:
    size: int
    allowed: range
    prefer_sit_outs: bool = False

    def split(self, players: int) -> tuple[tuple[int, ...], int]:
        return split_field(players, self.size, self.allowed, self.prefer_sit_outs)


@dataclass(frozen=True)
class Effort:
    base_round_steps: int
    swap_work: int


@dataclass(frozen=True)
class Attempt:
    cost: tuple[int, int]
    rounds: list[Seating]

    @property
    def is_repeat_free(self) -> bool:
        return not self.cost[0]


GLANCE = Effort(300_000, 40_000)
THOROUGH = Effort(3_000_000, 1_200_000)
# A small field's base round is found soon or never.
STEPS_PER_PAIR = 600
MOST_SEATS_AT_A_GLANCE = 20_000
NO_DRAFT = Seating(())


def plan_rotation(players: Sequence[int], rounds: int, layout: Layout, seed: int) -> list[Seating]:
    """The seed decides who takes which place in a pattern that depends on the sizes alone."""
    easy = is_surely_repeat_free(len(players), rounds, layout)
    best = _pattern(len(players), rounds, layout, GLANCE if easy else THOROUGH)
    names = dict(enumerate(Random(seed).sample(players, len(players))))
    return [seating.renamed(names) for seating in best.rounds]


def replan(
    players: Sequence[int],
    rounds: int,
    layout: Layout,
    seed: int,
    *,
    played: Sequence[Seating],
    draft: Sequence[Seating] = (),
    resting: Collection[int] = (),
) -> list[Seating]:
    """`rounds` more after those `played`, the first without those `resting`."""
    numbers = {player: number for number, player in enumerate(players)}
    everyone = list(range(len(players)))
    attendance = [[numbers[p] for p in players if p not in resting]] + [everyone] * (rounds - 1)
    # Those who have left keep a number, so that their tables still count at full size.
    for player in sorted({player for seating in played for player in seating.players}):
        numbers.setdefault(player, len(numbers))
    history = [seating.renamed(numbers) for seating in played]
    drafts = [[seating.renamed(numbers) for seating in draft], []] if draft else [[]]
    best = _best(len(numbers), history, attendance, layout, drafts, THOROUGH, Random(seed))
    return [seating.renamed(dict(enumerate(numbers))) for seating in best.rounds]


def starting_with(first: Seating, plan: Sequence[Seating]) -> list[Seating] | None:
    """`plan` with names exchanged so that it opens with `first`, if their tables are alike."""
    old, new = (sorted(seating.tables, key=len) for seating in (plan[0], first))
    if list(map(len, old)) != list(map(len, new)) or len(plan[0].byes) != len(first.byes):
        return None
    before, after = Seating.of(old, plan[0].byes), Seating.of(new, first.byes)
    names = dict(zip(before.players, after.players, strict=True))
    return [seating.renamed(names) for seating in plan]


def is_surely_repeat_free(players: int, rounds: int, layout: Layout) -> bool:
    """Whether a short search shows that `plan_rotation` has no repeats, whatever the seed."""
    if players * rounds > MOST_SEATS_AT_A_GLANCE or must_repeat(players, rounds, layout):
        return False
    return _pattern(players, rounds, layout, GLANCE).is_repeat_free


def must_repeat(players: int, rounds: int, layout: Layout) -> bool:
    """Whether counting alone rules out a repeat-free plan."""
    sizes, out = layout.split(players)
    if rounds > 1 and sizes[0] > len(sizes) + out:
        return True
    return rounds * sum(comb(size, 2) for size in sizes) > comb(players, 2)


@lru_cache(maxsize=8)
def _pattern(players: int, rounds: int, layout: Layout, effort: Effort) -> Attempt:
    random = Random(0)
    draft = _designed(players, rounds, layout, effort, random)
    attendance = [list(range(players))] * rounds
    return _best(players, [], attendance, layout, [draft, []] if draft else [[]], effort, random)


def _designed(
    players: int, rounds: int, layout: Layout, effort: Effort, random: Random
) -> list[Seating]:
    """A draft from a repeat-free design for full tables, with ghosts in the spare seats."""
    sizes, out = layout.split(players)
    size = sizes[0]
    seats = size * (len(sizes) + bool(out))
    if out and seats != players + 1:
        return []
    wanted = min(rounds, (seats - 1) // (size - 1))
    design = algebra.construct(seats, size, wanted)
    if len(design) < wanted:
        steps = min(effort.base_round_steps, STEPS_PER_PAIR * comb(seats, 2))
        design = cyclic.search(seats, size, wanted, steps) or design
    if len(design) == 1:
        return []
    draft: list[Seating] = []
    while len(draft) < rounds:
        # The lowest numbers are the ghosts, whom a transversal design keeps apart.
        names = dict(enumerate(random.sample(range(players), players), start=seats - players))
        for tables in design[: rounds - len(draft)]:
            seating = Seating.of(tables).renamed(names)
            if out:
                short, *full = sorted(seating.tables, key=len)
                seating = Seating.of(full, short)
            draft.append(seating)
    return draft


def _best(
    players: int,
    played: Sequence[Seating],
    attendance: Sequence[Sequence[int]],
    layout: Layout,
    drafts: Sequence[Sequence[Seating]],
    effort: Effort,
    random: Random,
) -> Attempt:
    attempts = []
    for draft in drafts:
        ledger = Ledger(players, played)
        drafted = [*draft, *[NO_DRAFT] * len(attendance)]
        plan = [
            ledger.seat(present, layout.split(len(present))[0], seating, random)
            for present, seating in zip(attendance, drafted, strict=False)
        ]
        attempts.append(Attempt(*SwapSearch(ledger, plan, random).run(effort.swap_work)))
        if attempts[-1].is_repeat_free:
            break
    return min(attempts, key=lambda attempt: attempt.cost)
