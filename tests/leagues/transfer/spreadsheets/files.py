"""Small made-up sheets."""

import io

import pytest
from openpyxl import Workbook

from games.errors import Refusal
from leagues.models.imports import SheetKind
from leagues.transfer.services.imports.spreadsheets import open_spreadsheet
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.results import read_matches


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def results(sheet, /, **choices):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    opened = open_spreadsheet(SheetKind.RESULTS, data, "made-up", Choices(**choices))
    return read_matches(opened.table, opened.roles, opened.choices)


def read(sheet, /, **choices):
    """Each match as a line such as `Anna 3, Ben+Cilli 1`."""
    return [
        ", ".join(
            f"{'+'.join(side)} {score}" for side, score in zip(m.sides, m.scores, strict=True)
        )
        for m in results(sheet, **choices).matches
    ]


def days(sheet, **choices):
    return [str(match.day) for match in results(sheet, **choices).matches]


def notices(sheet, **choices):
    return " ".join(map(str, results(sheet, **choices).notices))


def refusal(sheet, /, **choices):
    with pytest.raises(Refusal) as caught:
        results(sheet, **choices)
    return caught.value
