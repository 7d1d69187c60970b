"""How good rotations are and how long they take to plan: python -m benchmarks.rotation"""

import time
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median

from scoring.rotation.planner import Layout, plan_rotation, replan
from scoring.rotation.seating import Seating, meetings

ANY_SIZE = range(2, 13)
# Players, rounds and seats at a table.
BEST_KNOWN = [
    (16, 5, 4),
    (20, 5, 4),
    (24, 7, 4),
    (28, 9, 4),
    (32, 10, 4),
    (36, 11, 4),
    (40, 13, 4),
    (48, 15, 4),
    (64, 21, 4),
]
OTHERS = [
    (32, 9, 4),
    (12, 5, 4),
    (12, 8, 4),
    (20, 6, 4),
    (14, 5, 4),
    (26, 6, 4),
    (15, 7, 3),
    (12, 200, 4),
    (1000, 10, 4),
    (1000, 200, 12),
]
CLUB_FIELDS = range(8, 49, 3)
CLUB_ROUNDS = (5, 8, 12)


def repeats(plan: Sequence[Seating]) -> int:
    met = meetings(plan)
    return met.total() - len(met)


def club_night(players: int, rounds: int) -> Iterator[tuple[str, float, int]]:
    """The first draw, and the third after the field has changed: seconds and repeats of each."""
    layout = Layout(4, ANY_SIZE)
    start = time.process_time()
    plan = plan_rotation(range(players), rounds, layout, seed=1)
    yield "first draw", time.process_time() - start, repeats(plan)
    for name, field in (("latecomer", players + 1), ("drop-out", players - 1)):
        start = time.process_time()
        rest = replan(range(field), rounds - 2, layout, 1, played=plan[:2], draft=plan[2:])
        yield name, time.process_time() - start, repeats(plan[:2] + rest)


def club_nights() -> None:
    draws = [draw for night in product(CLUB_FIELDS, CLUB_ROUNDS) for draw in club_night(*night)]
    print(f"\n{CLUB_FIELDS[0]} to {CLUB_FIELDS[-1]} players at fours, {CLUB_ROUNDS} rounds")
    print("draw        repeats  median CPU seconds  longest")
    for kind in dict.fromkeys(name for name, _, _ in draws):
        _, seconds, counts = zip(*(draw for draw in draws if draw[0] == kind), strict=True)
        print(f"{kind:10}{sum(counts):9}{median(seconds):20.2f}{max(seconds):9.2f}")


def single_plans() -> None:
    print("players  rounds  seats  repeats  most meetings  CPU seconds")
    for players, rounds, size in BEST_KNOWN + OTHERS:
        start = time.process_time()
        plan = plan_rotation(range(players), rounds, Layout(size, ANY_SIZE), seed=1)
        seconds = time.process_time() - start
        print(
            f"{players:7}{rounds:8}{size:7}{repeats(plan):9}"
            f"{max(meetings(plan).values()):15}{seconds:13.2f}"
        )


if __name__ == "__main__":
    single_plans()
    club_nights()
