"""A bracket laid out as pictures, each small enough for a page or a projector."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import mean

from django.utils.text import Truncator
from django.utils.translation import gettext

from games.rules import Rules
from leagues.core.records import EventRecord
from leagues.core.wording import words
from leagues.rounds.display.draws import Names
from scoring.brackets.picture import Box, Line, in_parts
from scoring.sheet import figure_as_written

WIDTH, LINE, CAPTION, GUTTER, GAP, TOP = 208, 24, 16, 28, 6, 28
# Longer names are squeezed into the box, and beyond the second figure take two small rows.
LETTERS_THAT_FIT, MOST_LETTERS = 21, 30
# The same for a small row, which is cut short beyond the second figure.
SMALL_LETTERS_THAT_FIT, MOST_SMALL_LETTERS = 27, 48


@dataclass(frozen=True, slots=True)
class LabelRow:
    text: str
    y: int
    is_squeezed: bool
    is_small: bool = False


@dataclass(frozen=True, slots=True)
class DrawnLine:
    line: Line
    label: str
    top: int
    score: int | None

    @property
    def label_rows(self) -> list[LabelRow]:
        if len(self.label) <= MOST_LETTERS:
            fitting = LETTERS_THAT_FIT + (3 if self.line.entry is None else 0)
            return [LabelRow(self.label, 17, _breadth(self.label) > fitting)]
        rows = zip(map(_shortened, _halves(self.label)), (10, 21), strict=True)
        return [LabelRow(row, y, _breadth(row) > SMALL_LETTERS_THAT_FIT, True) for row, y in rows]


def _halves(name: str) -> tuple[str, str]:
    """Between partners if there are any, or else at the gap nearest to the middle."""
    gaps = list(re.finditer("& ", name)) or list(re.finditer("[ -]", name))
    middle = len(name) // 2
    at = min((gap.end() for gap in gaps), key=lambda end: abs(end - middle), default=middle)
    return name[:at], name[at:]


def _shortened(row: str) -> str:
    name, mark, ticket = row.rpartition(" #")
    if mark and ticket.isdigit():
        return Truncator(name).chars(MOST_SMALL_LETTERS - 3) + mark + ticket
    return Truncator(row).chars(MOST_SMALL_LETTERS)


def _breadth(text: str) -> float:
    return sum(1.25 if letter.isupper() else 1 for letter in text)


@dataclass(frozen=True, slots=True)
class DrawnBox:
    box: Box
    caption: str
    x: int
    y: int
    lines: list[DrawnLine]

    @property
    def height(self) -> int:
        return LINE * len(self.lines)

    @property
    def middle(self) -> int:
        return self.y + self.height // 2


@dataclass
class Picture:
    title: str
    width: int = 0
    height: int = 0
    box_width: int = WIDTH
    headings: list[tuple[int, str]] = field(default_factory=list)
    boxes: list[DrawnBox] = field(default_factory=list)
    connectors: list[str] = field(default_factory=list)

    @property
    def has_play(self) -> bool:
        return any(each.box.status in ("ready", "playing") for each in self.boxes)


def bracket_pictures(record: EventRecord, names: Names, most_lines: int) -> list[Picture]:
    """A bracket with more than `most_lines` names in a column is cut into parts."""
    tables = {table.id: table.table for table in record.tables}
    pictures = []
    for stage in record.stages:
        boxes = stage.format.picture(stage.plain)
        artist = _Artist(boxes, names, tables, stage.plain.rules)
        losers = [box for box in boxes if box.section == "losers"]
        winners = [box for box in boxes if box.section != "losers"]
        title = gettext("Winners’ bracket") if losers else stage.row.name or gettext("Bracket")
        for whole, half in ((title, winners), (gettext("Losers’ bracket"), losers)):
            columns = [list(each) for _, each in groupby(half, key=lambda box: box.round)]
            parts = list(in_parts(columns, most_lines))
            for number, part in enumerate(parts, 1):
                named = {"bracket": whole, "number": number, "parts": len(parts)}
                of_parts = gettext("%(bracket)s, part %(number)s of %(parts)s") % named
                pictures.append(artist.draw(of_parts if len(parts) > 1 else whole, part))
    return pictures


class _Artist:
    def __init__(
        self, boxes: Sequence[Box], names: Names, tables: dict[int, int], rules: Rules
    ) -> None:
        self.rules = rules
        self.names = names
        self.tables = tables
        self.boxes = {box.slot: box for box in boxes}
        matches = (box for box in boxes if box.status not in ("bye", "empty"))
        self.numbers = {box.slot: number for number, box in enumerate(matches, 1)}

    def draw(self, title: str, columns: list[list[Box]]) -> Picture:
        picture = Picture(title, width=len(columns) * (WIDTH + GUTTER) - GUTTER + 2)
        placed: dict[str, DrawnBox] = {}
        for index, column in enumerate(columns):
            x, free_from = 1 + index * (WIDTH + GUTTER), TOP
            picture.headings.append((x, words(column[0].title)))
            for box in column:
                lines = self._lines(box)
                sources = dict.fromkeys(line.source.slot for line in box.lines if line.source)
                feeders = [placed[slot] for slot in sources if slot in placed]
                if box.section == "third_place":
                    feeders, free_from = [], free_from + LINE
                middle = round(mean(feeder.middle for feeder in feeders)) if feeders else 0
                y = max(free_from + CAPTION, middle - LINE * len(lines) // 2)
                drawn = placed[box.slot] = DrawnBox(box, self._caption(box), x, y, lines)
                free_from = y + drawn.height + GAP
                picture.height = max(picture.height, free_from)
                if box.status != "empty":
                    picture.boxes.append(drawn)
                    picture.connectors += [
                        f"M{each.x + WIDTH} {each.middle}H{x - GUTTER // 2}V{drawn.middle}H{x}"
                        for each in feeders
                        if each.box.status != "empty"
                    ]
        return picture

    def _caption(self, box: Box) -> str:
        parts = [words(box.title)] if box.section == "third_place" else []
        if box.slot in self.numbers:
            parts.append(gettext("Match %(number)s") % {"number": self.numbers[box.slot]})
        if box.table and box.status == "playing":
            parts.append(gettext("Table %(number)s") % {"number": self.tables[box.table]})
        return " · ".join(parts)

    def _lines(self, box: Box) -> list[DrawnLine]:
        lines = [*box.lines, *[Line(None)] * (2 - len(box.lines))]
        return [
            DrawnLine(
                line,
                self._label(box, line),
                LINE * index,
                figure_as_written(line.score, self.rules),
            )
            for index, line in enumerate(lines)
        ]

    def _label(self, box: Box, line: Line) -> str:
        if line.entry is not None:
            return self.names[line.entry]
        if box.status == "bye":
            return gettext("Bye")
        feed = line.source
        if feed is None or feed.slot not in self.numbers or box.status != "waiting":
            return "–"
        named = {"number": self.numbers[feed.slot], "place": feed.position + 1}
        if feed.position == 0:
            return gettext("Winner of match %(number)s") % named
        if len(self.boxes[feed.slot].lines) == 2:
            return gettext("Loser of match %(number)s") % named
        return gettext("Place %(place)s in match %(number)s") % named
