"""Importing made-up four-player matches: what it costs, and how long another club waits."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from tests.night import Night
from tests.processes import ROOT, Installation

MANAGE = Path(__file__).parents[1] / "manage.py"
PLAYERS = 200
MATCHES_A_DAY = 15
EVENTS_WHEN_SPLIT = 500
BETWEEN_SAVES = 0.05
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


def beside_scoring(night: Night, title: str, *arguments: str) -> str:
    """Run a command while another club saves deals. It publishes everything before it ends."""
    site = night.site
    command = [sys.executable, "-m", "benchmarks.transactions", *arguments]
    night.waits.clear()

    def work() -> tuple[float, "subprocess.CompletedProcess[str]"]:
        start = perf_counter()
        done = subprocess.run(command, env=site.env, cwd=ROOT, capture_output=True, text=True)
        return perf_counter() - start, done

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            # Opening a table is a save too, so all of the time is covered.
            start = perf_counter()
            table = night.new_table()
            night.waits.append(perf_counter() - start)
            night.save_deal(table)
            sleep(BETWEEN_SAVES)
    seconds, done = working.result()
    if done.returncode:
        sys.exit(done.stderr)
    cpu = float(done.stdout.split()[-1])
    print(
        f"{title:28} {seconds:5.1f} s, longest of {len(night.waits):4} saves "
        f"{max(night.waits):.2f} s" + (f", longest transaction {cpu:.2f} s CPU" if cpu else ""),
        flush=True,
    )
    return done.stderr


def measure_waits(matches: int, database_url: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(folder, DATABASE_URL=database_url) as site,
    ):
        site.serve()
        night = Night(site, site.add_superuser("ann"))
        Night(site, night.token, "made-up")
        sheet = Path(folder, "scores.csv")
        write_sheet(sheet, matches, a_day=-(-matches // EVENTS_WHEN_SPLIT))
        for title, *flags in (
            ("Into a new event", "--event", "history"),
            ("Into an existing event", "--event", "made-up"),
            (f"Into {EVENTS_WHEN_SPLIT} new events", "--event", "night", "--split", "day"),
        ):
            said = beside_scoring(
                night, title, "import_results", str(sheet), "--club", "made-up", *flags
            )
            beside_scoring(night, "  undone", "undo_import", said.split()[-1])


def measure_growth() -> None:
    small, large = measure(5_000), measure(50_000)
    print(
        f"Ten times the data: {large.seconds / small.seconds:.1f} times the time, "
        f"{large.cpu_seconds / small.cpu_seconds:.1f} times the CPU time"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["growth", "waits"])
    parser.add_argument("--matches", type=int, default=34_000, help="for the waits")
    parser.add_argument("--postgres", metavar="URL", default="", help="an empty database")
    options = parser.parse_args()
    if options.only != "waits":
        measure_growth()
    if options.only != "growth":
        measure_waits(options.matches, options.postgres)


if __name__ == "__main__":
    main()
