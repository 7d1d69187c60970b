"""Fitting a text into a box, in a font that comes with Kibitz and so is the same on every host."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

FONTS = Path(__file__).parent.parent / "fonts"
LEADING = 1.15
SMALLEST = 24
LONGEST_TEXT = 400
NO_CHARACTER = "\uffff"


@dataclass(frozen=True)
class Fitted:
    font: ImageFont.FreeTypeFont
    lines: list[str]

    @property
    def width(self) -> float:
        return max(map(self.font.getlength, self.lines), default=0)


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    file = FONTS / f"SourceSerif4-{'Semibold' if bold else 'Regular'}.ttf"
    # The other layout engine needs a library of the host's.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def has_glyph(character: str) -> bool:
    drawn, blank = (bytes(font(SMALLEST).getmask(each)) for each in (character, NO_CHARACTER))
    return drawn != blank


def drawable(text: str) -> str:
    """Without the emoji and control characters that would come out as boxes."""
    composed = unicodedata.normalize("NFC", " ".join(text[:LONGEST_TEXT].split()))
    return " ".join("".join(c for c in composed if c.isalpha() or has_glyph(c)).split())


def fit(text: str, width: float, height: float, largest: int, bold: bool = False) -> Fitted:
    """As large as it goes. Only what does not fit at the smallest size is cut short."""
    text = drawable(text)
    for size in (*range(largest, SMALLEST, -2), SMALLEST):
        chosen, room = font(size, bold), max(int(height / (size * LEADING)), 1)
        if size > SMALLEST and chosen.getlength(text) > room * width:
            continue
        lines = _wrapped(text, chosen, width)
        if len(lines) <= room:
            return Fitted(chosen, lines)
    last = lines[room - 1]
    return Fitted(chosen, [*lines[: room - 1], last[: _fitting(last, chosen, width - size)] + "…"])


def _wrapped(text: str, chosen: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines = []
    while text:
        end = _fitting(text, chosen, width)
        if end < len(text):
            # After a space or a hyphen, unless one word is longer than the line.
            end = max(text.rfind(" ", 0, end + 1), text.rfind("-", 0, end)) + 1 or end
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return lines


def _fitting(text: str, chosen: ImageFont.FreeTypeFont, width: float) -> int:
    """How many characters go into one line: at least one."""
    ends = range(1, len(text) + 1)
    return max(bisect_right(ends, width, key=lambda end: chosen.getlength(text[:end])), 1)
