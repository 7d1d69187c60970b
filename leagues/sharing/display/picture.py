"""A preview drawn as a page of a score book. It is a PNG, since chats show no SVG."""

import io
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from leagues.clubs.colours import WHITE, palettes
from leagues.models import Club, Emblem
from leagues.sharing.display.lettering import LEADING, Fitted, fit
from leagues.sharing.display.preview import Line, Preview

WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT = 64, WIDTH - 64
# Down the page: where each part ends.
BAND, TITLE, SUBTITLE, HEADING, LINES = 96, 212, 256, 318, 606
EMBLEM = 68
RANK_COLUMN = 84
GAP = 28
LEAST_LINES, MOST_LINES = 3, 8
# As in frame.css.
PAPER, INK, MUTED, RULE = "#fbf8f1", "#22211d", "#5f5b50", "#dcd5c3"
KEPT_PICTURES = 128


@dataclass(frozen=True)
class Letterhead:
    """All that a picture shows of its club."""

    club: int
    name: str
    colour: str
    emblem_digest: str

    @classmethod
    def of(cls, club: Club) -> "Letterhead":
        return cls(club.pk, club.name, club.colour, club.emblem_digest)


@lru_cache(KEPT_PICTURES)
def draw_picture(head: Letterhead, preview: Preview) -> bytes:
    """Kept by what it shows, so neither a new address nor a deal elsewhere has it drawn again."""
    page = Page(head)
    page.write(
        fit(preview.title, RIGHT - LEFT, TITLE - BAND - 16, 68, True), LEFT, BAND + 16, TITLE
    )
    page.write(fit(preview.subtitle, RIGHT - LEFT, 0, 32), LEFT, TITLE, SUBTITLE, MUTED)
    page.table(preview)
    file = io.BytesIO()
    page.image.save(file, "PNG")
    return file.getvalue()


class Page:
    def __init__(self, head: Letterhead) -> None:
        self.palette = palettes(head.colour).light
        self.image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.pen.rectangle((0, 0, WIDTH, BAND), self.palette.band)
        left = LEFT
        if emblem := head.emblem_digest and Emblem.objects.filter(club=head.club).first():
            self._paste(emblem)
            left += EMBLEM + 20
        self.write(fit(head.name, RIGHT - left, BAND - 24, 40, True), left, 0, BAND, WHITE)

    def _paste(self, emblem: Emblem) -> None:
        tile = Image.open(io.BytesIO(emblem.picture)).convert("RGB")
        corners = Image.new("L", tile.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *tile.size), tile.width // 6, 255)
        size = (EMBLEM, EMBLEM)
        self.image.paste(tile.resize(size), (LEFT, (BAND - EMBLEM) // 2), corners.resize(size))

    def write(
        self, text: Fitted, x: float, top: float, bottom: float, ink: str = INK, side: str = "l"
    ) -> None:
        """Midway between `top` and `bottom`, with its left or its right `side` at `x`."""
        step = text.font.size * LEADING
        first = (top + bottom - step * (len(text.lines) - 1)) / 2 + text.font.size / 3
        for index, line in enumerate(text.lines):
            self.pen.text((x, first + index * step), line, ink, text.font, f"{side}s")

    def table(self, preview: Preview) -> None:
        """Lines that nobody fills stay ruled, as in a book."""
        lines = preview.lines[:MOST_LINES]
        count = max(len(lines), LEAST_LINES)
        height = (LINES - HEADING) // count
        left = LEFT + (RANK_COLUMN + GAP if any(line.rank for line in lines) else GAP)
        for index in range(count):
            top = HEADING + index * height
            if index < len(lines):
                self._line(lines[index], left, top, top + height)
            self.pen.rectangle((LEFT, top + height - 1, RIGHT, top + height), RULE)
        for x in (left - GAP, left - GAP + 6):
            self.pen.rectangle((x, HEADING, x + 1, HEADING + count * height), self.palette.accent)
        column = fit(preview.column, WIDTH / 3, 0, 28)
        heading = fit(preview.heading, RIGHT - LEFT - column.width - GAP, 0, 30, True)
        self.write(heading, LEFT, SUBTITLE + 14, HEADING, self.palette.accent)
        self.write(column, RIGHT - GAP / 2, SUBTITLE + 14, HEADING, MUTED, "r")
        self.pen.rectangle((LEFT, HEADING - 1, RIGHT, HEADING + 1), INK)

    def _line(self, line: Line, left: int, top: int, bottom: int) -> None:
        size, right = min(52, int((bottom - top) * 0.68)), RIGHT - GAP / 2
        if line.is_ahead:
            self.pen.rectangle((LEFT, top + 1, RIGHT, bottom), self.palette.accent_wash)
        if line.rank:
            rank = fit(str(line.rank), RANK_COLUMN, 0, size, True)
            self.write(rank, left - GAP - 24, top, bottom, self.palette.accent, "r")
        figure = fit(line.figure, WIDTH / 4, 0, size, True)
        self.write(figure, right, top, bottom, side="r")
        room = right - left - figure.width - GAP
        self.write(fit(line.text, room, bottom - top - 10, size, line.is_ahead), left, top, bottom)
