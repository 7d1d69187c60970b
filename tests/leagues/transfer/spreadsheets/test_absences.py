from datetime import time, timedelta

import pytest

from tests.leagues.transfer.spreadsheets.files import (
    answers,
    notices,
    question,
    read,
    refusal,
    results,
    workbook,
)

TWO_SCORES = "Home,Away,Score 1,Score 2,Note\nAnna,Ben,7,3,\n"
ONE_RESULT = "Heim;Gast;Ergebnis\nAnna;Ben;7:3\n"
BY_PLAYER = "Match,Player,Score,Note\n1,Anna,7,\n1,Ben,3,\n"


def absent(sheet, /, **choices):
    return [[m.sides[at][0] for at in m.absent] for m in results(sheet, **choices).matches]


@pytest.mark.parametrize(
    "sheet",
    [
        *(f"{TWO_SCORES}Cilli,{bye},7,0," for bye in ("Bye", "FREILOS", "erőnyerő", "(bye 2)")),
        f"{TWO_SCORES}szabadnap,Cilli,,,",
        f"{TWO_SCORES}Cilli,,7,,spielfrei",
        f"{TWO_SCORES}Cilli,,bye,,",
        f"{ONE_RESULT}Cilli;spielfrei;",
        f"{ONE_RESULT}Cilli;;Freilos",
        f"{BY_PLAYER}2,Cilli,7,Bye",
        f"{BY_PLAYER}2,Cilli,bye,",
        f"{BY_PLAYER}2,Cilli,7,\n2,Freilos,0,",
        "Round,Name,Opponent,Score\n1,Anna,Ben,7\n1,Ben,Anna,3\n1,Cilli,Bye,7",
        "Anna,Ben,Cilli\n7,3,bye",
        "Name,Round 1\nAnna,7\nBen,3\nCilli,Freilos",
    ],
)
def test_a_bye_is_no_match_and_no_player(sheet):
    assert read(sheet) == ["Anna 7, Ben 3"]
    assert "1 bye is no match" in notices(sheet)


def test_a_player_called_bye_can_be_named():
    assert read(f"{TWO_SCORES}Anna,Bye,7,1,", names={"Bye": "Ola Bye"})[1] == "Anna 7, Ola Bye 1"


@pytest.mark.parametrize(
    "sheet",
    [
        *(
            f"{ONE_RESULT}Anna;Cilli;{cell}"
            for cell in ("+:-", "+ / –", "7:0 kampflos", "1-0 (ff)")
        ),
        f"{ONE_RESULT}Cilli;Anna;-:+",
        f"{TWO_SCORES}Anna,Cilli,+,-,",
        f"{TWO_SCORES}Anna,Cilli,7,w/o,",
        f"{TWO_SCORES}Cilli,Anna,0,7,játék nélkül",
        f"{TWO_SCORES}Anna,Cilli,,nicht angetreten,",
        f"{TWO_SCORES}Anna,Cilli (w/o),7,0,",
        "Home,Away,Score 1,Score 2,Walkover\nAnna,Ben,7,3,\nAnna,Cilli,7,0,x",
        "White,Black,Winner,Note\nAnna,Ben,Ben,\nCilli,Anna,Anna,won by walkover",
        f"{BY_PLAYER}2,Anna,1,forfeit win\n2,Cilli,0,forfeit loss",
        "Anna,Ben,Cilli\n7,3,\n7,,w.o.",
    ],
)
def test_a_walkover_says_who_stayed_away(sheet):
    assert absent(sheet) == [[], ["Cilli"]]
    assert results(sheet).matches[1].scores == (0, 0)


def test_a_mark_beside_one_side_is_asked_about():
    sheet = f"{TWO_SCORES}Anna,Cilli,w/o,,"
    assert "Row 3, column C" in str(question(sheet).message)
    assert answers(sheet, absent) == [[[], ["Anna"]], [[], ["Cilli"]], [[]]]


def test_a_walkover_for_nobody_in_particular_is_refused():
    sheet = f"{ONE_RESULT}Anna;Cilli;kampflos"
    assert refusal(sheet).field == "walkovers"
    assert "Row 3, column C" in str(refusal(sheet).message)
    assert read(sheet, walkovers="skip") == ["Anna 7, Ben 3"]


def test_without_in_a_note_is_no_walkover():
    assert absent(f"{TWO_SCORES}Anna,Cilli,7,0,played w/o jokers") == [[], []]


@pytest.mark.parametrize(
    "sheet", ["Anna,Ben,Cilli\n7,3,NaN\n1,2,4", f"{BY_PLAYER}1,Cilli,n/a,\n2,Anna,1,\n2,Ben,2,"]
)
def test_a_lost_score_is_asked_about(sheet):
    away, zero, skipped = answers(sheet)
    assert (away[0], zero[0]) == ("Anna 7, Ben 3", "Anna 7, Ben 3, Cilli 0")
    assert skipped == away[1:]


def test_na_in_every_empty_cell_is_absence_with_a_notice():
    sheet = "Anna,Ben,Cilli\n7,3,NA\nNA,2,4\n5,NA,1\n0,6,NA"
    assert read(sheet)[1] == "Ben 2, Cilli 4"
    assert "did not play" in notices(sheet)


def test_a_result_that_a_spreadsheet_took_for_a_time_is_read():
    cells = [time(7, 3), timedelta(hours=25, minutes=13), time(0, 7), "7:61"]
    expected = ["Anna 7, Ben 3", "Anna 25, Ben 13", "Anna 0, Ben 7", "Anna 7, Ben 61"]
    rows = [["Koti", "Vieras", "Tulos"], *(["Anna", "Ben", cell] for cell in cells)]
    assert read(workbook(S=rows)) == expected
    saved = ("07:03:00", "25:13:00", "12:07:00 AM", "7:61")
    assert read("Home,Away,Result\n" + "".join(f"Anna,Ben,{c}\n" for c in saved)) == expected
