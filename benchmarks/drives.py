"""How good the plans for drives are, and how long they take. About four minutes."""

import time
from collections.abc import Sequence
from math import comb
from random import Random
from statistics import median

from scoring.drives.planner import plan_drive, repeats
from scoring.rotation.seating import Seating

# Latecomers and drop-outs.
CHANGES = ((1, 0), (2, 0), (0, 1), (0, 2), (1, 1))


def timed(
    players: Sequence[int], rounds: int, played: Sequence[Seating] = ()
) -> tuple[list[Seating], float]:
    began = time.process_time()
    plan = plan_drive(players, rounds, seed=1, played=played)
    return [*played, *plan], time.process_time() - began


def above_the_least(plan: Sequence[Seating], players: int) -> float:
    """Repeats of opponents, against what they would be if spread quite evenly over all pairs."""
    pairs = comb(players, 2)
    each, spare = divmod(4 * sum(len(seating.tables) for seating in plan), pairs)
    least = pairs * comb(each, 2) + spare * each
    found = repeats(plan)[1]
    return found / least - 1 if least else float(found > 0)


def report(what: str, runs: Sequence[tuple[list[Seating], float]]) -> None:
    repeating = sum(repeats(plan)[0] > 0 for plan, _ in runs)
    seconds = [each for _, each in runs]
    print(
        f"{what}: {repeating} of {len(runs)} plans repeat a partner; "
        f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"
    )


def main() -> None:
    whole = {size: timed(range(size), size - (size % 4 == 0)) for size in range(4, 101)}
    report("Whole cycles", list(whole.values()))
    excess = {size: above_the_least(plan, size) for size, (plan, _) in whole.items()}
    print("Opponents quite even for", [size for size in excess if not excess[size]])
    for sizes in (range(4, 26), range(26, 51), range(51, 101)):
        worst = max(excess[size] for size in sizes)
        print(f"  {sizes[0]} to {sizes[-1]}: at most {worst:.0%} more repeats")

    evenings = {size: timed(range(size), 6) for size in range(8, 101)}
    report("Six rounds", list(evenings.values()))
    repeating = [size for size, (plan, _) in evenings.items() if repeats(plan)[1]]
    print("  opponents repeat for", repeating)

    random, changed = Random(1), []
    for size in range(12, 101):
        late, gone = random.choice(CHANGES)
        rounds = size * 3 // 4
        played = whole[size][0][: random.randrange(1, rounds)]
        changed.append(timed(range(gone, size + late), rounds - len(played), played))
    report("The field changes", changed)
    report("2,000 players", [timed(range(2000), 200)])


if __name__ == "__main__":
    main()
