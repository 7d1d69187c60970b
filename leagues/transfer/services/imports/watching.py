"""How far an import has come."""

from collections.abc import Callable
from enum import IntEnum

from leagues.transfer.services.imports.report import Report

# Called with the matches that are saved, and all that are to be.
Progress = Callable[[int, int], object]


class Phase(IntEnum):
    """The value is roughly the percentage of the work that comes before it."""

    READING = 0
    PLANNING = 25
    SAVING = 40
    RANKING = 75
    RATING = 90
    DONE = 100


class Watcher:
    """A `Progress` that also hears of the phases. Another thread may read it at any time."""

    def __init__(self, progress: Progress = lambda done, total: None) -> None:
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
