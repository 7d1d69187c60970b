"""Small made-up sheets."""

import io

import pytest
from openpyxl import Workbook

from games.errors import Refusal
from leagues.models.imports import SheetKind
from leagues.transfer.services.imports.spreadsheets import open_spreadsheet
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.players import read_members
from leagues.transfer.spreadsheets.questions import Question, answered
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


def members(sheet, /, **choices):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    opened = open_spreadsheet(SheetKind.PLAYERS, data, "made-up", Choices(**choices))
    return [each.name for each in read_members(opened.table, opened.roles, opened.choices).members]


def read(sheet, /, **choices):
    """Each match as a line such as `Anna 3, Ben+Cilli 1`."""
    return [
        ", ".join(
            f"{'+'.join(side)} {score}" for side, score in zip(m.sides, m.scores, strict=True)
        )
        for m in results(sheet, **choices).matches
    ]


def question(sheet, /, reader=read, **choices):
    with pytest.raises(Question) as caught:
        reader(sheet, **choices)
    return caught.value


def answers(sheet, /, reader=read, **choices):
    """What each answer to the sheet's question reads."""
    asked = question(sheet, reader, **choices)
    chosen = (answered(Choices(**choices), each.answer) for each in asked.alternatives)
    return [reader(sheet, **vars(each)) for each in chosen]


def days(sheet, /, **choices):
    return [str(match.day) for match in results(sheet, **choices).matches]


def notices(sheet, /, **choices):
    return " ".join(map(str, results(sheet, **choices).notices))


def refusal(sheet, /, **choices):
    with pytest.raises(Refusal) as caught:
        results(sheet, **choices)
    return caught.value
