"""A club night played through the API of a real installation, with its own record of the scores."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.processes import eventually

MOST_SAVES_PER_SCORER = 500


class Night:
    """A public event of two entries, whose scores are typed in as they are."""

    def __init__(self, site, token, slug="night", deals=1):
        self.site, self.token, self.slug = site, token, slug
        self.path = f"clubs/{slug}/events/{slug}/"
        self.saved = []  # (scorecard, scores) of every acknowledged deal
        self.waits = []
        self._numbers = itertools.count(1)
        self.post("clubs/", slug=slug, name=slug)
        event = {"game": "points", "format": "free", "options": {"deals": deals}, "public": True}
        self.post(f"clubs/{slug}/events/", slug=slug, name=slug, **event)
        players = [self.post(f"clubs/{slug}/players/", name=name) for name in ("Jörg", "Győző")]
        self.entries = [self.post(f"{self.path}entries/", players=[p["id"]])["id"] for p in players]

    def call(self, method, path, data=None, key=None):
        """Sends again after a lost connection or a 503, as a careful client would."""

        def attempt():
            status, answer = self.site.api(method, path, data, token=self.token, key=key)
            return status != 503 and (status, answer)

        return eventually(attempt, seconds=120)

    def post(self, path, **data):
        status, answer = self.call("POST", path, data)
        assert status == 201, answer
        return answer

    def new_table(self):
        return self.post(f"{self.path}scorecards/", entries=self.entries)

    def save_deal(self, card):
        """Adds a deal unlike any other, reading the scorecard anew when someone else was first."""
        number = next(self._numbers)
        scores = [number, 1000 - 3 * number]
        for attempt in range(200):
            path = f"scorecards/{card['id']}/deals/{len(card['deals']) + 1}/"
            deal = {"version": card["version"], "facts": {"scores": scores}}
            started = time.monotonic()
            status, answer = self.call("PUT", path, deal, key=f"{self.slug}-{number}-{attempt}")
            self.waits.append(time.monotonic() - started)
            if status != 409:
                break
            card = self.call("GET", f"scorecards/{card['id']}/")[1]
        assert status in (200, 201), answer
        self.saved.append((card["id"], scores))

    def play(self, matches=1):
        for _ in range(matches):
            self.save_deal(self.new_table())

    @contextmanager
    def scoring(self, scorers=4):
        """Scorers keep saving for as long as the block runs, and a little before and after."""
        stop = threading.Event()

        def score():
            for _ in range(MOST_SAVES_PER_SCORER):
                if stop.wait(0.05):
                    return
                self.play()

        def save_some_more():
            goal = len(self.saved) + 2 * scorers
            eventually(lambda: len(self.saved) >= goal or any(job.done() for job in jobs))

        with ThreadPoolExecutor(scorers) as pool:
            jobs = [pool.submit(score) for _ in range(scorers)]
            try:
                save_some_more()
                yield
                save_some_more()
            finally:
                stop.set()
        for job in jobs:
            job.result()

    def standings(self):
        """As the public sees them; None while they are stale."""
        status, answer = self.site.api("GET", f"{self.path}standings/")
        if status == 200 and not answer["stale"]:
            return {row["entry"]: row["metrics"]["score"] for row in answer["rows"]}
        return None

    def check(self):
        """Every acknowledged deal is there once, and the standings come to add up to them."""
        assert self.saved
        for scorecard_id in {scorecard_id for scorecard_id, _ in self.saved}:
            deals = self.call("GET", f"scorecards/{scorecard_id}/")[1]["deals"]
            expected = [scores for saved_on, scores in self.saved if saved_on == scorecard_id]
            assert sorted(deal["points"] for deal in deals) == sorted(expected)
        totals = {
            entry: sum(scores[side] for _, scores in self.saved)
            for side, entry in enumerate(self.entries)
        }
        eventually(lambda: self.standings() == totals)
