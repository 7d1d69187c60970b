"""Long work in short transactions, so that everyone else's saves get in between."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

from leagues.core.loading import select

TURN_SECONDS = 0.2
# A writer that waits for SQLite looks again every 0.1 s, so a shorter pause could starve it.
PAUSE_SECONDS = 0.11
POLL_SECONDS = 0.005

# Work that yields whenever it may be committed: true if what follows needs a turn of its own.
Steps = Iterator[bool | None]


class Turns:
    """Work that fits into one turn, or is inside a transaction already, is one transaction."""

    def __init__(self, begin: Callable[[], object]) -> None:
        """`begin` is the first thing in each transaction."""
        self.begin = begin
        self.are_several = False

    def take(self, steps: Steps, after_each: Callable[[], object] = lambda: None) -> None:
        for number in count():
            with _after_a_pause(is_due=number > 0 and connection.vendor == "sqlite"):
                is_done = self._take_one(steps)
            self.are_several |= not is_done
            after_each()
            if is_done:
                return

    def _take_one(self, steps: Steps) -> bool:
        may_commit = not connection.in_atomic_block
        with transaction.atomic():
            self.begin()
            end = time.monotonic() + TURN_SECONDS
            for is_break in steps:
                if may_commit and (time.monotonic() >= end or (is_break and self.are_several)):
                    return False
        return True


@contextmanager
def _after_a_pause(*, is_due: bool) -> Iterator[None]:
    """Long jobs queue for their turns, or each would fill the other's pauses."""
    if not is_due:
        yield
        return
    time.sleep(2 * POLL_SECONDS)
    with FileLock(settings.KIBITZ_HOME / "turns.lock").acquire(poll_interval=POLL_SECONDS):
        commits = select("PRAGMA data_version")
        time.sleep(PAUSE_SECONDS)
        # With several writers waiting, one may have found the lock taken by another.
        if select("PRAGMA data_version") != commits:
            time.sleep(PAUSE_SECONDS)
        yield
