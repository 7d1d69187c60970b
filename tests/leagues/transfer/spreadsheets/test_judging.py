"""Sheets whose headings say nothing to Kibitz: they are Finnish, Turkish or made up."""

import pytest

from leagues.models import SheetKind
from leagues.transfer.services.imports.spreadsheets import open_spreadsheet
from leagues.transfer.services.imports.target import Target
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.results import read_matches
from tests.leagues.transfer.spreadsheets.files import (
    answers,
    members,
    notices,
    question,
    read,
    workbook,
)

GAMES = [
    ("Anna", "Ben", 7, 3),
    ("Cilli", "Anna", 5, 7),
    ("Ben", "Dan", 0, 7),
    ("Dan", "Anna", 7, 6),
    ("Ben", "Cilli", 7, 2),
    ("Cilli", "Dan", 4, 7),
]
RIGHT = [f"{a} {x}, {b} {y}" for a, b, x, y in GAMES]
HANDS = [(12, 30, 4), (25, 8, 19), (3, 14, 27), (31, 22, 6), (9, 5, 16), (18, 27, 11)]
RIGHT_HANDS = [f"Anna {a}, Ben {b}, Cilli {c}" for a, b, c in HANDS]


def games(headings, *patterns):
    lines = [
        pattern.format(n=n, a=a, b=b, x=x, y=y, won=a if x > y else b, other=20 + 7 * n % 11)
        for n, (a, b, x, y) in enumerate(GAMES, 1)
        for pattern in patterns
    ]
    return "\n".join([headings, *lines])


def hands(headings, row):
    return "\n".join([headings, *(",".join(map(str, row(n, h))) for n, h in enumerate(HANDS, 1))])


def so_far(n):
    return [sum(column) for column in zip(*HANDS[:n], strict=True)]


CLEAR_GAMES = [
    games("Koti,Vieras,Tehdyt,Päästetyt", "{a},{b},{x},{y}"),
    games("Nro,Koti,KM,VM,Vieras,Kesto", "{n},{a},{x},{y},{b},{other}"),
    games("Klo,Koti,Vieras,Tulos", "19:30,{a},{b},{x}-{y}"),
    games("Voittaja,Koti,Vieras,Maalit vieras,Maalit koti", "{won},{a},{b},{y},{x}"),
    games("Ev,Dep,Gol ev,Gol dep,Puan ev,Puan dep", "{a},{b},{x},{y},15{other},14{other}"),
    games("Tur,Oyuncu,Rakip,Attı,Yedi", "{n},{a},{b},{x},{y}", "{n},{b},{a},{y},{x}"),
    games("Tur,Oyuncu,Rakip,Puan", "{n},{a},{b},{x}", "{n},{b},{a},{y}"),
    games("Peli,Tuuli,Nimi,Pisteet", "{n},Itä,{a},{x}", "{n},Länsi,{b},{y}"),
    games("Player,Opponent,Opp score,Score", "{a},{b},{y},{x}"),
]
CLEAR_HANDS = [
    hands("Jako,Anna,Ben,Cilli,Yhteensä", lambda n, h: [n, *h, sum(h)]),
    hands("Anna,Ben,Cilli,Keskiarvo", lambda n, h: [*h, round(sum(h) / 3, 1)]),
    hands("Anna,Ben,Cilli,A,B,C", lambda n, h: [*h, *so_far(n)]),
    hands("Jakaja,Anna,Ben,Cilli", lambda n, h: [("Anna", "Ben", "Cilli")[n % 3], *h]),
    hands("Laji,Anna,Ben,Cilli", lambda n, h: ["", *h]) + "\nKaikki,98,106,83",
    "Nimi,1,2,3,4,5,6\nAnna,12,25,3,31,9,18\nBen,30,8,14,22,5,27\nCilli,4,19,27,6,16,11\n"
    "Kaikki,46,52,44,59,30,56",
]


@pytest.mark.parametrize("sheet", CLEAR_GAMES + CLEAR_HANDS)
def test_the_cells_settle_a_reading_and_choosing_its_roles_changes_nothing(sheet):
    right = RIGHT if sheet in CLEAR_GAMES else RIGHT_HANDS
    assert [set(m.split(", ")) for m in read(sheet)] == [set(m.split(", ")) for m in right]
    roles = open_spreadsheet(SheetKind.RESULTS, sheet.encode(), "", Choices()).roles
    pinned = {f"@{column.letter}": role for column, role in roles.items() if role != "ignore"}
    assert read(sheet, columns=pinned) == read(sheet)


@pytest.mark.parametrize(
    ("sheet", "right"),
    [
        (games("Peli,Nimi,Tikit,Pisteet", "{n},{a},{y},{x}", "{n},{b},{other},{y}"), RIGHT),
        (
            games("Koti,Vieras,Maalit 1,Maalit 2,Kortit 1,Kortit 2", "{a},{b},{x},{y},{y},{x}"),
            RIGHT,
        ),
        (hands("Vuosi,Anna,Ben,Cilli", lambda n, h: [2025, *h]), RIGHT_HANDS),
        (hands("Anna,Ben,Cilli,Potti", lambda n, h: [*h, 500 + n * n]), RIGHT_HANDS),
        (hands("Anna,Ben,Cilli", lambda n, h: so_far(n)), RIGHT_HANDS),
        ("Nimi,Kevät,Syksy\nAnna,7,2\nBen,3,5", ["Anna 7, Ben 3", "Anna 2, Ben 5"]),
        ("Koti,Vieras\nAnna,Ben\nBen,Cilli", ["Anna 1, Ben 0", "Ben 1, Cilli 0"]),
        (
            "P1,P2,Winner,High,Low\nAnna,Ben,Anna,7,3\nCilli,Anna,Anna,7,5\nBen,Dan,Dan,7,0",
            RIGHT[:3],
        ),
        (
            "Koti,Vieras,A,B\nAnna,Ben,7,3\nBen,Anna,3,7\nCilli,Anna,5,7\nAnna,Cilli,7,5\nBen,Dan,0,7",
            RIGHT[:3],
        ),
    ],
)
def test_an_open_reading_is_asked_about_and_one_answer_is_right(sheet, right):
    assert right in answers(sheet)
    assert all(each.rows for each in question(sheet).alternatives)


@pytest.mark.parametrize(
    "sheet",
    [
        "Nimi,Ottelut,Voitot,Pisteet\nAnna,9,6,18\nBen,8,3,9\nCilli,9,4,12",
        ",Anna,Ben,Cilli\nAnna,,7,2\nBen,3,,7\nCilli,7,5,",
        "Nimi,Seura,Pisteet,Sija\nAnna,Oulu,18,1\nBen,Oulu,9,3\nCilli,Pori,12,2\nDan,Pori,2,4",
    ],
)
def test_standings_are_not_taken_for_matches(sheet):
    assert question(sheet).field == "columns"


def test_a_winner_shows_that_the_winners_score_comes_first():
    sheet = "P1,P2,Winner,Score\nAnna,Ben,Anna,7-3\nCilli,Anna,Anna,7-5\nBen,Dan,Dan,7-0"
    assert answers(sheet)[0] == RIGHT[:3]


def test_pairs_may_win_without_scores():
    sheet = "Winner 1,Winner 2,Loser 1,Loser 2\nAl,Bo,Cy,Di\nAl,Cy,Bo,Di"
    assert read(sheet) == ["Al+Bo 1, Cy+Di 0", "Al+Cy 1, Bo+Di 0"]


def test_rematches_are_not_taken_for_mirrored_rows():
    sheet = "Home,Away,Score 1,Score 2\nAnna,Ben,7,3\nBen,Anna,3,7\nAnna,Cy,7,1\nCy,Anna,7,2"
    assert len(read(sheet)) == 4


def test_running_totals_may_start_again_and_may_stand_in_rows():
    totals = [so_far(n) for n in range(1, 7)] * 2
    sheet = "Anna,Ben,Cilli\n" + "\n".join(",".join(map(str, row)) for row in totals)
    assert answers(sheet)[0] == RIGHT_HANDS * 2
    names = ("Anna", "Ben", "Cilli")
    rows = (f"{n},{name},{so_far(n)[at]}" for n in range(1, 7) for at, name in enumerate(names))
    assert answers("Game,Name,Score\n" + "\n".join(rows))[0] == RIGHT_HANDS


def test_chosen_roles_win_over_all_evidence():
    chosen = {"A": Role.PLAYER_SCORES, "E": Role.PLAYER_SCORES}
    assert (
        read(CLEAR_HANDS[0], columns=chosen)[0] == "Jako 1, Anna 12, Ben 30, Cilli 4, Yhteensä 46"
    )
    chosen = {"A": Role.NAME, "B": Role.NAME, "E": Role.SCORE, "F": Role.SCORE}
    assert read(CLEAR_GAMES[4], columns=chosen)[0] == "Anna 1527, Ben 1427"


@pytest.mark.parametrize(
    ("sheet", "roles", "last"),
    [
        ("Anna,Ben,Cy\n7,3,\n1,2,4", "player_scores player_scores", "Anna 1, Ben 2, Cy 4"),
        ("Nimi,Erä 1,Erä 2\nAnna,7,1\nBen,3,2", "name match_scores", "Anna 1, Ben 2"),
        (
            "Oy 1,Puan 1,Oy 2,Puan 2,Oy 3,Puan 3\nAnna,7,Ben,3,,\nAnna,1,Ben,2,Cy,4",
            "name score name score",
            "Anna 1, Ben 2, Cy 4",
        ),
    ],
)
def test_a_column_added_since_the_roles_were_chosen_is_read_too(sheet, roles, last):
    assert (
        read(sheet, columns=dict(zip("ABCD", map(Role, roles.split()), strict=False)))[-1] == last
    )


def test_the_game_tells_which_columns_are_its_scores():
    sheet = games("Koti,Vieras,Silmät 1,Silmät 2,Erä 1,Erä 2", "{a},{b},{x}0,{y}0,{x},{y}")
    sheet = sheet.encode()
    assert question(sheet).field == "columns"
    opened = open_spreadsheet(
        SheetKind.RESULTS, sheet, "", Choices(), Target("x", game="schnapsen")
    )
    assert read_matches(opened.table, opened.roles, opened.choices).matches[0].scores == (7, 3)


def rows(sheet):
    return [line.split(",") for line in sheet.splitlines()]


def test_sheets_that_are_equally_likely_are_asked_about():
    file = workbook(Spring=rows(CLEAR_GAMES[0]), Autumn=rows(CLEAR_GAMES[0])[:4])
    assert answers(file) == [RIGHT, RIGHT[:3]]


def test_a_slip_in_the_results_does_not_lead_to_another_sheet():
    slip = rows(CLEAR_GAMES[0].replace("7,3", "7,NaN"))
    file = workbook(Results=slip, Sums=[["Anna", "Ben"], [20, 10]])
    asked = question(file)
    assert (asked.sheet, asked.alternatives[0].answer["sheet"]) == ("Results", "Results")
    assert "“Results” was read" in notices(file, lost_scores="zero")


@pytest.mark.parametrize(
    "sheet",
    [
        "Kaupunki,Nimi,Luku\nOulu,Anna Aho,1510\nOulu,Ben Ott,1420\nPori,Cilli Moser,1655",
        "Sähköposti;Jäsen\na@example.org;Anna Aho\n"
        "b@example.org;Ben Ott\nc@example.org;Cilli Moser",
        "Anna Aho,Oulu\nBen Ott,Pori\nCilli Moser,Pori",
        "1,Anna Aho,Oulu\n2,Ben Ott,Pori\n3,Cilli Moser,Kemi",
        "Cognome;Nome\nAho;Anna\nOtt;Ben\nMoser;Cilli",
    ],
)
def test_members_are_found_by_their_cells(sheet):
    assert members(sheet) == ["Anna Aho", "Ben Ott", "Cilli Moser"]


@pytest.mark.parametrize(
    ("sheet", "right"),
    [
        ("Pelaajat\nAnna Aho\nBen Ott\nCy Moser", ["Anna Aho", "Ben Ott", "Cy Moser"]),
        ("Jäsen,Seura\nAnna,PK 1\nBen,PK 1\nCy,PK 2\nDan,PK 2", ["Anna", "Ben", "Cy", "Dan"]),
        ("Etu,Suku,Ikä\nAnna,Aho,71\nBen,Ott,64", ["Anna Aho", "Ben Ott"]),
    ],
)
def test_an_unclear_list_of_members_is_asked_about(sheet, right):
    assert right in answers(sheet, members)
