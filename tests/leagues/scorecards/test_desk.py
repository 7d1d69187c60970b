from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.models import Scorecard, Seat
from leagues.players.services import players
from leagues.scorecards.services.opening import open_scorecard
from tests.factories import add_deal, draw, entry_ids, hand_in, make_event, make_table
from tests.leagues.scorecards.helpers import Form, add_decks, address, claim, table_of, text_of


def desk_of(event):
    return reverse("desk:event", args=[event.pk])


@pytest.fixture
def tables(club):
    event = make_event(club, "schnapsen", names=["Jörg Müller", "Anna", "Hanna", "Anna Maria"])
    return make_table(event, [0, 1]), make_table(event, [2, 3])


def test_tables_still_out_come_before_finished_ones(desk, tables):
    hand_in(tables[0], totals=[7, 2])
    page = text_of(desk.get(desk_of(tables[0].event)))
    assert "1 of 2 still out" in page
    assert "Playing Table 2 Hanna Anna Maria Finished Table 1 Jörg Müller won 0 Anna 5" in page


@pytest.mark.parametrize(("typed", "table"), [("2", 1), (" 01", 0), ("MULL jo", 0), ("han", 1)])
def test_a_number_or_a_name_opens_the_slip_of_an_untouched_table(desk, tables, typed, table):
    found = desk.get(desk_of(tables[0].event), {"q": typed})
    assert found.url == address(tables[table], "result", "totals")


def test_a_table_that_has_deals_or_a_result_opens_at_its_sheet(desk, tables):
    add_deal(tables[0], claim(0))
    hand_in(tables[1], totals=[7, 2])
    for card in tables:
        assert desk.get(desk_of(card.event), {"q": card.table}).url == address(card)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("anna", "Several tables"), ("3", "No table"), ("9" * 99, "No table"), ("\0<b>", "No table")],
)
def test_a_doubtful_search_is_never_guessed(desk, tables, typed, answer):
    assert answer in text_of(desk.get(desk_of(tables[0].event), {"q": typed}))


def test_an_earlier_round_can_be_opened_and_searched(club, desk):
    event = make_event(club, "schnapsen", "round_robin", names=4)
    first = draw(event)
    for card in first:
        hand_in(card, totals=[7, 0])
    draw(event)
    assert "Round 2 2 of 2 still out" in text_of(desk.get(desk_of(event)))
    assert desk.get(desk_of(event), {"round": 1, "q": 2}).url == address(first[1])


def test_the_desk_makes_as_many_queries_for_hundreds_of_tables_as_for_two(desk, tables):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = desk.get(desk_of(event))
        return len(made), page.text.count("/admin/scorecards/")

    event, round_ = tables[0].event, tables[0].round
    few, _ = queries()
    cards = Scorecard.objects.bulk_create(
        Scorecard(event=event, round=round_, table=n, played_at=timezone.now())
        for n in range(3, 501)
    )
    seated = list(enumerate(entry_ids(event)[:2]))
    Seat.objects.bulk_create(
        Seat(scorecard=card, side=side, entry_id=entry) for card in cards for side, entry in seated
    )
    assert queries() == (few, 60)


def test_only_directors_are_offered_the_draw(club, desk, director):
    event = make_event(club, "schnapsen", "swiss", names=4)
    assert "Draw round 1" not in text_of(desk.get(desk_of(event)))
    desk.force_login(director)
    assert "Draw round 1" in text_of(desk.get(desk_of(event)))


def test_a_scorer_opens_a_table_in_the_order_people_were_picked(club, desk):
    event = make_event(club, "schnapsen", names=3)
    first, _, third = entry_ids(event)
    page = reverse("desk:open_table", args=[event.pk])
    assert "played at tables of 2" in text_of(desk.post(page, {"entries": [first, "x"]}))
    desk.post(page, {"entries": [first, third], "order": f"{third} {first}"})
    assert open_scorecard(event.scorecards.get().pk).entries == [third, first]


def test_the_round_clock_starts_and_stops(desk, tables):
    event, round_ = tables[0].event, tables[0].round
    page = reverse("desk:clock", args=[event.pk, 1])
    assert "from 1 to 1440" in text_of(desk.post(page, {"minutes": "soon"}, follow=True))
    assert "data-seconds" in desk.post(page, {"minutes": 40}, follow=True).text
    round_.refresh_from_db()
    assert timedelta(minutes=39) < round_.clock_ends_at - timezone.now() <= timedelta(minutes=40)
    assert "data-seconds" not in desk.post(page, {"stop": ""}, follow=True).text


def test_a_tables_decks_time_and_substitute_are_set_and_shown_in_its_history(club, desk):
    card = table_of(club, "snerts")
    red, _ = add_decks(club, "red", "blue")
    page = address(card, "table")
    twice = {"do": "decks", "deck_0": red.pk, "deck_1": red.pk}
    assert "Two decks at one table" in text_of(desk.post(page, twice))
    assert desk.post(page, {"do": "time", "played_at": "0001-01-01T00:00"}).status_code == 400
    anna, reserve = club.players.first(), players.add_player(club, "Reserve", COMMAND)
    desk.post(page, {"do": "hand_out"})
    desk.post(page, {"do": "time", "played_at": "2020-05-01T18:00"})
    desk.post(page, {"do": "substitute", "replaces": anna.pk, "player": reserve.pk})
    history = text_of(desk.get(address(card)))
    for line in ("After: blue, red", "2020, 18:00", "Reserve plays for Anna"):
        assert line in history


def test_people_join_and_leave_from_the_tables_page(club, desk):
    event = make_event(club, "snerts", names=3)
    card, (first, _, third) = make_table(event, [0, 1]), entry_ids(event)
    Form(desk.get(address(card, "table")), "join/").send(entry=third)
    sheet = Form(desk.get(address(card, "table")), "leave/").send(entry=first)
    assert "P1 left the table" in text_of(sheet)
    assert [name for name in Form(sheet).values if name.startswith("left")] == ["left_1", "left_2"]


def test_voiding_leads_to_the_replay_and_keeps_the_reason(club, desk):
    card = table_of(club, "schnapsen")
    replay = Form(desk.get(address(card, "table")), "void/").send("replay", reason="wrong seats")
    assert "scorecard for its replay" in text_of(replay)
    assert "wrong seats" in text_of(desk.get(address(card)))
