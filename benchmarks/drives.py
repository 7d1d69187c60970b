"""How good the plans for drives are, and how long they take. About five minutes."""

import time

from scoring.drives.planner import plan_drive, repeats


def main() -> None:
    print("players rounds change  partners opponents seconds")
    for size in range(4, 101):
        # A whole cycle; then the same field with drop-outs or latecomers after round 3.
        whole = size - 1
        for change in (0, -1, 2) if size in (12, 24, 60, 98) else (0,):
            played = plan_drive(range(size), whole, seed=1)[:3] if change else []
            rounds = whole + min(change, 0) - len(played)
            began = time.process_time()
            plan = plan_drive(range(size + change), rounds, seed=1, played=played)
            seconds = time.process_time() - began
            partners, opponents = repeats(played + plan)
            print(f"{size:7} {rounds:6} {change:+6} {partners:9} {opponents:9} {seconds:7.2f}")


if __name__ == "__main__":
    main()
