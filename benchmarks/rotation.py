"""How good rotations are and how long they take to plan: python -m benchmarks.rotation"""

import time

from scoring.rotation.planner import Layout, plan_rotation
from scoring.rotation.seating import meetings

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
    (14, 5, 4),
    (26, 6, 4),
    (15, 7, 3),
    (12, 200, 4),
    (1000, 10, 4),
    (1000, 200, 12),
]


def main() -> None:
    print("players  rounds  seats  repeats  most meetings  CPU seconds")
    for players, rounds, size in BEST_KNOWN + OTHERS:
        start = time.process_time()
        plan = plan_rotation(range(players), rounds, Layout(size, ANY_SIZE), seed=1)
        seconds = time.process_time() - start
        met = meetings(plan)
        print(
            f"{players:7}{rounds:8}{size:7}{met.total() - len(met):9}"
            f"{max(met.values()):15}{seconds:13.2f}"
        )


if __name__ == "__main__":
    main()
