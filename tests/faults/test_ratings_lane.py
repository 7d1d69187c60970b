from pathlib import Path
from tempfile import gettempdir

import pytest
from filelock import FileLock

from tests.processes import ROOT, Installation, eventually
from tests.servers import Redis

SET_UP = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from tests.factories import make_club
from tests.leagues.ratings.past import evening
evening(make_club(), "night", [[2, 1]])
"""
OUTDATED = """
from leagues.models import Event, history
print([model.objects.get().stale for model in (Event, history.Season, history.GameHistory)])
"""


@pytest.mark.slow
def test_standings_pass_replays_that_wait_their_turn_and_none_is_lost(tmp_path):
    with Redis() as redis, Installation(tmp_path, CELERY_BROKER_URL=redis.url()) as site:
        site.run("migrate")
        worker = site.celery("worker", "--concurrency", "2")

        def stale():
            return site.run("shell", "--no-imports", "-c", OUTDATED, check=False).stdout.strip()

        # As if one of the worker's processes were in the middle of a long replay.
        with FileLock(Path(gettempdir(), f"kibitz-worker-{worker.popen.pid}.lock")):
            site.python(SET_UP)
            eventually(lambda: stale() == "[False, True, True]")
        eventually(lambda: stale() == "[False, False, False]")
