"""Measure the speed targets. Needs wrk on PATH, and takes about four minutes."""

import argparse
import json
import shutil
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks.server.site import Site, rate_of, running_site

EVENT = "/api/v1/clubs/bench/events/open/"
READS = {"page": "/c/bench/open/", "json": EVENT + "standings/"}
REPEATS = 5
# Long enough for the standings to be published between two saves, as at a real desk.
PAUSE_SECONDS = 0.2


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def read_rates(sites: Sequence[Site], seconds: int) -> None:
    """Runs alternate, so that a slow moment of the machine hits every contender alike."""
    small = sites[0]
    for name, path in READS.items():
        body = small.get(path)
        (small.home / f"{name}.body").write_bytes(body)
        contenders = [(small, f"/bare/read/{small.facts['event']}/{name}/")]
        contenders += [(site, path) for site in sites]
        runs = [[site.rate(path, seconds) for site, path in contenders] for _ in range(REPEATS)]
        bare, ours, *large = map(median, zip(*runs, strict=True))
        print(
            f"Standings {name} ({len(body) // 1024} KB): {ours:.0f}/s, "
            f"bare view {bare:.0f}/s, {ours / bare:.2f}x"
        )
        for rate in large:
            print(f"  in the large database: {rate:.0f}/s, taking {ours / rate:.2f}x as long")


def save_times(sites: Sequence[Site]) -> None:
    """After each save, the first visitor has the page drawn afresh."""
    small = sites[0]
    bare: list[float] = []
    saves: list[list[float]] = [[] for _ in sites]
    redraws: list[list[float]] = [[] for _ in sites]
    write = partial(small.ask, "POST", f"/bare/write/{small.facts['club']}/", {})
    for number in range(1, 5):
        facts = {"ending": "claim", "by": number % 2, "band": "33_up"}
        for table in range(12):
            time.sleep(PAUSE_SECONDS)
            bare.append(milliseconds(write))
            for site, saved, redrawn in zip(sites, saves, redraws, strict=True):
                card = site.facts["cards"][table]
                time.sleep(PAUSE_SECONDS)
                saved.append(
                    milliseconds(partial(site.change_card, card, f"deals/{number}", facts=facts))
                )
                time.sleep(2 * PAUSE_SECONDS)
                redrawn.append(milliseconds(partial(site.get, READS["page"])))
    save, *large_save = map(median, saves)
    redraw, *large_redraw = map(median, redraws)
    print(
        f"Saving a deal: {save:.1f} ms, bare view {median(bare):.1f} ms, {save / median(bare):.1f}x"
    )
    for each in large_save:
        print(f"  in the large database: {each:.1f} ms, {each / save:.2f}x")
    print(f"Drawing the page after a change: {redraw:.1f} ms")
    for each in large_redraw:
        print(f"  in the large database: {each:.1f} ms, {each / redraw:.2f}x")


def played(site: Site) -> tuple[int, bool]:
    answer = json.loads(site.get(READS["json"]))
    return sum(row["played"] for row in answer["rows"]), answer["stale"]


def watch_for(site: Site, expected: int) -> None:
    while (seen := played(site))[0] != expected:
        assert seen[1], "The standings were behind without saying so."
        time.sleep(0.01)


def visibility(site: Site) -> None:
    load = site.load(READS["page"], seconds=90)
    time.sleep(1)
    saves, delays = [], []
    count, _ = played(site)
    for card in site.facts["cards"][20:40]:
        count += 2
        saves.append(milliseconds(partial(site.change_card, card, "result", totals=[7, 2])))
        delays.append(milliseconds(partial(watch_for, site, count)))
        time.sleep(0.3)
    assert load.poll() is None, "The read load ended before the last result."
    load.send_signal(signal.SIGINT)  # It stops, and reports.
    print(
        f"Under {rate_of(load):.0f} reads/s, saving a result: median {median(saves):.0f} ms;"
        f" from then until it is public: median {median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )


def takedown(site: Site) -> None:
    site.ask("PATCH", EVENT, {"public": False})
    statuses = set()
    for path in [*READS.values()] * 20:
        site.link.close()  # New connections reach both server processes.
        statuses.add(site.ask("GET", path)[0])
    print(f"Answers straight after making the event private: {sorted(statuses)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make scratch databases on")
    parser.add_argument("--seconds", type=int, default=2, help="length of each read run")
    parser.add_argument("--small", action="store_true", help="leave out the large database")
    arguments = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on PATH.")
    with ExitStack() as stack:
        sizes = ["small"] if arguments.small else ["small", "large"]
        sites = [stack.enter_context(running_site(size, arguments.postgres)) for size in sizes]
        print("Deals in the database:", *(f"{site.facts['deals']:,}" for site in sites))
        read_rates(sites, arguments.seconds)
        save_times(sites)
        visibility(sites[0])
        takedown(sites[0])
    with running_site("scaling", arguments.postgres) as site:
        few, many = (1000 * seconds for seconds in site.facts["recompute"])
    print(f"Recomputing 128 entries: {few:.0f} ms; 1,280: {many:.0f} ms, {many / few:.1f}x")


if __name__ == "__main__":
    main()
