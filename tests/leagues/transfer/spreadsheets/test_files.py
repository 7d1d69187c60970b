import csv
import io
import zipfile
from datetime import date, datetime
from fractions import Fraction
from itertools import permutations

import pytest
from openpyxl import load_workbook

from leagues.transfer.spreadsheets import limits
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.grid import read_grid
from leagues.transfer.spreadsheets.writing import as_csv, as_xlsx
from tests.leagues.transfer.spreadsheets.files import (
    days,
    members,
    notices,
    read,
    refusal,
    workbook,
)

RISKY = ["=1+1", "+49", "-x", "@home", "'=1", "#N/A"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_usual_encoding_and_separator_is_read(encoding, separator, line_end):
    sheet = f"Müller{separator}Jörg{line_end}3{separator}1{line_end}"
    assert read(sheet.encode(encoding)) == ["Müller 3, Jörg 1"]


def test_the_code_page_follows_the_clubs_language():
    assert read("Gergő;Szűcs\n1;2".encode("cp1250"), language="hu") == ["Gergő 1, Szűcs 2"]
    assert read("João;Simões\n1;2".encode("cp1252")) == ["João 1, Simões 2"]
    assert read("Čech;Bo\n1;2".encode("cp1250"), language="hu") == ["Čech 1, Bo 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_few_short_names_are_not_taken_for_another_encoding(encoding):
    for pair in permutations(["Zoë", "Åsa", "Weiß", "Özil", "Niño"], 2):
        assert members("\n".join(pair).encode(encoding)) == list(pair)
    assert read("Jörg Müller,Bo\n−5,1".encode()) == ["Jörg Müller -5, Bo 1"]


def test_another_code_page_is_named_and_can_be_chosen():
    sheet = "Győző;Paweł\n3;5".encode("cp1250")
    assert "windows-1252" in notices(sheet, language="de")
    assert read(sheet, language="de", encoding="windows-1250") == ["Győző 3, Paweł 5"]


@pytest.mark.parametrize("name", ["Anna", "Jörg", "Győző"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_without_its_mark(name, encoding):
    assert read(f"{name},Bo\n3,5".encode(encoding)) == [f"{name} 3, Bo 5"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_decides_its_encoding(encoding):
    data = (("x" * 100_000 + ",1\n") * 105 + "Jörg,2").encode(encoding)
    assert read_grid(data, Choices()).rows[-1].cells == ["Jörg", "2"]


def test_commas_in_names_and_titles_do_not_hide_the_semicolons():
    assert read("Graz, 2024\nKiss, A;Nagy, B\n1,0;2,0") == ["Kiss, A 1, Nagy, B 2"]


def test_an_open_quotation_mark_does_not_swallow_rows():
    assert refusal('Anna,Ben,Notes\n1,2,"oh\n3,4,\n5,6,').code == "open_quote"
    assert len(read('Anna,Ben,Notes\n1,2,"two\nlines"\n3,4,')) == 2


def test_a_workbook_is_read_from_its_fullest_sheet():
    rows = [["Date", "Anna", "Ben"], [datetime.fromisoformat("2024-02-01T19:00"), 3.0, "1"]]
    file = workbook(Cover=[["Cy", "Di"], [7, 8]], Scores=rows)
    assert (read(file), days(file)) == (["Anna 3, Ben 1"], ["2024-02-01"])
    assert "These were not: Cover" in notices(file)
    assert read(file, sheet="Cover") == ["Cy 7, Di 8"]
    assert refusal(file, sheet="Other").code == "no_such_sheet"


def test_a_formula_never_worked_out_is_not_taken_for_absence():
    rows = [["Hand", "A", "B", "C"], [1, 1, 2, 3], [2, 1, 2, "=1+1"]]
    assert "Row 3, column D" in str(refusal(workbook(S=rows)).message)
    rows[2] = ["Total", "=SUM(B2:B2)", "=SUM(C2:C2)", "=SUM(D2:D2)"]
    assert read(workbook(S=rows)) == ["A 1, B 2, C 3"]


def test_three_decimals_in_a_workbook_are_not_thousands():
    assert refusal(workbook(S=[["A", "B"], [1.234, 2]])).code == "fractional_score"


def test_files_that_are_no_sheets_are_refused():
    assert refusal(b"").code == "empty_sheet"
    assert refusal(b"PK\x03\x04 torn").code == "broken_workbook"
    assert refusal(workbook(S=[["A"]])[:-300]).code == "broken_workbook"
    assert refusal(b"\xd0\xcf\x11\xe0").code == "old_workbook"
    assert refusal(b"\x89PNG\r\n\x1a\n\x00\x81\x8d").code == "not_a_sheet"
    assert refusal(b"GIF89a and so on\x00").code == "not_a_sheet"


def test_files_past_the_limits_are_refused():
    assert refusal(b"x" * (limits.MOST_BYTES + 1)).code == "file_too_large"
    assert (
        refusal("A,B\n" + "1,2\n" * (limits.MOST_ROWS + limits.SPARE_ROWS)).code == "too_many_rows"
    )
    assert refusal("1," * limits.MOST_COLUMNS + "1").code == "too_many_cells"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as parts:
        parts.writestr("xl/sharedStrings.xml", bytes(limits.MOST_UNPACKED_BYTES + 1))
    assert refusal(packed.getvalue()).code == "workbook_too_large"


@pytest.mark.parametrize(
    ("sheet", "names"),
    [
        ("Anna Kiss\nJörg Müller\nanna  kiss", ["Anna Kiss", "Jörg Müller"]),
        ("Members 2024\nNo,Name,Email\n1,Anna,a@example.org\nTotal,1", ["Anna"]),
        ("Name\nMüller, Jörg\nKiss, Anna", ["Müller, Jörg", "Kiss, Anna"]),
        ("Nr,Nick,Email\n1,Anna,a@example.org", ["Anna"]),
        ("Name;Vorname\nMüller;Jörg", ["Jörg Müller"]),
        ("Last name,First name\nMüller,Jörg", ["Jörg Müller"]),
        ("Keresztnév;Vezetéknév\nAnna;Kiss", ["Kiss Anna"]),
        ("Müller;Jörg\nKiss;Anna", ["Müller Jörg", "Kiss Anna"]),
        ("Anna,a@example.org\nBen,b@example.org", ["Anna", "Ben"]),
    ],
)
def test_a_list_of_members_is_read(sheet, names):
    assert members(sheet.encode("cp1252")) == names


def test_text_in_a_csv_file_is_never_a_formula_and_numbers_stay_numbers():
    text = as_csv(["=name", "n"], [["=1+1", -3], ["Anna", Fraction(-1, 3)], [None, 2.0]])
    assert list(csv.reader(io.StringIO(text))) == [
        ["'=name", "n"],
        ["'=1+1", "-3"],
        ["Anna", "-0.3333"],
        ["", "2"],
    ]


def test_text_in_a_workbook_is_stored_as_text():
    sheet = load_workbook(io.BytesIO(as_xlsx(RISKY, [[-3, date(2024, 1, 2), "a\x07b"]]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in RISKY]
    assert [cell.data_type for cell in sheet[2][:3]] == ["n", "d", "s"]


def test_guarded_text_reads_back_as_it_was():
    assert read_grid(as_csv(RISKY, []).encode(), Choices()).rows[0].cells == RISKY
