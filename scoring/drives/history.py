"""What earlier rounds mean for a drive's next draw."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from scoring.records import Stage
from scoring.rotation.seating import Seating
from scoring.rotation.stored import seatings

# How often each player has partnered each other one.
Partnerships = Mapping[int, Counter[int]]


def partnerships(stage: Stage) -> Partnerships:
    partnered: dict[int, Counter[int]] = defaultdict(Counter)
    for table in (table for round_ in stage.rounds for table in round_.tables):
        for one, other in table.sides:
            partnered[one][other] += 1
            partnered[other][one] += 1
    return partnered


def next_out(present: Sequence[int], played: Sequence[Seating]) -> list[int]:
    """Those with the fewest byes, and of them whoever has been at the tables longest.

    So a latecomer plays first. Among equals, the order of `present` decides.
    """
    if not len(present) % 4:
        return []
    byes = Counter(player for seating in played for player in seating.byes)
    run: Counter[int] = Counter()
    unbroken = set(present)
    for seating in reversed(played):
        unbroken.intersection_update(seating.seated)
        run.update(unbroken)
    return sorted(present, key=lambda player: (byes[player], -run[player]))[: len(present) % 4]


def playing_and_out(stage: Stage) -> tuple[list[int], list[int]]:
    """For the next round. No result has a say in it, so it can be announced early."""
    by_lot = sorted(stage.active, key=lambda entrant: entrant.lot)
    present = [entrant.id for entrant in by_lot if not entrant.resting]
    out = next_out(present, seatings(stage))
    return [player for player in present if player not in out], out
