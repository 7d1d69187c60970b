"""The hall's pages and paper where entries share a side, and a drive's round pages."""

import re
from html import unescape

import pytest
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.events.services.set_up import enter_players
from leagues.events.services.stages import update_stage
from leagues.rounds.services import rounds
from tests import factories

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"]


def read(client, path):
    response = client.get(path if path.startswith("/") else f"/c/club/night/{path}")
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text.partition("<main")[2])).split())


def type_in(client, event, tables, **others):
    data = {"number": event.rounds.count() + 1, "tables": tables, **others}
    return client.post(reverse("director:by_hand", args=[event.pk]), data)


@pytest.fixture
def staff(client, director):
    client.force_login(director)
    return client


def test_partners_are_named_wherever_people_look_for_their_seat(staff, club):
    event = factories.make_event(club, names=NAMES[:4])
    ann, ben, cy, di = factories.entry_ids(event)
    rounds.add_table(event, [[ann, cy], [ben, di]], COMMAND)
    names, tables = (reverse(f"paper:{page}", args=[event.pk]) for page in ("names", "tables"))
    assert "Ann with Cy Table 1" in read(staff, "seats/")
    assert "Di with Ben Table 1" in read(staff, names)
    assert "Ben with Di 1" in read(staff, "projector/")
    assert "Table 1 with Ann Ann & Cy Ben & Di" in read(staff, f"entries/{cy}/")
    assert "Table 1 Ann & Cy Ben & Di" in read(staff, tables)
    staff.cookies["django_language"] = "de"
    assert "Ann mit Cy Tisch 1" in read(staff, "seats/")


def test_a_progressive_drive_says_where_to_go_and_the_draw_keeps_its_word(staff, club):
    options = {"movement": "progressive", "rounds": 2}
    event = factories.make_event(club, "points", "drive", NAMES, format_options=options)
    type_in(staff, event, "Ann & Ben, Cy & Di\n5&6 7&8\n9+10 11 & 12")
    cards, cy = list(event.scorecards.all()), factories.entry_ids(event)[2]
    slips = reverse("paper:slips", args=[event.pk])
    assert "Ann Ben Cy Di After a win 1 1 1 1 After a loss 2 3 2 3" in read(staff, slips)
    assert "table 1 after a win, table 2 after a loss" in read(staff, f"entries/{cy}/")
    factories.hand_in(cards[0], totals=[9, 4])
    assert "Di with Cy Next round: table 3" in read(staff, "seats/")
    assert "Where to go next" in (slides := read(staff, "projector/"))
    assert "Next table Ann 1 Ben 1 Cy 2 Di 3" in slides
    for card in cards[1:]:
        factories.hand_in(card, totals=[9, 4])
    factories.draw(event)
    assert re.search(r"Di with \w+ Table 3", read(staff, "seats/"))
    assert "Next" not in read(staff, f"entries/{cy}/") + read(staff, slips)


def test_four_who_have_no_table_get_one_and_three_do_not(staff, club):
    event = factories.make_event(club, "points", "drive", NAMES[:4])
    assert "every side has 2 players" in type_in(staff, event, "1 & 2, 3", byes="4").text
    type_in(staff, event, "1 & 2, 3 & 4")
    page = reverse("director:rounds", args=[event.pk])
    late = enter_players(event, COMMAND, pasted="\n".join(NAMES[4:7]))
    assert "Another table" not in read(staff, page)
    late += enter_players(event, COMMAND, pasted=NAMES[7])
    assert "Another table" in read(staff, page)
    staff.post(reverse("director:add_table", args=[event.pk]), {"entries": [e.pk for e in late]})
    assert "Ed & Flo Gus & Hal" in read(staff, page)


def test_the_movement_can_change_between_rounds_and_the_rule_sheet_follows(client, club):
    event = factories.make_event(club, "points", "drive", NAMES[:9])
    for movement, words in (("progressive", "Winners stay"), ("planned", "Nobody has a partner")):
        for card in factories.draw(event):
            factories.hand_in(card, totals=[9, 4])
        update_stage(event.stages.get(), COMMAND, format_options={"movement": movement})
        assert words in (sheet := read(client, "rules/"))
    assert "more than two" not in sheet
    factories.draw(event)
    assert len({each.sit_outs.get().entry_id for each in event.rounds.all()}) == 3


def test_four_typed_without_partners_are_told_what_a_drive_needs(staff, club):
    event = factories.make_event(club, "briscola", "drive", NAMES[:4])
    assert "every side has 2 players" in type_in(staff, event, "1 2 3 4").text


def test_level_tables_move_as_their_slips_said(staff, club):
    options = {"movement": "progressive"}
    event = factories.make_event(club, "points", "drive", NAMES, format_options=options)
    cards = factories.draw(event)
    slips = read(staff, reverse("paper:slips", args=[event.pk]))
    printed = " ".join(re.findall(r"If level, by lot (\d \d \d \d)", slips)).split()
    for card in cards:
        factories.hand_in(card, totals=[7, 7])
    tables = {seat.entry_id: c.table for c in factories.draw(event) for seat in c.seats.all()}
    assert printed == [str(tables[seat.entry_id]) for c in cards for seat in c.seats.all()]
