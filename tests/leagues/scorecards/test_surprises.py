"""Pages that fall behind, people who leave, and changes that reach further than they seem."""

import pytest
from django.test import Client

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.scorecards.display.short_names import telling_names
from leagues.scorecards.services import scorekeeping, seats
from tests.factories import add_deal, change, draw, entry_ids, make_event
from tests.leagues.api.caller import Caller
from tests.leagues.scorecards.helpers import (
    Form,
    address,
    claim,
    deals_of,
    link_of,
    sheet_of,
    table_of,
    text_of,
)

LOST = {"partner": "nobody", "won": "no", "band": "33_up"}


def leave(card, side):
    seats.leave_table(card, entry_ids(card.event)[side], change(card))


def test_a_phone_two_deals_behind_sees_both_and_names_the_one_it_replaces(club, scorer):
    card = table_of(club, "schnapsen", table_scoring="confirm")
    club.players.update(hidden=True)
    older = Form(Client().get(link_of(card)))
    add_deal(card, claim(0), scorer)
    add_deal(card, claim(0, "33_up"))
    conflict = older.send(by=1, band="no_trick")
    for expected in ("Deal 1, as saved", "Deal 2, as saved", "Replace deal 2", "By whom: Seat 2"):
        assert expected in text_of(conflict)
    assert not any(name in conflict.text for name in ("Anna", "Bea", scorer.username))
    Form(conflict).send(add_as=2)
    assert deals_of(card) == [claim(0), claim(1)]


def test_a_correction_is_told_that_the_deals_have_moved_up(club, desk):
    card = table_of(club, "schnapsen")
    for facts in (claim(0), claim(1), claim(0, "33_up")):
        add_deal(card, facts)
    older = Form(desk.get(address(card, "deal", 2)))
    scorekeeping.remove_deal(card, 1, change(card))
    conflict = text_of(older.send(band="under_33"))
    assert "Deal 1 removed" in conflict
    assert "Deal 3 entered" not in conflict.partition("Yours How")[0]


def test_removing_a_deal_asks_before_it_undoes_a_time_call(club, desk, scorer):
    card = table_of(club, "schnapsen")
    for _ in range(2):
        add_deal(card, claim(0))
    version = scorekeeping.close_match(card, change(card)).scorecard.version
    refused = Caller(scorer).delete(f"scorecards/{card.pk}/deals/1/?version={version}", status=409)
    assert refused["code"] == "needs_confirmation"
    asked = Form(desk.get(address(card, "deal", 1)), "remove/").send()
    assert "Removing a deal opens it again" in text_of(asked)
    assert sheet_of(card).winners == (0,)
    Form(asked).send("confirm")
    assert (sheet_of(card).outcome, len(deals_of(card))) == (None, 1)


def test_whatever_reopens_a_match_of_a_finished_event_asks_first(club, desk):
    card = table_of(club, "schnapsen")
    for _ in range(3):
        add_deal(card, claim(0))
    events.finish_event(card.event, COMMAND)
    undone = Form(desk.get(address(card)), "remove/").send()
    corrected = Form(desk.get(address(card, "deal", 1))).send(by=1)
    assert all("The event is finished." in text_of(each) for each in (undone, corrected))
    assert sheet_of(card).winners == (0,)
    assert "Deal 1 saved" in text_of(Form(desk.get(address(card, "deal", 1))).send(band="33_up"))


def test_the_desk_asks_before_it_reopens_an_event_that_ended_by_itself(club, desk, scorer):
    (card,) = draw(make_event(club, "schnapsen", "knockout", 2))
    for _ in range(3):
        version = add_deal(card, claim(0)).scorecard.version
    assert "The event is finished." in text_of(Form(desk.get(address(card)), "remove/").send())
    assert sheet_of(card).winners == (0,)
    Caller(scorer).delete(f"scorecards/{card.pk}/deals/3/?version={version}", status=200)


def test_an_undone_hand_can_be_entered_again_with_whoever_has_left_since(club, desk):
    card = table_of(club, "points", 3, options={"deals": 9})
    add_deal(card, {"scores": [1, 2, 3]})
    leave(card, 2)
    again = Form(Form(desk.get(address(card)), "remove/").send())
    assert "scores_2" in again.values
    following = Form(again.send(scores_0=1, scores_1=2, scores_2=4))
    assert deals_of(card) == [{"scores": [1, 2, 4]}]
    assert "scores_2" not in following.values


def test_four_play_on_when_the_fifth_leaves_a_snapszer_table(club, desk):
    card = table_of(club, "snapszer", 5)
    Form(desk.get(address(card))).send(**LOST)
    Form(desk.get(address(card, "table")), "leave/").send(entry=entry_ids(card.event)[1])
    for _ in range(2):
        Form(desk.get(address(card))).send(**LOST)
    assert [(f["caller"], f["sitting_out"]) for f in deals_of(card)] == [(0, 4), (2, 1), (3, 1)]
    assert sheet_of(card).match.totals == (2, 1, 2, 2, 2)
    with pytest.raises(Refusal, match="has left"):
        add_deal(card, deals_of(card)[0])
    with pytest.raises(Conflict, match="Too few"):
        leave(card, 0)
    add_deal(card, {"ending": "redeal"})
    Form(desk.get(address(card, "table")), "join/").send(entry=entry_ids(card.event)[1])
    assert Form(desk.get(address(card))).values["sitting_out"] == "3"


def test_three_play_on_when_the_fourth_leaves_and_the_leaver_shares_no_more(club, desk):
    card = table_of(club, "snapszer_three", 4, options={"dealer_shares": True})
    Form(desk.get(address(card))).send(won="yes", band="33_up")
    leave(card, 3)
    again = Form(Form(desk.get(address(card)), "remove/").send())
    again.send(sitting_out=3, won="yes", band="under_33")
    assert sheet_of(card).match.totals == (2, 0, 0, 2)
    for won in ("yes", "no"):
        Form(desk.get(address(card))).send(won=won, band="no_trick")
    assert sheet_of(card).match.totals == (5, 6, 0, 2)


def test_the_desk_leads_to_a_void_scorecard(club, desk):
    card = table_of(club, "schnapsen")
    scorekeeping.void_match(card, change(card), replay=False)
    listing = f"/admin/events/{card.event_id}/desk/void/"
    assert listing in desk.get(f"/admin/events/{card.event_id}/").text
    assert address(card) in desk.get(listing).text


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["Kartenfreunde Oberdorf I", "Kartenfreunde Oberdorf II"], ["K…I", "K…II"]),
        (["Christian", "Christiane", "Bea", "Dora"], ["C…an", "C…ane", "Bea", "Dora"]),
        (["Bea", "Bea"], ["1 Bea", "2 Bea"]),
    ],
)
def test_names_that_begin_alike_keep_what_tells_them_apart(names, told):
    assert telling_names(names) == told
