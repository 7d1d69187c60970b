"""The sheets of an XLSX workbook as lines of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import zip_longest
from typing import Any

from games.errors import Refusal
from games.messages import say
from leagues.transfer.spreadsheets import limits

FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
# A day and more, in a cell that is formatted as a time, arrives as a date after this one.
DAY_ZERO = datetime.fromisoformat("1899-12-31")
MOST_SHEETS_JUDGED = 30


class Book:
    """`titles` are those of the sheets that hold anything, and `visible` has the fullest first."""

    def __init__(self, data: bytes, parts: zipfile.ZipFile, book: Any) -> None:
        self.data, self.parts, self.book = data, parts, book
        sizes = {sheet.title: _count_values(self._xml(sheet.title)) for sheet in book.worksheets}
        self.titles = tuple(title for title, size in sizes.items() if size)
        by_size = sorted(sizes, key=lambda title: -sizes[title])
        shown = [t for t in by_size if sizes[t] and book[t].sheet_state == "visible"]
        self.visible = shown[:MOST_SHEETS_JUDGED] or by_size[:1]

    def lines(self, title: str) -> Iterator[list[str]]:
        if title not in (sheet.title for sheet in self.book.worksheets):
            message = say(
                "no_such_sheet",
                "The workbook has no sheet “%(sheet)s”. It has: %(sheets)s.",
                sheet=title,
                sheets=self.titles,
            )
            raise Refusal(message, "sheet")
        xml = self._xml(title)
        limits.check_shape(_count_values(xml, b"</c></row>"))
        unworked = FORMULA_WITHOUT_VALUE.search(xml)
        return _lines(self.book[title], self._formulas[title] if unworked else None)

    def _xml(self, title: str) -> bytes:
        return self.parts.read(self.book[title]._worksheet_path)

    @cached_property
    def _formulas(self) -> Any:
        return _load(self.data, values=False)


@contextmanager
def opened(data: bytes) -> Iterator[Book]:
    try:
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(data)) as parts:
            limits.check_unpacked_size(sum(part.file_size for part in parts.infolist()))
            with closing(_load(data, values=True)) as book:
                yield Book(data, parts, book)
    except Refusal:
        raise
    except Exception as error:
        # openpyxl passes on whatever zipfile, zlib, the XML parser or its own checks raise.
        message = say(
            "broken_workbook",
            "The file is damaged or is not an XLSX workbook. Save it again as XLSX or CSV.",
        )
        raise Refusal(message, "file") from error


def _load(data: bytes, values: bool) -> Any:
    # Imported here because it takes longer to load than most commands take to run.
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _count_values(xml: bytes, followed_by: bytes = b"") -> int:
    return sum(xml.count(end + followed_by) for end in (b"</v>", b"</is>", b":v>"))


def _lines(sheet: Any, formulas: Any) -> Iterator[list[str]]:
    """A formula that no spreadsheet has worked out shows as itself, never as an empty cell."""
    # Some programs state a size smaller than the sheet.
    sheet.reset_dimensions()
    if formulas is None:
        for values in sheet.iter_rows(values_only=True):
            yield [_text(value) for value in values]
        return
    formulas.reset_dimensions()
    for cells, typed in zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        yield [
            _text(formula if cell.value is None and cell.data_type == "n" else cell.value)
            for cell, formula in zip_longest(cells, typed)
        ]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value < DAY_ZERO + timedelta(days=10):
            return _text(value - DAY_ZERO)
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case datetime() if value.hour or value.minute:
            return value.isoformat(" ", "seconds")
        case datetime() | date():
            return value.isoformat()[:10]
        case float():
            text = f"{value:.6f}".rstrip("0").rstrip(".")
            # Three decimals would look like a group of thousands.
            return f"{text}0" if text[-4:-3] == "." else text
    return str(value)
