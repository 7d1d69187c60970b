"""What a link says of itself in a chat: the same lines as a text and as a picture."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    text: str
    rank: int | None = None
    figure: str = ""
    is_ahead: bool = False

    def __str__(self) -> str:
        ranked = f"{self.rank}. {self.text}" if self.rank else self.text
        return f"{ranked} ({self.figure})" if self.figure else ranked


@dataclass(frozen=True)
class Preview:
    """`heading` stands over the lines, and `column` over their figures."""

    title: str
    subtitle: str = ""
    heading: str = ""
    lines: tuple[Line, ...] = ()
    column: str = ""

    @property
    def summary(self) -> str:
        lines = ", ".join(map(str, self.lines))
        return f"{self.heading}: {lines}" if self.heading and lines else lines or self.heading

    @property
    def description(self) -> str:
        """Chats cut it short, so the leaders come first."""
        return dotted([self.summary, self.subtitle])


def dotted(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)
