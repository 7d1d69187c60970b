import csv
import io

import pytest
from django.urls import reverse

from tests.factories import hand_in, make_event
from tests.leagues.rounds.night import by_hand


@pytest.fixture
def event(client, club, director):
    client.force_login(director)
    event = make_event(club, "schnapsen", "swiss", "CAB")
    (card,) = by_hand(event, "AB", byes="C")
    hand_in(card, totals=[7, 3])
    return event


def rows(client, route, *args):
    text = client.get(reverse(f"sheets:{route}", args=[*args, "csv"])).content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))[1:]


def test_entries_are_listed_by_name_with_their_ticks(client, event):
    event.entries.filter(players__name="B").update(paid=True)
    assert rows(client, "table", event.pk, "entries") == [
        ["A", "no", "no", "no"],
        ["B", "no", "yes", "no"],
        ["C", "no", "no", "no"],
    ]


def test_the_draw_has_a_row_for_each_seat_and_each_bye(client, event):
    assert rows(client, "table", event.pk, "draw") == [
        ["1", "1", "1", "A", ""],
        ["1", "1", "2", "B", ""],
        ["1", "", "", "C", "Bye"],
    ]


def test_the_cross_table_points_to_each_opponents_row(client, event):
    found = {name: rest for _, name, *rest in rows(client, "table", event.pk, "cross-table")}
    assert found == {
        "Stage 1": ["", "Round 1"],
        "C": ["1", "Bye"],
        "A": ["1", "7 : 3 (3)"],
        "B": ["0", "3 : 7 (2)"],
    }


def test_records_name_their_holders(client, event):
    records = [row[:4] for row in rows(client, "records", event.club.slug)]
    assert ["Schnapsen", "Biggest winning margin", "A", "4"] in records


def test_an_unknown_table_is_not_found(client, event):
    assert client.get(reverse("sheets:table", args=[event.pk, "x", "csv"])).status_code == 404
