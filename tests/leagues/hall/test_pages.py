import re
from html import unescape

import pytest

from leagues.core.actors import COMMAND
from leagues.core.naming import entry_names
from leagues.core.records import load_event
from leagues.models import Player
from leagues.rounds.display.bracket import bracket_pictures
from leagues.rounds.display.draws import current_round
from leagues.rounds.services.rounds import add_table
from scoring.formats.registry import FORMATS
from tests import factories, hall

PAGES = ["rounds", "seats", "cross-table", "bracket", "lives", "prizes", "embed", "projector"]


def read(client, path):
    response = client.get(f"/c/club/night/{path}")
    assert response.status_code == 200
    main = response.text.partition("<main")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", main)).split())


def seated(card):
    names = entry_names(card.event, public=True)
    return [names[seat.entry_id] for seat in card.seats.all()]


@pytest.mark.parametrize("format", FORMATS)
def test_every_page_answers_at_every_point_and_keeps_a_hidden_name_to_itself(client, club, format):
    options = {"format_options": {"movement": "progressive"}} if format == "drive" else {}
    event = (
        factories.make_event(club, "points", format, hall.names(5), **options)
        if options
        else hall.schnapsen(club, format, 5)
    )
    Player.objects.filter(name="Zoë O’Brien").update(hidden=True)
    pages = [*PAGES, *(f"entries/{entry}" for entry in factories.entry_ids(event)[3:])]
    for _ in range(3):
        for page in pages:
            response = client.get(f"/c/club/night/{page}/")
            assert response.status_code == 200
            assert "Brien" not in response.text and "<b>Ż" not in response.text
        if FORMATS[format].has_draw:
            cards = factories.draw(event)
        else:
            upper, lower = (row["entry"] for row in factories.standings_rows(event)[3:])
            cards = [add_table(event, [lower, upper], COMMAND)]
        assert "No name here" in read(client, "seats/?q=brien")
        hall.win_for_first(cards)


def test_a_private_event_has_none_of_these_pages(client, club):
    hall.schnapsen(club, "knockout", 4, rounds=1, public=False)
    assert {client.get(f"/c/club/night/{page}/").status_code for page in PAGES} == {404}


def test_a_player_finds_the_table_without_typing_accents(client, club):
    cards = factories.draw(hall.schnapsen(club, "swiss", 6))
    (card,) = (card for card in cards if "Ádám Tűzkő" in seated(card))
    found = read(client, "seats/?q=TUZKO+adam")
    assert f"Ádám Tűzkő Table {card.table}" in found
    assert "Jörg" not in found


def test_a_player_sees_earlier_results_and_the_next_table(client, club):
    event = hall.schnapsen(club, "swiss", 4)
    first = factories.draw(event)
    hall.win_for_first(first)
    loser = first[0].seats.last().entry_id
    (card,) = (card for card in factories.draw(event) if card.seats.filter(entry=loser))
    page = read(client, f"entries/{loser}/")
    assert f"Round 2 Table {card.table}" in page
    assert f"1 {seated(first[0])[0]} 4:0" in page


def test_an_entry_of_another_event_is_not_found(client, club):
    hall.schnapsen(club, "swiss", 2)
    other = hall.schnapsen(club, "swiss", 2, slug="other", public=False)
    assert client.get(f"/c/club/night/entries/{factories.entry_ids(other)[0]}/").status_code == 404


def test_the_round_in_play_is_not_one_drawn_ahead_nor_one_with_a_postponed_match(club):
    event = hall.schnapsen(club, "rotation", 4, format_options={"rounds": 3})
    first, second, _ = (factories.draw(event) for _ in range(3))
    hall.win_for_first(first[:1])
    assert current_round(event).number == 1
    hall.win_for_first(second[:1])
    assert current_round(event).number == 2
    hall.win_for_first(second)
    assert current_round(event).number == 3


def test_a_cross_table_gives_each_result_from_both_sides(client, club):
    event = hall.schnapsen(club, "round_robin", 2)
    (card,) = factories.draw(event)
    hall.win_for_first([card])
    winner, loser = seated(card)
    assert f"1 {winner} 0:4 1 1 2 {loser} 4:0 0 2" in read(client, "cross-table/")


def test_the_prize_order_fills_in_from_the_bottom(client, club):
    event = hall.schnapsen(club, "knockout", 4, rounds=1)
    (final,) = factories.draw(event)
    playing, _, placed = read(client, "prizes/").partition("Place Name")
    assert all(name in playing and name not in placed for name in seated(final))
    assert placed.startswith(" 3–4 ")
    hall.win_for_first([final])
    assert "1 {} 2 {} 3–4".format(*seated(final)) in read(client, "prizes/")


def test_lives_are_listed_from_most_to_fewest(client, club):
    (card,) = factories.draw(hall.schnapsen(club, "lives", 2))
    hall.win_for_first([card])
    assert "3 lives left 1 {} ♥♥ 2 lives left 1 {}".format(*seated(card)) in read(client, "lives/")


@pytest.mark.parametrize(
    ("format", "count", "options"),
    [
        ("knockout", 37, {"third_place": True}),
        ("double_knockout", 21, {}),
        ("knockout", 50, {"table_size": 5, "advance": 2}),
    ],
)
def test_a_bracket_cut_into_parts_shows_each_match_once_and_none_overlap(
    club, format, count, options
):
    event = factories.make_event(club, "points", format, count, format_options=options)
    factories.draw(event)
    record = load_event(event)
    boxes = record.current.format.picture(record.current.plain)
    for most_lines in (8, 16, 32):
        pictures = bracket_pictures(record, entry_names(event, public=True), most_lines)
        drawn = [each.box.slot for picture in pictures for each in picture.boxes]
        assert sorted(drawn) == sorted(box.slot for box in boxes if box.status != "empty")
        for picture in pictures:
            for above, below in zip(picture.boxes, picture.boxes[1:], strict=False):
                assert above.x < below.x or above.y + above.height < below.y < picture.height
