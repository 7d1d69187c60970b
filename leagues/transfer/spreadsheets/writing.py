"""Any table as CSV or XLSX, with text that no spreadsheet will run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

Value = str | int | float | Fraction | Decimal | date | None
Rows = Iterable[Sequence[Value]]

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# Text that already starts with apostrophes gains one too, so that reading can undo this exactly.
FORMULA_START = re.compile(r"'*\s*[=+\-@＝＋－＠]|[\t\r]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
DECIMALS = 4


def download(name: str, format: str, header: Sequence[str], rows: Rows) -> HttpResponse:
    """The table as an attachment called `name`.csv or `name`.xlsx."""
    if format not in CONTENT_TYPES:
        raise Http404
    # Excel reads a CSV file as UTF-8 only when it starts with a byte-order mark.
    body = as_csv(header, rows).encode("utf-8-sig") if format == "csv" else as_xlsx(header, rows)
    response = HttpResponse(body, content_type=CONTENT_TYPES[format])
    file_name = re.sub(r"[^\w.-]+", "-", f"{name}.{format}")
    response["Content-Disposition"] = content_disposition_header(True, file_name) or "attachment"
    return response


def as_csv(header: Sequence[str], rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in chain([header], rows))
    return text.getvalue()


def as_xlsx(header: Sequence[str], rows: Rows) -> bytes:
    # Imported here because it takes longer to load than most commands take to run.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Kibitz")
    table = [[_plain(value) for value in row] for row in chain([header], rows)]
    for column in range(len(header)):
        widest = max(len(str(row[column] or "")) for row in table[:500] if column < len(row))
        sheet.column_dimensions[get_column_letter(column + 1)].width = min(max(widest, 6), 50) + 2
    sheet.freeze_panes = "A2"

    def cell(value: Any, bold: bool) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, NOT_IN_XML.sub("", value))
        text.data_type = "s"
        if bold:
            text.font = Font(bold=True)
        return text

    for number, row in enumerate(table):
        sheet.append([cell(value, number == 0) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _plain(value: Value) -> str | int | float | date | None:
    match value:
        case Fraction() | Decimal() | float():
            rounded = round(float(value), DECIMALS)
            return int(rounded) if rounded.is_integer() else rounded
        case datetime():
            return value.replace(tzinfo=None, microsecond=0)
        case int() | date() | None:
            return value
    return str(value)


def _csv_cell(value: Value) -> object:
    plain = _plain(value)
    return f"'{plain}" if isinstance(plain, str) and FORMULA_START.match(plain) else plain
