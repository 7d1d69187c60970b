"""How far an import has come."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection

from games.messages import Message, term
from leagues.transfer.services.imports.report import Report


class Phase(IntEnum):
    """The value is roughly the percentage of the work that comes before it."""

    READING = 0
    PLANNING = 25
    SAVING = 40
    RANKING = 75
    RATING = 90
    DONE = 100

    @property
    def label(self) -> Message:
        return {
            Phase.READING: term("Reading the file"),
            Phase.PLANNING: term("Checking the rows"),
            Phase.SAVING: term("Saving the rows"),
            Phase.RANKING: term("Working out standings"),
            Phase.RATING: term("Working out seasons and ratings"),
            Phase.DONE: term("Finished"),
        }[self]


class Watcher:
    """Is called with the matches saved, and hears of the phases. Other threads may read it."""

    def __init__(self, progress: Callable[[int, int], object] = lambda done, total: None) -> None:
        self.progress = progress
        self.phase = Phase.READING
        self.percent = 0

    def __call__(self, done: int, total: int) -> None:
        self.advance(done, total)
        self.progress(done, total)

    def begin(self, phase: Phase) -> None:
        self.phase, self.percent = phase, phase.value

    def advance(self, done: int, total: int) -> None:
        end = min((each for each in Phase if each > self.phase), default=Phase.DONE)
        self.percent = self.phase + (end - self.phase) * done // max(total, 1)

    def commit_with(self, report: Report) -> None:
        """Runs in the transaction that makes the import visible, and may refuse it."""


@contextmanager
def every_second(show: Callable[[], object]) -> Iterator[None]:
    """From another thread, since reading and planning cannot say how far they are."""
    stop = threading.Event()

    def tick() -> None:
        try:
            while not stop.wait(1):
                show()
        finally:
            connection.close()

    thread = threading.Thread(target=tick, name="import-progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
