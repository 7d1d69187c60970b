import csv

import pytest

from tests.factories import draw, hand_in, make_event


@pytest.fixture
def table(client, club, director):
    event = make_event(club, "schnapsen", "round_robin", ["=1+1", "Ada", "Bo"])
    (card,) = draw(event)
    hand_in(card, totals=[7, 3])
    client.force_login(director)

    def read(name, of=f"events/{event.pk}"):
        text = client.get(f"/admin/{of}/{name}.csv").content.decode("utf-8-sig")
        return list(csv.reader(text.splitlines()))

    return read


def test_the_entry_list_keeps_a_formula_as_text(table):
    assert table("entries") == [
        ["Name", "Checked in", "Paid", "Withdrawn"],
        *([name, "no", "no", "no"] for name in ("'=1+1", "Ada", "Bo")),
    ]


def test_the_draw_lists_every_seat_and_the_bye(table):
    _, *rows = table("draw")
    assert [row[:3] + row[4:] for row in rows] == [
        ["1", "1", "1", ""],
        ["1", "1", "2", ""],
        ["1", "", "", "Bye"],
    ]
    assert sorted(row[3] for row in rows) == ["'=1+1", "Ada", "Bo"]


def test_the_cross_table_shows_the_match_from_both_sides(table):
    _, columns, winner, _bye, loser = table("cross-table")
    assert columns[3:] == ["1", "2", "3"]
    assert winner[2:] == ["1", "", "", "7 : 3"]
    assert loser[2:] == ["0", "3 : 7", "", ""]


def test_records_name_their_holder(table):
    winner = table("draw")[1][3]
    rows = [row[:4] for row in table("records", of="clubs/club")]
    assert ["Schnapsen", "Highest score in a match", winner, "7"] in rows
