"""From a file's bytes to rows of text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from games.errors import Refusal
from games.messages import Message, say
from leagues.transfer.spreadsheets import limits, workbook
from leagues.transfer.spreadsheets.choices import DELIMITERS, Choices
from leagues.transfer.spreadsheets.writing import FORMULA_START

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
HUNGARIAN_AND_GERMAN = set("áéíóöőúüűäß–„”’\xa0")
INVISIBLE = "\ufeff\u200b\u200e\u200f"


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one a spreadsheet shows. `width` counts the empty cells at the end too."""

    number: int
    cells: list[str]
    width: int = 0

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Grid:
    """Empty rows are left out. A workbook has `sheets` and no `delimiter`."""

    rows: list[Row]
    notices: list[Message] = field(default_factory=list)
    delimiter: str = ""
    sheets: tuple[str, ...] = ()
    title: str = ""


def read_grid(data: bytes, choices: Choices) -> Grid:
    limits.check_size(len(data))
    if data.startswith(OLD_EXCEL):
        raise Refusal(
            say(
                "old_workbook",
                "This is an old .xls workbook or one with a password. "
                "Save it as .xlsx without a password, or as CSV.",
            ),
            "file",
        )
    grid = _read_workbook(data, choices) if data.startswith(b"PK\x03") else _read_csv(data, choices)
    if not grid.rows:
        raise Refusal(say("empty_sheet", "There is nothing in this sheet."), "file")
    return grid


def _read_workbook(data: bytes, choices: Choices) -> Grid:
    with workbook.opened(data, choices.sheet) as (title, titles, lines):
        grid = Grid(_rows(lines), sheets=titles, title=title)
    if len(titles) > 1 and not choices.sheet:
        grid.notices.append(
            say(
                "other_sheets",
                "Only the sheet “%(sheet)s” was read. These were not: %(others)s.",
                sheet=title,
                others=[other for other in titles if other != title],
            )
        )
    return grid


def _read_csv(data: bytes, choices: Choices) -> Grid:
    notices: list[Message] = []
    text = _decode(data, choices, notices)
    if "\0" in text:
        message = say("not_a_sheet", "This is neither a CSV file nor an XLSX workbook.")
        raise Refusal(message, "file")
    declared = re.match(r'"?sep=(.)"?[\r\n]', text)
    if choices.delimiter:
        delimiter = DELIMITERS[choices.delimiter]
    elif declared and declared[1] in DELIMITERS.values():
        delimiter = declared[1]
    else:
        delimiter = _find_delimiter(text[:50_000])
    rows = _rows(_lines(text, delimiter))
    return Grid(rows[1:] if declared else rows, notices, delimiter)


def _decode(data: bytes, choices: Choices, notices: list[Message]) -> str:
    marked = next((name for mark, name in BYTE_ORDER_MARKS if data.startswith(mark)), None)
    encoding = choices.encoding or marked or _unmarked_utf16(data[:400]) or "utf-8"
    try:
        return data.decode(encoding)
    except (ValueError, LookupError):
        pass
    if not choices.encoding and encoding == "utf-8":
        encoding = _code_page(data, choices.language)
        text = data.decode(encoding, "replace")
        if "\ufffd" not in text:
            notices.append(
                say(
                    "code_page",
                    "The file was read as %(encoding)s. Check that accented names look right.",
                    encoding=encoding,
                )
            )
            return text
    message = say("wrong_encoding", "The file cannot be read as %(name)s text.", name=encoding)
    raise Refusal(message, "encoding")


def _unmarked_utf16(start: bytes) -> str | None:
    if start.count(0) * 4 <= len(start):
        return None
    return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"


def _code_page(data: bytes, language: str) -> str:
    # Hungarian letters are the same in both pages, apart from ő and ű.
    letters = {
        letter for letter in set(data.decode("cp1250", "replace").lower()) if letter > "\x7f"
    }
    hungarian = bool(letters & set("őű")) and letters <= HUNGARIAN_AND_GERMAN
    return "windows-1250" if language == "hu" or hungarian else "windows-1252"


def _find_delimiter(start: str) -> str:
    """Commas also turn up in names, titles and numbers, so they are the last resort."""

    def lines_split(delimiter: str) -> int:
        lines = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter)
        return sum(len(line) > 1 for line in islice(lines, 200))

    counts = {delimiter: lines_split(delimiter) for delimiter in DELIMITERS.values()}
    enough = max(*counts.values(), 1) * 0.6
    return next((delimiter for delimiter, count in counts.items() if count >= enough), ",")


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for line in lines:
            # A quotation mark left open swallows the rows after it without any error.
            if any("\n" in cell and _holds_rows(cell, delimiter, len(line)) for cell in line):
                raise csv.Error
            number += 1
            yield line
    except csv.Error:
        message = say(
            "open_quote",
            "Row %(row)s has a quotation mark that is never closed, or a cell that is too long.",
            row=number + 1,
        )
        raise Refusal(message, "file") from None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    return any(
        line.count(delimiter) >= max(width - 1, 1) and re.search(r"\d", line)
        for line in cell.split("\n")[1:]
    )


def _rows(lines: Iterable[list[str]]) -> list[Row]:
    rows: list[Row] = []
    cells_seen = 0
    # Names, dates and scores repeat, so each is tidied and stored once.
    tidied: dict[str, str] = {"": ""}
    for number, line in enumerate(lines, 1):
        cells_seen += len(line)
        cells = [tidied[c] if c in tidied else tidied.setdefault(c, _tidy(c)) for c in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells, len(line)))
        limits.check_shape(len(rows), len(cells), cells_seen, number)
    return rows


def _tidy(cell: str) -> str:
    if cell.startswith("'") and FORMULA_START.match(cell):
        cell = cell[1:]
    return " ".join(cell.strip(INVISIBLE).split())
