import pytest

from leagues.transfer.spreadsheets.choices import Role
from tests.leagues.transfer.spreadsheets.files import days, notices, read, refusal

TWO = ["Anna 3, Ben 1", "Anna 0, Ben 2"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Anna,Ben\n3,1\n0,2",
        "Hand,Anna,Ben\n1,3,1\n2,0,2",
        ",Anna,Ben\n1,3,1\n2,0,2",
        "Nr.;Anna;Ben;Summe;Bemerkung\n1.;3;1;4;knapp\n2.;0;2;2;",
        "Club night\n\nKept by,Cilli\n,,\nGame,Anna,Ben\n1,3,1\n\n2,0,2\nTotal,3,3\nSee you soon",
        "Exported,2024-05-01\nRows,2\nAnna,Ben,Notes\n3,1,\n0,2,total disaster",
        ",Scores,Scores\nRound,Anna,Ben\n1,3,1\n2,0,2",
        "Runde;Anna;Ben\n;Punkte;Punkte\n1;3;1\nRunde;Anna;Ben\n2;0;2\n3;;\n;3;3",
        "Anna score,Anna total,Ben score,Ben total\n3,3,1,1\n0,3,2,3",
        "Anna,Ben,Winner,Dealer\n3,1,Anna,Ben\n0,2,Ben,Anna",
        "Anna,Ben,Cilli\n3,1,-\n0,2,x",
        "Date,Anna,Ben,Anna (cum),First player\n5.1.24,3,1,3,A\n5.1.24,0,2,3,B\nTotal so far,3,3",
        "left,right,left pts,right pts\nAnna,Ben,3,1\nAnna,Ben,0,2",
        "p1,p2,s1,s2\nAnna,Ben,3,1\nAnna,Ben,0,2",
        "Player,Opponent,For,Against\nAnna,Ben,3,1\nAnna,Ben,0,2",
        "Player 1,Player 2,Games 1,Games 2\nAnna,Ben,3,1\nAnna,Ben,0,2",
        "gid,who,pts\n10,Anna,3\n10,Ben,1\n14,Anna,0\n14,Ben,2",
        "Hand,Anna,Ben\n1,3,1\n2,0,2\nWins,1,1",
        "Event name,Anna,Ben\nSpring,3,1\nSummer,0,2",
        "season,team1,team2,elo1,elo2,score1,score2,result1\n1,Anna,Ben,9,8,3,1,1\n1,Anna,Ben,9,8,0,2,0",
        "match,player,score\n1,Anna,3\n1,Ben,1\n2, anna ,0\n2,Ben,2",
        "Spiel;Spieler;Punkte;Platz\n1;Anna;3;1\n;Ben;1;2\n2;Anna;0;2\n;Ben;2;1",
        "Játszma;Játékos;Pontszám\n1;Anna;3\n2;Anna;0\n1;Ben;1\n2;Ben;2\n;Összesen;6",
        "id,game_id,player_id,name,pts\n1,7,1,Anna,3\n2,7,2,Ben,1\n3,8,1,Anna,0\n4,8,2,Ben,2",
        "Round,Table,Name,Club,Score\n1,1,Anna,X,3\n1,1,Ben,Y,1\n2,1,Anna,X,0\n2,1,Ben,Y,2",
        "Match,Player,Team,Score\n1,Anna,X,3\n1,Ben,Y,1\n2,Anna,X,0\n2,Ben,Y,2",
        "manche,joueur,valeur\n1,Anna,3\n1,Ben,1\n2,Anna,0\n2,Ben,2",
        "1,Anna,3\n1,Ben,1\n2,Anna,0\n2,Ben,2",
        "Date,Name,Score\n2024-01-05,Anna,3\n2024-01-05,Ben,1\n2024-01-06,Anna,0\n2024-01-06,Ben,2",
        "Round,Name,Opponent,Score\n1,Anna,Ben,3\n1,Ben,Anna,1\n2,Anna,Ben,0\n2,Ben,Anna,2",
        "player1,player2,score1,score2\nAnna,Ben,3,1\nAnna,Ben,0,2\nBen,Anna,,",
        "Home,Home score,Away score,Away\nAnna,3,1,Ben\nAnna,0,2,Ben",
        "Player A,Score,Player B,Score,Winner\nAnna,3,Ben,1,Anna\nAnna,0,Ben,2,Ben",
        "team2,score1,team1,score2\nBen,3,Anna,1\nBen,0,Anna,2",
        "Heim;Gast;Heimpunkte;Gastpunkte\nAnna;Ben;3;1\nAnna;Ben;0;2",
        "Hazai;Vendég;Eredmény\nAnna;Ben;3:1\nAnna;Ben;0 - 2",
        "Spieler 1;Spieler 2;Ergebnis;\nAnna;Ben;3;1\nAnna;Ben;0;2",
        "2024-01-05,Anna,Ben,3,1\n2024-01-05,Anna,Ben,0,2",
        "Name,Opponent,Score,Opp score\nAnna,Ben,3,1\nBen,Anna,1,3\nAnna,Ben,0,2\nBen,Anna,2,0",
        "Name,Round 1,Round 2,Total\nAnna,3,0,3\nBen,1,2,3",
        "Spieler;1;2;Gesamt\nAnna;3;0;3\nBen;1;2;3",
        "Név;2024.01.05.;2024.01.12.\nAnna;3;0\nBen;1;2",
    ],
)
def test_the_same_two_matches_are_found_in_every_layout(sheet):
    assert read(sheet) == TWO


def test_players_may_go_by_numbers_or_letters():
    assert read("game,player,score\n1,10,5\n1,13,7") == ["10 5, 13 7"]
    assert read("Date,10,13\n2024-01-05,5,7") == ["10 5, 13 7"]
    assert read("Play1,Play2,Score1,Score2\n10,13,5,7") == ["10 5, 13 7"]
    assert read("A,B,Host,Weather\n1,2,Kim,Rain") == ["A 1, B 2"]
    assert read("A,B,C\n1,2,3") == ["A 1, B 2, C 3"]


def test_a_name_that_holds_a_heading_word_is_still_a_player():
    assert read("Doris Day,Max,Guest\n1,2,4") == ["Doris Day 1, Max 2, Guest 4"]


def test_unheard_of_columns_that_count_hands_or_add_up_are_set_aside():
    sheet = "Zz,Anna,Ben,Qq\n1,3,1,4\n2,0,2,2\n3,5,5,10\n4,2,1,3\n5,1,7,8"
    assert read(sheet)[:2] == TWO
    assert "A (Zz), D (Qq)" in notices(sheet)


def test_an_unlabelled_last_row_of_totals_is_set_aside_unless_kept():
    sheet = "Anna,Ben\n3,1\n0,2\n4,4\n7,7"
    assert len(read(sheet)) == 3
    assert "a total or a note: 5" in notices(sheet)
    assert len(read(sheet, keep_rows={5})) == 4


def test_a_hand_that_adds_up_by_chance_counts():
    assert len(read("Anna,Ben\n1,0\n1,0\n2,0\n0,1")) == 4
    assert len(read("Hand,Anna,Ben\n1,10,0\n2,10,0\n3,20,0")) == 3


def test_running_totals_are_asked_about_and_can_be_taken_apart():
    sheet = "Anna,Ben\n3,1\n3,3\n8,3\n9,9\n12,9"
    assert refusal(sheet).field == "running_totals"
    assert read(sheet, running_totals=False)[1] == "Anna 3, Ben 3"
    assert read(sheet, running_totals=True)[:2] == TWO


def test_match_numbers_may_start_again():
    sheet = "game,name,score\n1,A,1\n1,B,2\n2,A,3\n2,B,4\n1,A,5\n1,B,6"
    assert read(sheet) == ["A 1, B 2", "A 3, B 4", "A 5, B 6"]


def test_matches_go_by_date_and_keep_file_order_within_one():
    sheet = "Date,Anna,Ben\n2024-02-01,9,9\n2024-01-05,3,1\n,0,2"
    assert read(sheet) == [*TWO, "Anna 9, Ben 9"]
    assert days("Anna,Ben\n5.1.2024,\n3,1\n6.1.2024,\n0,2") == ["2024-01-05", "2024-01-06"]


def test_a_row_may_seat_any_number_of_players():
    sheet = "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nA,1,B,2,C,3\nA,4,C,5,,"
    assert read(sheet) == ["A 1, B 2, C 3", "A 4, C 5"]


def test_winners_without_scores_win_one_nil():
    assert read("Winner,Loser\nAnna,Ben\nBen,Anna") == ["Anna 1, Ben 0", "Ben 1, Anna 0"]
    assert read("White,Black,Winner\nAnna,Ben,Ben\nAnna,Ben,draw") == [
        "Anna 0, Ben 1",
        "Anna 0, Ben 0",
    ]


def test_partners_are_one_side():
    sheet = "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nA,B,C,D,10,4\n"
    assert read(sheet) == ["A+B 10, C+D 4"]
    assert read(sheet + "A,C,B,D,2,10")[1] == "A+C 2, B+D 10"
    assert read("A & B,C/D\n1,2", split_teams=True) == ["A+B 1, C+D 2"]
    assert read("game,name,team,score\n1,A,x,5\n1,B,y,2\n1,C,x,5\n1,D,y,2") == ["A+C 5, B+D 2"]


def test_a_misspelt_opponent_is_refused_until_it_is_mapped():
    sheet = (
        "Name,Partner,Opponent 1,Opponent 2,Round,Hand 1,Hand 2,Total\n"
        "Ann,Bo,Cy,Di,1,1,2,3\nBo,Ann,Cy,Dy,1,1,2,3\nCy,Di,Ann,Bo,1,0,0,0\nDi,Cy,Bo,Ann,1,0,0,0"
    )
    assert "Row 3, column D (Opponent 2)" in str(refusal(sheet).message)
    assert read(sheet, names={"dy": "Di"}) == ["Ann+Bo 3, Cy+Di 0"]


def test_two_columns_mapped_to_one_player_both_count():
    assert read("Anna,Ana,Ben\n3,,1\n,0,2", names={"Ana": "Anna"}) == TWO
    assert refusal("Anna,Ana,Ben\n3,4,1", names={"Ana": "Anna"}).code == "twice_in_match"


def test_columns_can_be_remapped_by_heading_or_letter():
    sheet = "Anna,Ben,Beers\n3,1,7\n0,2,9"
    assert read(sheet, columns={"beers": Role.IGNORE}) == TWO
    assert read(sheet, columns={"C": Role.IGNORE}) == TWO
    assert read("Anna,Bock\n3,1", columns={"Bock": Role.PLAYER_SCORES}) == ["Anna 3, Bock 1"]
    assert refusal(sheet, columns={"Wine": Role.IGNORE}).code == "no_such_column"


@pytest.mark.parametrize(
    ("sheet", "code", "where"),
    [
        ("Anna,Ben\n3,1\n\n1O,2", "not_a_score", "Row 4, column A (Anna)"),
        ("Anna,Ben,Cilli\n3,1,4*\n1,2,", "not_a_score", "Row 2, column C (Cilli)"),
        ("Anna,Ben\n3,1\nCilli,Dora\n1,2", "not_a_score", "Row 3, column A"),
        ("Anna,Ben\n3,1\n2,", "lone_score", "Row 3"),
        ("Anna,Ben\n3,1\n1,200,4", "row_too_long", "Row 3"),
        ("Anna,Ben,anna\n3,1,5", "same_heading", "C (anna)"),
        ("Anna,,Ben\n3,1,7\n4,4,1", "unnamed_column", "Column B"),
        ("3,1\n0,2", "unnamed_column", "Column A"),
        ("game,name,score\n1,A,1\n1,B,\n1,C,2", "no_score", "Row 3, column C (score)"),
        ("game,name,score\n1,A,1\n1,,2", "no_name", "Row 3, column B (name)"),
        ("game,name,score\n1,A,1\n1,B,2\n1,a,3", "twice_in_rows", "Row 4, column B"),
        ("home,away,score1,score2\nA,A,1,2", "twice_in_match", "Row 2"),
        ("home,away,score1,score2\nA,B,1,", "no_score", "Row 2, column D"),
        ("name,games,total\nA,5,70\nB,4,30", "no_match_column", "who played together"),
        ("Date,Anna,Ben\n,1,2\n2024-01-05,3,4", "no_date", "Row 2, column A"),
        ("Hand,Anna,Ben\n1,1,2\n2,3,4\nBonus,5,5", "unclear_row", "Row 4, column A"),
        ("colour,mood\nred,calm\nblue,glad", "unknown_layout", "A (colour), B (mood)"),
        ("Date,Beers\n2024-01-05,3", "unknown_layout", "B (Beers)"),
        ("Anna,Ben\n", "no_matches", "no rows"),
    ],
)
def test_a_fault_is_refused_with_its_place(sheet, code, where):
    fault = refusal(sheet)
    assert fault.code == code
    assert where in str(fault.message)
