"""This checkout against an earlier commit, on PostgreSQL. Needs git and wrk; about 2 minutes."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks.server.__main__ import READS, milliseconds, played, takedown, visibility, watch_for
from benchmarks.server.site import THIS_CHECKOUT, Site, running_site, wait_until_idle
from tests.servers import Postgres

RELEASE = "f5523dc"


class DurablePostgres(Postgres):
    """A save has to wait for the disk, as it does in a real installation."""

    fsync = "on"


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="kibitz-release-") as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=THIS_CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


def in_turns(sites: Sequence[Site], turns: int) -> Iterator[Site]:
    """Each goes first as often as the other."""
    for turn in range(turns):
        yield from reversed(sites) if turn % 2 else sites


def page_rates(old: Site, new: Site, turns: int, seconds: int) -> None:
    path = READS["page"]
    rates: dict[Site, list[float]] = {old: [], new: []}
    for site in rates:
        site.rate(path, 1)  # Both processes draw the page, and connect.
    for site in in_turns([old, new], turns):
        rates[site].append(site.rate(path, seconds))
    for name, site in (("then", old), ("now", new)):
        print(
            f"Standings page {name} ({len(site.get(path)) // 1024} KB): {median(rates[site]):.0f}/s"
            f" ({min(rates[site]):.0f} to {max(rates[site]):.0f})"
        )
    print(f"  {median(rates[new]) / median(rates[old]):.2f}x the rate; the target is at least 1.5x")


def save_a_round(site: Site) -> tuple[list[float], float]:
    """Each save's time, and the wait until the last is public. Then the results are taken back."""
    cards, (count, _) = site.facts["cards"], played(site)
    saves = [
        milliseconds(partial(site.change_card, card, "result", totals=[7, card % 7]))
        for card in cards
    ]
    wait = milliseconds(partial(watch_for, site, count + 2 * len(cards)))
    for card in cards:
        site.change_card(card, "reopen", "POST")
    wait_until_idle(site)
    return saves, wait


def save_times(old: Site, new: Site, turns: int) -> None:
    rounds: dict[Site, list[tuple[list[float], float]]] = {old: [], new: []}
    for site in rounds:
        save_a_round(site)  # Connections are made, and modules loaded.
    for turn, site in enumerate(in_turns([old, new], turns)):
        time.sleep(turn % 10 / 100)  # To meet the runner at every point of its polling.
        rounds[site].append(save_a_round(site))
    means, medians = {}, {}
    for name, site in (("then", old), ("now", new)):
        saves = [each for times, _ in rounds[site] for each in times]
        means[site], medians[site] = mean(saves), median(saves)
        print(
            f"Saving {len(saves)} results {name}: mean {means[site]:.2f} ms,"
            f" median {medians[site]:.2f} ms, worst {max(saves):.0f} ms;"
            f" a round's last is public after {median(wait for _, wait in rounds[site]):.0f} ms"
        )
    print(
        f"  {means[new] / means[old]:.2f}x the time in all, {medians[new] / medians[old]:.2f}x"
        " the median; the target is at most 0.4x"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", default=RELEASE)
    parser.add_argument("--postgres", metavar="URL", help="instead of starting a server of its own")
    parser.add_argument("--only", choices=["pages", "saves"])
    parser.add_argument("--turns", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=2, help="length of each read run")
    arguments = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on PATH.")
    with ExitStack() as stack:
        postgres = arguments.postgres or stack.enter_context(DurablePostgres()).url()
        earlier = stack.enter_context(checked_out(arguments.against))
        old = stack.enter_context(running_site("small", postgres, earlier))
        new = stack.enter_context(running_site("small", postgres))
        if arguments.only != "saves":
            page_rates(old, new, arguments.turns, arguments.seconds)
        if arguments.only != "pages":
            save_times(old, new, arguments.turns)
        if not arguments.only:
            visibility(new)
            takedown(new)


if __name__ == "__main__":
    main()
