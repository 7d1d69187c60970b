"""Background work in the supervisor process: tasks when there is no broker, and housekeeping."""

import gc
import logging
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import connection
from filelock import FileLock

from leagues import tasks
from leagues.hosting import backups, database
from leagues.transfer.services.imports import backstage

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
MOST_POLLS_FOR_A_LULL = 5
BACKUP_CHECK_SECONDS = 600
LEFTOVER_CHECK_SECONDS = 30
PAUSE_AFTER_FAULT_SECONDS = 1


def start() -> None:
    if settings.TASK_RUNNER == "embedded":
        # Each lane has a thread, and short turns keep long rating runs from slowing standings.
        sys.setswitchinterval(0.0005)
        # Publishing makes many small records and no cycles, so looking for them is time lost.
        gc.set_threshold(1_000_000)
        _repeat("standings", partial(tasks.run_outdated, "standings"), POLL_SECONDS)
        _repeat("history", history_in_a_lull, POLL_SECONDS)
    _repeat("leftovers", backstage.clear_abandoned, LEFTOVER_CHECK_SECONDS)
    if database.is_embedded():
        _repeat("backups", backups.make_daily, BACKUP_CHECK_SECONDS)


def history_in_a_lull() -> None:
    """Amid a run of saves, seasons and ratings would slow them, and be outdated at once."""
    if not tasks.has_work("history"):
        return
    for _ in range(MOST_POLLS_FOR_A_LULL):
        if not tasks.has_work("standings"):
            break
        time.sleep(POLL_SECONDS)
    tasks.run_outdated("history")


def _repeat(name: str, job: Callable[[], object], pause: float) -> None:
    def loop() -> None:
        # A second server on the same home folder waits here until the first one is gone.
        with FileLock(settings.KIBITZ_HOME / f"{name}.lock").acquire(poll_interval=0.5):
            while True:
                try:
                    job()
                except Exception:
                    logger.exception("Background work on %s failed and will be tried again.", name)
                    connection.close()
                    time.sleep(PAUSE_AFTER_FAULT_SECONDS)
                time.sleep(pause)

    threading.Thread(target=loop, name=name, daemon=True).start()
