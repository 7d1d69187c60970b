import pytest

from games.errors import Refusal
from leagues.teams.services.pasting import MOST_TEAMS, read_teams

CLEAN = [("Crown A", "The Crown", ["Ann Ott", "Ben Roy"]), ("Bell", "", ["Cy Dunn"])]


def read(text):
    return [
        (division.name, [(team.name, team.venue, team.players) for team in division.teams])
        for division in read_teams(text)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Crown A; The Crown; Ann Ott, Ben Roy\nBell;; Cy Dunn",
        "Crown A, The Crown, Ann Ott, Ben Roy\nBell,,Cy Dunn,",
        "\ufeffCrown A\tThe Crown\tAnn Ott\tBen Roy\r\n\t\t\t\r\nBell\t\tCy\u00a0Dunn\t\r\n",
        'Team;Venue;Players\n"Crown A";"The Crown";"Ann Ott, Ben Roy"\nBell;;Cy Dunn',
        "Crown A\tThe Crown\tAnn Ott\nBell\t\tCy Dunn\ncrown a\tthe crown\tBen Roy",
        "Crown A\tThe Crown\tAnn Ott\n\t\tBen Roy\n\t\tBen Roy\nBell\t\tCy Dunn",
        'Crown A\tThe Crown\t"Ann Ott\nBen Roy"\nBell\t\tCy Dunn',
        "Name\tPub\tCaptain\tPhone\tPlayer 2\n"
        "Crown A\tThe Crown\tAnn Ott\t0123\tBen Roy\nBell\t\tCy Dunn",
        "Spieler;Mannschaft;Lokal\nAnn Ott;Crown A;The Crown\nBen Roy;Crown A\nCy Dunn;Bell",
        "Team name\tVenue name\tPlayer name\tVice captain\n"
        "Crown A\tThe Crown\tAnn Ott\tBen Roy\nBell\t\tCy Dunn",
        "Nr.;Mannschaft;Lokal;Name;Vorname\n"
        "1;Crown A;The Crown;Ott;Ann\n2;Crown A;;Roy;Ben\n3;Bell;;Dunn;Cy",
        "Crown A, The Crown, Ann Ott, Ben Roy\nBell;\n,,Cy Dunn",
    ],
)
def test_lists_as_people_paste_them_read_alike(text):
    assert read(text) == [("", CLEAN)]


def test_a_column_of_divisions_and_a_squad_over_two_cells():
    text = "Division\tTeam\tVenue\tPlayer\n1\tAnt\tInn\tAl A, Bo B\n2\tBee\tBar\n1\tAnt\tInn\tCy C"
    assert read(text) == [
        ("Division 1", [("Ant", "Inn", ["Al A", "Bo B", "Cy C"])]),
        ("Division 2", [("Bee", "Bar", [])]),
    ]


def test_numbered_divisions_go_by_their_numbers_however_the_sheet_is_sorted():
    text = "Team,Division\nAnt,2\nBee,10\nCat,1\nDog,2"
    assert [name for name, _ in read(text)] == ["Division 1", "Division 2", "Division 10"]


def test_a_heading_says_whether_a_comma_divides_two_players():
    text = "Team\tCaptain\tPlayers\nAnt\tRoy, Ben\nBee\tAnn\tBo, Cy"
    assert read(text) == [("", [("Ant", "", ["Roy, Ben"]), ("Bee", "", ["Ann", "Bo", "Cy"])])]


def test_divisions_bare_names_and_surnames_first():
    assert read("Top:\nAnt\nBee\n\nLower :\t\nCat") == [
        ("Top", [("Ant", "", []), ("Bee", "", [])]),
        ("Lower", [("Cat", "", [])]),
    ]
    assert read("Ant\tInn\tOtt, Ann\tRoy, Ben") == [
        ("", [("Ant", "Inn", ["Ott, Ann", "Roy, Ben"])])
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Division 1\nAnt; Inn; Ann", "team_or_division"),
        ("Division 1\t\t\nAnt\tInn\tAnn", "team_or_division"),
        ("Division 1;;\nAnt;Inn;Ann", "team_or_division"),
        ("Team;Venue\nAnt;Inn;Ann", "unknown_column"),
        ("Team;Venue;Skipper\nAnt;Inn;Ann", "unknown_column"),
        ("Team,Players,Phone\nAnt,Ann,Bo,0123", "unknown_column"),
        ("Team,Division\nAnt,First\nBee,Premier\nCat,First", "divisions_mixed"),
        ("Ant;Inn;Ann, Ben\nAnt;;Cy, Di", "one_or_two_players"),
        ("Team;Player\nAnt;Ott, Ann\nAnt;Van Dyke, Mary Ann", "one_or_two_players"),
        ("Top;Ant;Inn\nTop;Bee;Bar", "two_venues"),
        ("Ant;Inn;Ann\nBee;Bar;ANN", "pasted_in_two_squads"),
        ("Top:\nAnt\nLower:\nant", "team_in_two_divisions"),
        ("Top:\nLower:\nAnt", "empty_division"),
        (";Inn;Ann", "team_unnamed"),
        ("x" * 121, "pasted_name_too_long"),
        ("Ant\tInn\tAnn\t07700 900123", "not_a_name"),
        ("Red Lion A: Ann Lee, Bob Ray", "colon_in_team"),
        ('Ant;Inn;"Ann\nBee;Bar;Ben', "pasted_quotes"),
        ("\n".join(map(str, range(MOST_TEAMS + 1))), "too_many_teams"),
    ],
    ids=lambda value: value[:24],
)
def test_what_could_be_misread_is_refused(text, code):
    with pytest.raises(Refusal) as refused:
        read_teams(text)
    assert (refused.value.code, refused.value.field) == (code, "teams")
