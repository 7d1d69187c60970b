"""Whether the work after a change follows the change, not the size of the event or the club.

It speaks to Kibitz only through commands and HTTP, so `--checkout` can measure another release.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.imports import write_sheet
from tests.processes import ROOT, Installation, eventually
from tests.servers import Postgres

CLUB = "clubs/made-up/"
DEALS = 30
RESULTS = 8
TURNS = 5
IMPORTS = {"one event": [], "200 events": ["--split=day"]}
LARGE_CLUB = {"matches": 20_000, "players": 2_000, "a_day": 100}


class Site(Installation):
    """A made-up club, all of it public."""

    def take_in(self, *options: str, **size: int) -> float:
        write_sheet(self.folder / "scores.csv", **size)
        began = time.perf_counter()
        self.run("import_results", "scores.csv", "--club=made-up", "--event=play", *options)
        return time.perf_counter() - began

    def open_to_all(self) -> None:
        self.run("createsuperuser", "--noinput", "--username=ann", "--email=ann@example.org")
        self.token = self.run("token", "ann").stdout.strip()
        self.python(
            "from leagues.models import Event; from django.db.models import F;"
            "Event.objects.update(public=True, version=F('version') + 1)"
        )
        self.serve()

    def ask(self, method: str, path: str, **body: Any) -> Any:
        status, answer = self.api(method, path, body or None, token=self.token)
        assert status < 300, (path, answer)
        return answer

    def open_table(self, event: str) -> dict[str, Any]:
        rows = self.ask("GET", f"{event}standings/")["rows"]
        return self.ask("POST", f"{event}scorecards/", entries=[row["entry"] for row in rows[:4]])

    def rest(self) -> None:
        eventually(lambda: b'"outdated": 0' in self.request("GET", "/healthz")[2], 900)


def seconds_until(condition: Callable[[], bool], pause: float) -> float:
    began = time.perf_counter()
    while not condition():
        time.sleep(pause)
    return time.perf_counter() - began


def deal(new_site: Callable[[], Site]) -> None:
    """Both events have the same 40 entries, so their pages are of one size. They take turns."""
    event, waits = f"{CLUB}events/play/", {}
    for matches in (50, 5_000):
        site = new_site()
        site.run("migrate")
        site.python(
            "from tests.factories import *;"
            f"make_event(make_club('made-up'), slug='play', options={{'deals': {DEALS + 1}}})"
        )
        site.take_in(matches=matches, players=40)
        site.open_to_all()
        waits[site, site.open_table(event)["id"]] = []
        site.rest()

    def shows(site: Site, deals: int) -> bool:
        return site.api("GET", f"{event}standings/")[1]["live"][0]["deals"] == deals

    for number in range(1, DEALS + 1):
        for (site, scorecard), own in waits.items():
            time.sleep(0.2 + 0.1 * number / DEALS)  # Every phase of the runner's polling.
            path = f"scorecards/{scorecard}/deals/{number}/"
            site.ask("PUT", path, version=number, facts={"scores": [4, 3, 2, 1]})
            own.append(seconds_until(partial(shows, site, number), 0.005))
    few, many = (1000 * median(own) for own in waits.values())
    print(f"A deal is public beside 50 matches after {few:.0f} ms, beside 5,000 after {many:.0f}")
    print(f"  {many / few:.2f}x (target: at most 2x)")


def ratings(site: Site, name: str) -> None:
    """The event is finished, so each result also changes ranks, titles and the all-time table."""
    site.open_to_all()
    slug = site.ask("GET", f"{CLUB}events/")["results"][0]["slug"]
    event = f"{CLUB}events/{slug}/"
    site.ask("POST", f"{event}reopen/")
    tables = [site.open_table(event) for _ in range(2 * RESULTS)]
    site.ask("POST", f"{event}finish/")
    site.rest()

    def is_fresh(matches: int) -> bool:
        [found] = site.api("GET", f"{CLUB}ratings/")[1]["results"]
        return found["matches"] == matches and not found["stale"]

    waits = []
    for number, table in enumerate(reversed(tables), 1):
        if number <= RESULTS:
            site.rest()
        site.ask("PUT", f"scorecards/{table['id']}/result/", version=1, totals=[4, 3, 2, 1])
        waits.append(seconds_until(partial(is_fresh, LARGE_CLUB["matches"] + number), 0.1))
    print(f"Ratings follow a result in {name} (target: 2 s)")
    for when, own in (
        ("at rest", waits[:RESULTS]),
        ("behind the last one's season", waits[RESULTS:]),
    ):
        print(f"  {when}: median {median(own):.2f} s, worst {max(own):.2f} s")


def import_large_club(site: Site, name: str) -> float:
    site.run("migrate")
    seconds = site.take_in(*IMPORTS[name], **LARGE_CLUB)
    print(f"Importing 20,000 matches as {name}: {seconds:.1f} s")
    return seconds


def large_club_ratings(new_site: Callable[[], Site]) -> None:
    for name in IMPORTS:
        with new_site() as site:
            import_large_club(site, name)
            ratings(site, name)


def split_import(new_site: Callable[[], Site]) -> None:
    """The two imports take turns, since a machine's speed drifts within a minute."""
    seconds: dict[str, list[float]] = {name: [] for name in IMPORTS}
    for turn in range(TURNS):
        for name in sorted(IMPORTS, reverse=turn % 2 == 0):
            with new_site() as site:
                seconds[name].append(import_large_club(site, name))
    one, split = map(median, seconds.values())
    print(f"The split import takes {split:.1f} s, {split / one:.2f}x (target: at most 1.5x)")


@contextmanager
def sites(checkout: Path, *, postgres: bool) -> Iterator[Callable[[], Site]]:
    with ExitStack() as stack:
        server = stack.enter_context(Postgres()) if postgres else None

        def new_site() -> Site:
            site = Site(
                stack.enter_context(tempfile.TemporaryDirectory(prefix="kibitz-benchmark-")),
                [sys.executable, str(checkout / "manage.py")],
                PYTHONPATH=str(checkout),
                DATABASE_URL=server.new_database() if server else "",
            )
            return stack.enter_context(site)

        yield new_site


def main() -> None:
    parts = {"deal": deal, "ratings": large_club_ratings, "split": split_import}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=parts)
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the code to measure")
    arguments = parser.parse_args()
    for name, measure in parts.items():
        if arguments.only in (None, name):
            with sites(arguments.checkout.resolve(), postgres=arguments.postgres) as new_site:
                measure(new_site)


if __name__ == "__main__":
    main()
