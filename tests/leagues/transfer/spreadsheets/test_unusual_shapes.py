"""Sheets in which a plausible reading is the wrong one. All are made up."""

import random
from datetime import datetime
from itertools import accumulate

import pytest

from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.questions import answered
from tests.leagues.transfer.spreadsheets.files import (
    answers,
    notices,
    question,
    read,
    refusal,
    workbook,
)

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


def test_a_half_time_score_after_a_venue_and_a_referee_is_no_second_match():
    sheet = as_sheet(
        ("Home", "Away", "Result", "Pitch", "Umpire", "Half"),
        ("Anna", "Ben", "2:1", "North", "Uwe", "1:0"),
        ("Cilli", "Anna", "0:3", "South", "Vera", "0:1"),
    )
    assert read(sheet) == ["Anna 2, Ben 1", "Cilli 0, Anna 3"]


def in_parts(*headings, parts=3):
    """A row for each player with the parts of a score and their sum, and the matches in it."""
    chance, rows, matches = random.Random(3), [], []
    for game in range(1, 5):
        seats = [(n, [chance.randrange(40) for _ in range(parts)]) for n in ("Anna", "Ben", "Cy")]
        rows += [(game, name, *scores, sum(scores)) for name, scores in seats]
        matches.append(", ".join(f"{name} {sum(scores)}" for name, scores in seats))
    return as_sheet(("Game", "Player", *headings), *rows), matches


@pytest.mark.parametrize("total", ["", "Yhteensä", "Total"])
@pytest.mark.parametrize("part", ["Roads", "Secret goals", "Town points"])
def test_the_sum_of_the_parts_is_the_score(part, total):
    sheet, matches = in_parts("Farms", part, "Ships", total)
    assert read(sheet) == matches


def test_a_plain_score_that_is_one_of_several_parts_is_asked_about():
    sheet, matches = in_parts("Points", "Farms", "Ships", "Yhteensä")
    assert matches in answers(sheet)


def test_a_sum_of_two_parts_is_asked_about():
    sheet, matches = in_parts("Town points", "Ships", "", parts=2)
    assert matches in answers(sheet)


def test_a_chosen_part_is_the_score():
    sheet, _ = in_parts("Farms", "Roads", "Ships", "")
    first = sheet.splitlines()[1].split(",")
    assert read(sheet, columns={"Roads": Role.SCORE})[0].startswith(f"Anna {first[3]},")


LEDGER = """player_alias,{code},joined,paid,took,gain
Anna,k3JdQ0xa,2024-05-03T19:01:07Z,500,0,-500
Ben,Zp81mmCe,2024-05-03T19:01:09Z,500,1320,820
Cilli,qRwTyUvx,2024-05-03T19:14:40Z,1000,150,-850
Dora,7hhB2sLo,2024-05-03T19:30:02Z,500,930,430
Emil,M0nn4Tre,2024-05-03T20:02:51Z,300,400,100
"""


@pytest.mark.parametrize("code", ["player_id", "player_key"])
def test_a_code_beside_a_name_is_neither_an_opponent_nor_the_name(code):
    assert read(LEDGER.format(code=code)) == ["Anna -500, Ben 820, Cilli -850, Dora 430, Emil 100"]


@pytest.mark.parametrize("shared_out", [True, False])
def test_numbered_rows_do_not_become_players(shared_out):
    scores = [(n * n % 7, n * 3 % 5, n * 2 % 9) for n in range(1, 7)]
    scores = [(a, b, -a - b if shared_out else c) for a, b, c in scores]
    teams = ("Crew1", "Crew2", "Crew3")
    sheet = as_sheet(("Name", *teams), *((f"Bout{n}", *row) for n, row in enumerate(scores, 1)))
    assert [f"Crew1 {a}, Crew2 {b}, Crew3 {c}" for a, b, c in scores] in answers(sheet)


def test_numbered_players_may_have_a_column_for_each_round():
    sheet = "Name,Round 1,Round 2\nPair 1,3,9\nPair 2,5,1\nPair 3,4,4"
    assert read(sheet) == ["Pair 1 3, Pair 2 5, Pair 3 4", "Pair 1 9, Pair 2 1, Pair 3 4"]


def test_the_zeros_that_totals_start_from_are_no_match():
    sheet = "Anna,Ben\n0,0\n3,1\n4,6"
    assert read(sheet, running_totals=True) == ["Anna 3, Ben 1", "Anna 1, Ben 5"]
    assert "start at 0" in notices(sheet, running_totals=True)
    assert len(read(sheet, running_totals=False)) == 3


@pytest.mark.parametrize(
    "cells",
    [
        ("11-5, 7-11, 8-10", "11-3, 11-8", "4-11, 9-11"),
        ("6:4 6:7(5) 2:6", "6:0 6:1", "3:6 4:6"),
        ("1-2 11-5 7-11 8-10", "2-0 11-3 11-8", "0-2 4-11 9-11"),
    ],
)
def test_sets_in_one_cell_are_counted(cells):
    sheet = "Home;Away;Score\nAnna;Ben;{}\nCilli;Anna;{}\nBen;Cilli;{}".format(*cells)
    assert read(sheet) == SETS_WON
    assert "number of sets" in notices(sheet)


def test_a_single_set_among_several_is_one_set_won():
    sheet = "Winner;Loser;Score\nAnna;Ben;11-3, 11-8\nCy;Anna;11-9\nBen;Cy;5-11, 11-2, 11-4"
    assert read(sheet) == ["Anna 2, Ben 0", "Cy 1, Anna 0", "Ben 2, Cy 1"]


def test_one_cell_with_two_results_among_single_ones_is_refused():
    sheet = "Home;Away;Score\nAnna;Ben;3-1\nCy;Anna;2-0, 1-0\nBen;Cy;0-4"
    assert "Row 3, column C" in str(refusal(sheet).message)


def test_half_time_and_full_time_in_one_cell_are_asked_about():
    assert question("Home;Away;Score\nAnna;Ben;2:1 0:0\nCy;Anna;1:3 1:0").field == "columns"


def test_scores_that_cannot_be_read_are_not_dropped_unasked():
    sheet = "Winner;Loser;Score\nAnna;Ben;21 to 4\nCy;Anna;21 to 19"
    assert answers(sheet) == [["Anna 1, Ben 0", "Cy 1, Anna 0"]]


@pytest.mark.parametrize(
    ("seats", "first", "second"),
    [("Player 1,Player 2", 1, 2), ("White,Black", "white", "Black"), ("Player A,Player B", *"AB")],
)
def test_a_winner_may_go_by_the_side(seats, first, second):
    sheet = f"{seats},{{}}\nAnna,Ben,{second}\nCy,Anna,{first}\nBen,Di,draw\nCy,Ben,{second}"
    right = ["Anna 0, Ben 1", "Cy 1, Anna 0", "Ben 0, Di 0", "Cy 0, Ben 1"]
    assert read(sheet.format("Winner")) == right
    assert right in answers(sheet.format("Voittaja"))


def test_a_winning_pair_may_go_by_its_colour():
    rows = ["Anna,Ben,Cy,Di,blue", "Cy,Anna,Ben,Di,red", "Di,Cy,Anna,Ben,red"]
    sheet = "\n".join(["Red 1,Red 2,Blue 1,Blue 2,Winner", *rows])
    assert read(sheet) == ["Anna+Ben 0, Cy+Di 1", "Cy+Anna 1, Ben+Di 0", "Di+Cy 1, Anna+Ben 0"]


def test_a_winning_side_that_does_not_exist_is_refused():
    rows = ["Anna,Ben,1", "Ben,Cy,2", "Cy,Anna,1"] * 3 + ["Anna,Cy,3"]
    sheet = "\n".join(["Player 1,Player 2,Winner", *rows])
    assert "Row 11, column C" in str(refusal(sheet, mirrored=False).message)


@pytest.mark.parametrize("save", [as_sheet, lambda *rows: workbook(S=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    ("minutes", "matches"),
    [
        ((5, 5, 40, 40), ["Anna 7, Ben 3", "Cy 5, Di 1"]),
        ((5, 6, 8, 9), ["Anna 7, Ben 3, Cy 5, Di 1"]),
    ],
)
def test_a_time_that_rows_share_tells_a_days_matches_apart(save, minutes, matches):
    times = (datetime.fromisoformat(f"2024-03-01T19:{minute:02}") for minute in minutes)
    rows = zip(times, ("Anna", "Ben", "Cy", "Di"), (7, 3, 5, 1), strict=True)
    assert read(save(("Date", "Player", "Score"), *rows)) == matches


def at_tables(*labels):
    names = ("Anna", "Ben", "Cy", "Di", "Ed", "Flo")
    return as_sheet(("Table", "Player", "Score"), *zip(labels, names, range(6), strict=True))


def test_a_mistyped_label_is_named_when_it_leaves_a_player_alone():
    assert "A (Table) = l" in str(refusal(at_tables(1, "l", 1, 2, 2, 2)).message)


def test_a_missing_label_between_two_tables_is_not_taken_from_above():
    assert "Row 5, column A" in str(refusal(at_tables(1, 1, 1, "", 2, 2)).message)
    tables = ["Anna 0, Ben 1, Cy 2", "Di 3, Ed 4, Flo 5"]
    assert read(at_tables(1, "", 1, 2, 2, 2)) == read(at_tables(1, "", "", 2, "", "")) == tables
