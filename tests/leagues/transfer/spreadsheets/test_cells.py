import pytest

from leagues.core.similar_names import similar_names
from tests.leagues.transfer.spreadsheets.files import days, read, refusal


def dated(*cells):
    return "Date;Anna;Ben\n" + "".join(f"{cell};1;2\n" for cell in cells)


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-05", "2024/3/5", "2024. 03. 05.", "5.3.2024", "05.03.24", "24.03.05."),
        *("5 March 2024", "Mar 5th, 2024", "5-Mar-24", "Di, 5. März 2024", "2024. márc. 5."),
        *("2024-03-05T23:30:00+01:00", "5.3.2024 19:30", "20240305", "45356"),
    ],
)
def test_a_date_is_read_however_it_is_written(cell):
    assert days(dated(cell)) == ["2024-03-05"]


def test_one_telling_date_settles_the_whole_column():
    assert days(dated("1/2/2024", "13/2/2024"))[0] == "2024-02-01"
    assert days(dated("1/2/24", "2/13/24"))[0] == "2024-01-02"
    assert days(dated("2/2/2024")) == ["2024-02-02"]


def test_a_column_that_cannot_tell_is_asked_about():
    sheet = dated("1/1/2024", "1/2/2024")
    assert (refusal(sheet).code, refusal(sheet).field) == ("unclear_date", "date_order")
    assert days(sheet, date_order="dmy")[1] == "2024-02-01"


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        (("13/2/2024", "14/2/2024", "2/15/2024"), "mixed_dates"),
        (("13/2/2024", "2/15/2024"), "mixed_dates"),
        (("2024-02-30",), "not_a_date"),
        (("2024",), "not_a_date"),
    ],
)
def test_an_impossible_date_is_refused(cells, code):
    assert refusal(dated(*cells)).code == code


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        *(("+5", 5), ("−5", -5), ("(5)", -5), ("5-", -5), ("12,0", 12), ("12.00", 12)),
        *(("24.500", 24500), ("24 500", 24500), ("1'200", 1200), ("1,200,300", 1200300)),
        *(("7 Pkt.", 7), ("１２", 12), ("1.7E+01", 17)),
    ],
)
def test_a_score_is_read_however_it_is_written(cell, score):
    assert read(f"Anna;Ben\n{cell};0") == [f"Anna {score}, Ben 0"]


def test_a_mark_that_could_be_thousands_or_decimals_is_asked_about():
    sheet = "Anna,Ben\n12.000,3"
    assert refusal(sheet).field == "decimal_mark"
    assert read(sheet, decimal_mark="point") == ["Anna 12, Ben 3"]
    assert read(sheet, decimal_mark="comma") == ["Anna 12000, Ben 3"]
    assert read("Anna,Ben\n12.000,3.0") == ["Anna 12, Ben 3"]


def test_fractions_are_never_rounded():
    sheet = "Anna;Ben\n1,5;½"
    assert refusal(sheet).field == "multiply"
    assert read(sheet, multiply=2) == ["Anna 3, Ben 1"]


def test_blanks_can_mean_zero():
    assert read("Anna,Ben\n3,\n,2", blank_is_zero=True) == ["Anna 3, Ben 0", "Anna 0, Ben 2"]


def test_case_spacing_and_composition_do_not_make_a_new_name():
    sheet = "home,away,result\nJÖRG  B,Al,1:0\nJörg B,Al,1:0\nJörg B,Al,1:0\nJo\u0308rg b ,Al,1:0"
    assert set(read(sheet)) == {"Jörg B 1, Al 0"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Müller", "Muller"), ("Müller", "Mueller"), ("Hanna", "Hannna"), ("Verena", "Verean")),
        *(("Kiss Anna", "Anna Kiss"), ("Jo", "Jo."), ("Meier", "Maier")),
    ],
)
def test_near_identical_names_are_pointed_out(one, other):
    assert similar_names([one], [other]) == {one: [other]}


def test_short_and_numbered_names_are_not_taken_for_slips():
    assert similar_names(["Udo", "Ugo", "Player 1", "Player 2", "10", "11"]) == {}
