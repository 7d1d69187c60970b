"""Sheets in which a plausible reading is the wrong one. All are made up."""

import random
from itertools import accumulate

import pytest

from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.questions import answered
from tests.leagues.transfer.spreadsheets.files import answers, notices, question, read, refusal

SETS = """Heim,Gast,Satz 1,Satz 2,Satz 3
Anna,Ben,11:5,7:11,8:10
Cilli,Anna,11:3,11:8,
Ben,Cilli,4:11,9:11,x
"""
PAIRED_SETS = """Player 1,Player 2,S1 P1,S1 P2,S2 P1,S2 P2,S3 P1,S3 P2
Anna,Ben,11,5,7,11,8,10
Cilli,Anna,11,3,11,8,,
Ben,Cilli,4,11,9,11,,
"""
SETS_WON = ["Anna 1, Ben 2", "Cilli 2, Anna 0", "Ben 0, Cilli 2"]


def with_column(sheet, *cells):
    return "\n".join(map(",".join, zip(sheet.splitlines(), cells, strict=True)))


def first_answer(sheet):
    return read(sheet, **vars(answered(Choices(), question(sheet).alternatives[0].answer)))


def as_sheet(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("sheet", [SETS, PAIRED_SETS])
def test_the_sets_won_are_offered_first(sheet):
    assert first_answer(sheet) == SETS_WON


def test_one_set_is_not_offered_as_the_match():
    assert answers(SETS) == [SETS_WON]


def test_a_winner_bears_out_the_sets_and_not_just_the_deciding_one():
    sheet = with_column(SETS, "Voittaja", "Ben", "Cilli", "Cilli")
    assert read(sheet) == SETS_WON
    assert "number of sets" in notices(sheet)
    assert first_answer(with_column(PAIRED_SETS, "Winner", "Ben", "Cilli", "Cilli")) == SETS_WON


def test_a_column_that_tallies_the_sets_is_the_result():
    assert read(with_column(SETS, "Erät", "1:2", "2:0", "0:2")) == SETS_WON


@pytest.mark.parametrize(
    ("sheet", "role", "letters"), [(SETS, Role.RESULT, "CD"), (PAIRED_SETS, Role.SCORE, "CDEF")]
)
def test_a_deciding_set_counts_although_it_was_empty_when_columns_were_chosen(sheet, role, letters):
    chosen = dict.fromkeys(["@A", "@B"], Role.NAME) | {f"@{letter}": role for letter in letters}
    assert read(sheet, columns=chosen) == SETS_WON


def test_half_a_set_is_refused_by_its_cell():
    chosen = dict.fromkeys("AB", Role.NAME) | dict.fromkeys("CDEFGH", Role.SCORE)
    refused = refusal(PAIRED_SETS.replace("8,10", "8,"), columns=chosen)
    assert "Row 2, column H" in str(refused.message)


def test_half_time_and_full_time_need_not_be_sets():
    sheet = "Home,Away,HT,FT\nAnna,Ben,1:0,2:1\nCilli,Anna,0:0,0:3\nBen,Cilli,1:1,1:2"
    assert ["Anna 2, Ben 1", "Cilli 0, Anna 3", "Ben 1, Cilli 2"] in answers(sheet)


def test_matches_side_by_side_are_refused():
    sheet = "Anna,Ben,1-0,Cilli,Dora,0-1\nAnna,Cilli,0-1,Ben,Dora,1-0\nDora,Anna,1-0,Ben,Cilli,0-1"
    assert "several matches" in str(refusal(sheet).message)


def test_a_result_noted_for_one_side_only():
    sheet = "White,Black,Tulos\nAnna,Ben,1\nCilli,Anna,½\nBen,Cilli,0"
    assert first_answer(sheet) == ["Anna 1, Ben 0", "Cilli 0, Anna 0", "Ben 0, Cilli 1"]


def test_players_and_their_winner_by_number():
    sheet = as_sheet(
        ("player1_id", "player2_id", "winner_id"), (5, 9, 9), (7, 5, 5), (9, 7, 9), (5, 7, 5)
    )
    assert read(sheet) == ["5 0, 9 1", "7 0, 5 1", "9 1, 7 0", "5 1, 7 0"]


def test_a_statistic_does_not_split_a_large_table():
    names = ["Anna", "Ben", "Cilli", "Dora", "Emil", "Fanni", "Gero", "Hedi"]
    rows = [
        (name, game, 90 + (seat * 37 + game * 53) % 61, marks[seat])
        for game, marks in ((1, "22222222"), (2, "31213123"))
        for seat, name in enumerate(names)
    ]
    matches = read(as_sheet(("Name", "Game", "Score", "Kaadot"), *rows))
    assert [match.count(",") + 1 for match in matches] == [8, 8]


def test_ruled_lines_are_no_rows():
    sheet = "Anna|Ben|Cilli\n====|====|====\n3|5|1\n7|1|4\n====|====|===="
    assert read(sheet) == ["Anna 3, Ben 5, Cilli 1", "Anna 7, Ben 1, Cilli 4"]


def test_the_date_above_is_not_offered_for_the_first_row():
    asked = question("Date,Anna,Ben\n2024-??-??,3,5\n2024-03-01,7,1")
    assert [each.answer for each in asked.alternatives] == [
        {"bad_dates": "skip"},
        {"columns": {"@A": "ignore"}},
    ]


@pytest.mark.parametrize("seed", range(10))
def test_totals_of_scores_that_cancel_out_are_asked_about(seed):
    chance = random.Random(seed)
    values = [chance.choice([-60, -20, -10, 10, 20, 30]) for _ in range(15)]
    deals = [chance.sample([-value] * 3 + [3 * value], 4) for value in values]
    totals = zip(*(accumulate(column) for column in zip(*deals, strict=True)), strict=True)
    names = ("Anna", "Ben", "Cilli", "Dora")
    assert answers(as_sheet(names, *totals))[0] == read(as_sheet(names, *deals))


@pytest.mark.parametrize("values", [(30, 45, 60, 75, 90), range(15, 29), (20, 50, 100)])
def test_numbers_of_another_kind_do_not_become_a_player(values):
    chance = random.Random(1)
    scores = [[round(chance.gauss(60, 20)) for _ in range(3)] for _ in range(12)]
    names = ["Anna", "Ben", "Cilli"]
    sheet = as_sheet([*names, "Kesto"], *([*row, chance.choice(values)] for row in scores))
    assert answers(sheet)[0] == read(as_sheet(names, *scores))
