from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.night import Night

pytestmark = pytest.mark.slow

SCORERS = 16


def test_killing_the_server_amid_writes_loses_nothing(site):
    server = site.serve()
    night = Night(site, site.token)
    for _ in range(2):
        with night.scoring():
            server.kill()
            server = site.serve()
    night.check()


def test_sixteen_scorers_racing_for_one_scorecard_or_many_lose_nothing(site):
    site.serve("--workers", "2")
    one = Night(site, site.token, "one", deals=2 * SCORERS)
    many = Night(site, site.token, "many")
    card = one.new_table()
    with ThreadPoolExecutor(SCORERS) as pool:
        list(pool.map(one.save_deal, [card] * 2 * SCORERS))
        list(pool.map(many.play, [4] * SCORERS))
    one.check()
    many.check()


def test_one_write_sent_sixteen_times_at_once_counts_once(site):
    site.serve("--workers", "2")
    night = Night(site, site.token, deals=5)
    card = night.new_table()
    deal = {"version": card["version"], "facts": {"scores": [7, 3]}}
    path = f"scorecards/{card['id']}/deals/1/"
    with ThreadPoolExecutor(SCORERS) as pool:
        answers = list(pool.map(lambda _: night.call("PUT", path, deal, "same"), range(SCORERS)))
    assert {status for status, _ in answers} <= {200, 201}
    saved = night.call("GET", f"scorecards/{card['id']}/")[1]
    assert (saved["totals"], saved["version"]) == ([7, 3], card["version"] + 1)
