"""Draws of one event take turns, so that the second finds the round drawn and plans nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.db import connection
from filelock import FileLock

from leagues.models import Event

LONGEST_WAIT_SECONDS = 15
# Events share a few files, since a lock file cannot safely be deleted.
LOCK_FILES = 64


@contextmanager
def turn_to_draw(event: Event) -> Iterator[None]:
    """Holds among the processes of one home folder, without holding up any score.

    It only saves work: a draw that cannot get its turn goes ahead, and is checked when it is saved.
    """
    path = settings.KIBITZ_HOME / "locks" / f"draw-{event.pk % LOCK_FILES}.lock"
    with ExitStack() as held:
        # Whoever has the turn may be waiting for this transaction to end.
        if not connection.in_atomic_block:
            with suppress(OSError):  # Also a timeout.
                held.enter_context(FileLock(path, timeout=LONGEST_WAIT_SECONDS))
        yield
