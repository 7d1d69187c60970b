"""An import's progress on the command line."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from tqdm import tqdm

from leagues.core.wording import words
from leagues.transfer.services.imports.watching import Phase, Watcher, every_second

LAYOUT = "{percentage:3.0f}%|{bar:20}| {elapsed} {desc}"


class _Bar(Watcher):
    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream, self.count = stream, ""
        self.drawing = threading.Lock()
        self.bar: tqdm[Any] | None = None

    def __call__(self, done: int, total: int) -> None:
        super().__call__(done, total)
        self.count = f" ({done}/{total} matches saved)" if total else ""
        self.draw()

    def draw(self) -> None:
        with self.drawing:
            text = words(self.phase.label) + self.count
            if self.bar is None:
                self.bar = tqdm(
                    desc=text, total=100, initial=self.percent, file=self.stream, bar_format=LAYOUT
                )
            else:
                self.bar.n = self.percent
                self.bar.set_description_str(text)


@contextmanager
def import_bar(stream: TextIO) -> Iterator[Watcher]:
    """It shows after a second, or once something is saved: not in a quick refusal or dry run."""
    watcher = _Bar(stream)
    try:
        with every_second(watcher.draw):
            yield watcher
        watcher.begin(Phase.DONE)
    finally:
        if watcher.bar is not None:
            watcher.draw()
            watcher.bar.close()
