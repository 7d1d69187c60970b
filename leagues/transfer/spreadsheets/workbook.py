"""One sheet of an XLSX workbook as lines of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from itertools import zip_longest
from typing import Any

from games.errors import Refusal
from games.messages import say
from leagues.transfer.spreadsheets import limits

FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


@contextmanager
def opened(
    data: bytes, wanted: str | None
) -> Iterator[tuple[str, tuple[str, ...], Iterator[list[str]]]]:
    """The title of the sheet that is read, the titles of all that hold anything, and its lines.

    Unless one is `wanted`, the fullest visible sheet is read: covers and summaries are smaller.
    """
    try:
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(data)) as parts:
            limits.check_unpacked_size(sum(part.file_size for part in parts.infolist()))
            with closing(_load(data, values=True)) as book:
                xml = {sheet.title: parts.read(sheet._worksheet_path) for sheet in book.worksheets}
                sizes = {title: _count_values(text) for title, text in xml.items()}
                title = wanted or max(
                    xml, key=lambda title: (book[title].sheet_state == "visible", sizes[title])
                )
                titles = tuple(title for title in xml if sizes[title])
                if title not in xml:
                    message = say(
                        "no_such_sheet",
                        "The workbook has no sheet “%(sheet)s”. It has: %(sheets)s.",
                        sheet=title,
                        sheets=titles,
                    )
                    raise Refusal(message, "sheet")
                limits.check_shape(_count_values(xml[title], b"</c></row>"))
                unworked = FORMULA_WITHOUT_VALUE.search(xml[title])
                xml.clear()
                formulas = _load(data, values=False)[title] if unworked else None
                yield title, titles, _lines(book[title], formulas)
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
        case datetime() | date():
            return value.isoformat()[:10]
        case float():
            text = f"{value:.6f}".rstrip("0").rstrip(".")
            # Three decimals would look like a group of thousands.
            return f"{text}0" if text[-4:-3] == "." else text
    return str(value)
