"""A league of 13 divisions, 130 teams and 1,202 fixtures, on a real server."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median
from typing import Any

from benchmarks.proportion import CLUB, Site, seconds_until, sites
from tests.processes import ROOT

SIZES = [12] * 4 + [10] * 5 + [8] * 4
SQUAD = 8
BOARDS = 3
SCHEDULES = 3
RESULTS = 20
SET_UP = """
import time
from leagues.core.actors import COMMAND
from leagues.teams.services.set_up import set_up_league
from tests.factories import make_club
club, began = make_club("made-up"), time.perf_counter()
set_up_league(club, COMMAND, name="Big", season="1", pasted={pasted!r}, public=True,
    game="schnapsen", format_options={{"cycles": 2}}, fixture={{"boards": {boards}}})
print(time.perf_counter() - began)
"""


def pasted_teams() -> str:
    """Every team shares its venue with one in another division."""
    numbers, venues, lines = count(), sum(SIZES) // 2, []
    for level, size in enumerate(SIZES, 1):
        lines.append(f"Division {level}:")
        for team in (next(numbers) for _ in range(size)):
            squad = ", ".join(f"Player {team}-{n}" for n in range(SQUAD))
            lines.append(f"Team {team}; Inn {team % venues}; {squad}")
    return "\n".join(lines)


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    began, answer = time.perf_counter(), action()
    return time.perf_counter() - began, answer


def schedule(site: Site, slugs: list[str]) -> None:
    times = []
    for turn in range(SCHEDULES):
        for slug in slugs if turn else ():
            site.ask("DELETE", f"{CLUB}events/{slug}/schedule/")
        site.rest()
        path = f"{CLUB}events/{slugs[0]}/schedule/"
        seconds, answer = timed(
            partial(site.ask, "POST", path, first_day="2100-01-04", together_with=slugs[1:])
        )
        times.append(seconds)
    drawn = sum(site.ask("GET", f"{CLUB}events/{slug}/fixtures/")["count"] for slug in slugs)
    clashes = [each for each in answer["warnings"] if "more than one team" in each]
    print(f"{drawn} fixtures, {len(clashes)} venue clashes (target: 5 s)")
    print(f"  scheduled: median {median(times):.2f} s, worst {max(times):.2f} s")


def results(site: Site, slug: str) -> None:
    """The division's other fixtures are all played, board by board."""
    event = f"{CLUB}events/{slug}/"
    squads = {
        t["id"]: t["players"] for t in site.ask("GET", f"{CLUB}teams/?page_size=200")["results"]
    }
    entries = {e["id"]: squads[e["team"]] for e in site.ask("GET", f"{event}entries/")["results"]}
    fixtures = site.ask("GET", f"{event}fixtures/?page_size=200")["results"]

    def save(fixture: dict[str, Any], board: int) -> None:
        named = {side: [entries[fixture[side]][board]] for side in ("home", "away")}
        path = f"fixtures/{fixture['id']}/boards/{board}/"
        site.ask("PUT", path, version=board, totals=[7, 3], **named)

    def page_counts(played: int) -> bool:
        """Every fixture is a home win, so the table's "won" column adds up to them."""
        page = site.request("GET", f"/c/made-up/{slug}/")[2].decode()
        rows = page.partition("<tbody>")[2].partition("</tbody>")[0].split("<tr>")[1:]
        return (
            sum(int(row.split('<td class="num">')[2].partition("<")[0]) for row in rows) == played
        )

    waits = []
    for played, fixture in enumerate(fixtures, 1):
        is_timed = played > len(fixtures) - RESULTS
        for board in range(1, BOARDS):
            save(fixture, board)
        if is_timed:
            site.rest()
        saving, _ = timed(partial(save, fixture, BOARDS))
        if is_timed:
            waits.append(saving + seconds_until(partial(page_counts, played), 0.01))
    print("From sending a fixture's last board to the public table (target: 1 s)")
    print(f"  median {median(waits):.2f} s, worst {max(waits):.2f} s")


def pages(site: Site, slug: str) -> None:
    site.rest()
    paths = ("~leagues/big/", "~teams/1/", f"{slug}/fixtures/", f"{slug}/grid/", "~calendar.ics")
    for path in paths:
        asks = (partial(site.request, "GET", f"/c/made-up/{path}?{n}") for n in range(5))
        times, answers = zip(*map(timed, asks), strict=True)
        assert {status for status, *_ in answers} == {200}
        print(f"Drawing {path} afresh: {1000 * median(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL server")
    with sites(ROOT, postgres=parser.parse_args().postgres) as new_site:
        site = new_site()
        site.run("migrate")
        seconds = site.python(SET_UP.format(pasted=pasted_teams(), boards=[1] * BOARDS))
        print(f"Set up from a paste with {SQUAD * sum(SIZES)} players in {float(seconds):.1f} s")
        site.open_to_all()
        [season] = site.ask("GET", f"{CLUB}leagues/big/")["seasons"]
        slugs = [each["event"] for each in season["divisions"]]
        schedule(site, slugs)
        results(site, slugs[0])
        pages(site, slugs[0])


if __name__ == "__main__":
    main()
