"""From a file's bytes to rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from charset_normalizer import from_bytes

from games.errors import Refusal
from games.messages import Message, say
from leagues.transfer.spreadsheets import limits, workbook
from leagues.transfer.spreadsheets.choices import DELIMITERS, Choices
from leagues.transfer.spreadsheets.writing import FORMULA_START

WORKBOOK = b"PK\x03"
ROWS_TO_JUDGE_A_SHEET = 500
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WITH_ZERO_BYTES = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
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
    """Empty rows are left out. A workbook has `sheets` and a `title`, and no `delimiter`."""

    rows: list[Row]
    notices: list[Message] = field(default_factory=list)
    delimiter: str = ""
    sheets: tuple[str, ...] = ()
    title: str = ""


def read_grid(data: bytes, choices: Choices, likely: str | None = None) -> Grid:
    """Of a workbook: the chosen sheet, else the `likely` one, else the fullest."""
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
    is_workbook = data.startswith(WORKBOOK)
    grid = _read_workbook(data, choices, likely) if is_workbook else _read_csv(data, choices)
    if not grid.rows:
        raise Refusal(say("empty_sheet", "There is nothing in this sheet."), "file")
    return grid


def read_sheet_starts(data: bytes, choices: Choices) -> list[Grid]:
    """The first rows of each visible sheet, the fullest first. Empty if there is no choice."""
    limits.check_size(len(data))
    if choices.sheet or not data.startswith(WORKBOOK):
        return []
    starts = []
    with workbook.opened(data) as book:
        for title in book.visible if len(book.visible) > 1 else ():
            with suppress(Refusal):
                rows = _rows(islice(book.lines(title), ROWS_TO_JUDGE_A_SHEET))
                starts += [Grid(rows, title=title)] if rows else []
    return starts


def _read_workbook(data: bytes, choices: Choices, likely: str | None) -> Grid:
    with workbook.opened(data) as book:
        title = choices.sheet or likely or book.visible[0]
        grid = Grid(_rows(book.lines(title)), sheets=book.titles, title=title)
    if len(book.titles) > 1 and not choices.sheet:
        grid.notices.append(
            say(
                "other_sheets",
                "Only the sheet “%(sheet)s” was read. These were not: %(others)s.",
                sheet=title,
                others=[other for other in book.titles if other != title],
            )
        )
    return grid


def _read_csv(data: bytes, choices: Choices) -> Grid:
    notices: list[Message] = []
    text = _decode(data, choices, notices)
    if "\0" in text:
        raise _not_a_sheet()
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
    if choices.encoding:
        try:
            return data.decode(choices.encoding)
        except (ValueError, LookupError):
            raise _wrong_encoding(choices.encoding) from None
    # Offered two code pages, the library often picks the wrong one for a short list of names.
    page = "1250" if choices.language == "hu" else "1252"
    encodings = WITH_ZERO_BYTES if b"\0" in data else ["utf_8", f"cp{page}"]
    # It decodes every byte, but is given next to no text to rate as prose, which a sheet is not.
    found = from_bytes(data, cp_isolation=encodings, steps=1, chunk_size=16, threshold=1).best()
    if found is None:
        raise _not_a_sheet()
    if found.encoding == f"cp{page}":
        notices.append(
            say(
                "code_page",
                "The file was read as %(encoding)s. Check that accented names look right.",
                encoding=f"windows-{page}",
            )
        )
    return str(found)


def _not_a_sheet() -> Refusal:
    message = say(
        "not_a_sheet",
        "This is neither a CSV file nor an XLSX workbook. If it is text, give its encoding.",
    )
    return Refusal(message, "encoding")


def _wrong_encoding(name: str) -> Refusal:
    message = say("wrong_encoding", "The file cannot be read as %(name)s text.", name=name)
    return Refusal(message, "encoding")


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
