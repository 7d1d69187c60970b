"""Importing and rating 5,000 and 50,000 made-up four-player matches, each in a fresh process."""

import csv
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from random import Random
from time import perf_counter

MANAGE = Path(__file__).parents[1] / "manage.py"
PLAYERS = 200
MATCHES_A_DAY = 15
# Linux counts peak memory in kilobytes, and macOS in bytes.
PEAK_UNITS_IN_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.1f} s, {self.cpu_seconds:5.1f} s CPU, {self.megabytes:3.0f} MB"


def write_sheet(
    path: Path, matches: int, players: int = PLAYERS, a_day: int = MATCHES_A_DAY
) -> None:
    random = Random(1)
    skills = [random.gauss(0, 10) for _ in range(players)]
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["match", "date", "player", "score"])
        for match in range(matches):
            day = date(2010, 1, 1) + timedelta(match // a_day)
            for player in random.sample(range(players), 4):
                score = round(random.gauss(skills[player], 30))
                sheet.writerow([match + 1, day, f"Player {player}", score])


def run(home: Path, *arguments: str) -> Cost:
    """Without a broker, a command publishes standings, seasons and ratings before it ends."""
    environment = {**os.environ, "KIBITZ_HOME": str(home), "CELERY_BROKER_URL": ""}
    environment.pop("DATABASE_URL", None)
    with tempfile.TemporaryFile() as output:
        start = perf_counter()
        command = [sys.executable, str(MANAGE), *arguments]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - start
        if status:
            output.seek(0)
            sys.exit(output.read().decode())
    return Cost(
        seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / PEAK_UNITS_IN_A_MEGABYTE
    )


def measure(matches: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        home, sheet = Path(folder, "home"), Path(folder, "scores.csv")
        write_sheet(sheet, matches)
        run(home, "migrate")
        command = ("import_results", str(sheet), "--club", "made-up", "--event", "history")
        cost = run(home, *command)
        print(f"{matches:6} matches, imported and rated: {cost}")
        print(f"{matches:6} matches, the same file again: {run(home, *command)}")
        print(f"{matches:6} matches, undone:              {run(home, 'undo_import', '1')}")
    return cost


def main() -> None:
    small, large = measure(5_000), measure(50_000)
    print(
        f"Ten times the data: {large.seconds / small.seconds:.1f} times the time, "
        f"{large.cpu_seconds / small.cpu_seconds:.1f} times the CPU time"
    )


if __name__ == "__main__":
    main()
