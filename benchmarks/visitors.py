"""How long a save takes while visitors load the server, which is started here on loopback."""

import argparse
import json
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.proportion import CLUB, Site, sites
from tests.processes import ROOT

SEASON = "/c/made-up/~seasons/all-time/table.xlsx"
HALF_A_REQUEST = b"POST /api/v1/score/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
PAUSE_SECONDS = 0.2
TARGET_SECONDS = 1

Load = AbstractContextManager[Counter[int] | None]


@contextmanager
def crowd(size: int, visit: Callable[[], int]) -> Iterator[Counter[int]]:
    """Each visitor asks again as soon as they are answered. Counts the answers by status."""
    statuses: Counter[int] = Counter()
    over = threading.Event()

    def keep_asking() -> None:
        while not over.is_set():
            with suppress(OSError, HTTPException):
                statuses[visit()] += 1

    visitors = [threading.Thread(target=keep_asking) for _ in range(size)]
    for visitor in visitors:
        visitor.start()
    try:
        yield statuses
    finally:
        over.set()
        for visitor in visitors:
            visitor.join()


def long_bodies(site: Site, kilobytes: int) -> Load:
    body = json.dumps({"game": "schnapsen", "moves": [0] * (kilobytes * 1000 // 3)})
    return crowd(16, lambda: site.request("POST", "/api/v1/referee/", body)[0])


def downloads(site: Site, query: Callable[[], object] = str) -> Load:
    return crowd(8, lambda: site.request("GET", f"{SEASON}?{query()}")[0])


@contextmanager
def silent_phones(site: Site, phones: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(phones):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            phone.sendall(HALF_A_REQUEST)
            time.sleep(0.02)
        yield


def save_times(site: Site, table: dict[str, Any], seconds: float) -> list[float]:
    """The first deal of an open table is corrected over and over."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(PAUSE_SECONDS)
        facts = {"scores": [table["version"], 3, 2, 1]}
        path = f"scorecards/{table['id']}/deals/1/"
        began = time.perf_counter()
        table |= site.ask("PUT", path, version=table["version"], facts=facts)
        times.append(time.perf_counter() - began)
    return times


def prepare(site: Site) -> dict[str, Any]:
    """A season of 600 players and 100 events, and a table to score at."""
    site.run("migrate")
    site.python(
        "from tests.factories import *;"
        "make_event(make_club('made-up'), slug='tonight', names=4, options={'deals': 2})"
    )
    site.take_in("--split=day", matches=3_000, players=600, a_day=30)
    site.open_to_all()
    site.rest()
    table = site.open_table(f"{CLUB}events/tonight/")
    site.rest()
    began = time.perf_counter()
    status, _, file = site.request("GET", f"{SEASON}?first")
    assert status == 200, status
    print(f"The season's file has {len(file) // 1024} KB and takes", end=" ")
    print(f"{time.perf_counter() - began:.2f} s to make.")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="length of each load")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the code to measure")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
    arguments = parser.parse_args()
    with sites(arguments.checkout.resolve(), postgres=arguments.postgres) as new_site:
        site = new_site()
        table = prepare(site)
        loads: dict[str, Callable[[], Load]] = {
            "No load": nullcontext,
            "16 send 900 KB to referee/": partial(long_bodies, site, 900),
            "16 send 130 KB, just within the limit": partial(long_bodies, site, 130),
            "8 download the season": partial(downloads, site),
            "8 download it past the cache": partial(downloads, site, count().__next__),
            "7 phones stop in mid-request": partial(silent_phones, site, 7),
            "100 phones stop in mid-request": partial(silent_phones, site, 100),
        }
        for name, load in loads.items():
            with load() as statuses:
                times = save_times(site, table, arguments.seconds)
            print(
                f"{name}: {len(times)} saves, median {1000 * median(times):.0f} ms, "
                f"worst {1000 * max(times):.0f} ms"
                + (" (missed)" if max(times) >= TARGET_SECONDS else "")
                + (f"; visitors got {dict(statuses)}" if statuses else ""),
                flush=True,
            )


if __name__ == "__main__":
    main()
