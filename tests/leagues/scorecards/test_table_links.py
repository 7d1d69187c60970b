import pytest
from django.test import Client

from games.errors import Conflict
from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.events.services import events
from leagues.scorecards.services import scorekeeping, table_links
from tests.factories import add_deal, change, hand_in, make_table, standings_rows
from tests.leagues.scorecards.helpers import (
    Form,
    address,
    claim,
    deals_of,
    link_of,
    table_of,
    text_of,
)


@pytest.fixture
def card(club):
    return table_of(club, "sixty_six", table_scoring="confirm", public=False)


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True)


def hand_in_by_link(visitor, card):
    form = Form(visitor.get(f"{link_of(card)}result/totals/"))
    return form, form.send(game1_0=7, game1_1=2)


def test_a_link_takes_deals_without_an_account_and_leaks_nothing(club, card, visitor, scorer):
    club.players.filter(name="Bea").update(hidden=True)
    add_deal(card, claim(0), scorer)
    page = Form(visitor.get(link_of(card))).send(by=1, band="33_up")
    assert len(deals_of(card)) == 2
    assert card.log.first().from_table
    assert "Anna" in page.text
    assert "Bea" not in page.text
    assert scorer.username not in page.text
    assert page["Referrer-Policy"] == "no-referrer"
    assert "no-store" in page["Cache-Control"]


def test_a_link_opens_no_other_scorecard(card, visitor):
    other = make_table(card.event)
    link = link_of(card)
    for wrong in (link.replace(f"/{card.pk}-", f"/{other.pk}-"), f"{link[:-2]}/", "/t/x/"):
        assert visitor.get(wrong).status_code == 404


def test_links_for_a_round_cost_no_query(card, django_assert_num_queries):
    cards = [card, make_table(card.event)]
    with django_assert_num_queries(0):
        assert len(set(table_links.link_paths(card.event, cards).values())) == 2


@pytest.mark.parametrize("page", ["do/confirm/", "do/void/", "do/join/", "result/absent/"])
def test_a_table_cannot_do_what_is_for_staff(card, visitor, page):
    assert visitor.post(link_of(card) + page, {"version": 1}).status_code == 404


def test_a_result_waits_for_staff_and_confirming_it_kills_the_link(card, visitor, desk):
    link = link_of(card)
    _, handed_in = hand_in_by_link(visitor, card)
    assert "counts once they confirm it" in text_of(handed_in)
    assert standings_rows(card.event)[0]["played"] == 0
    Form(desk.get(address(card)), "confirm/").send()
    assert standings_rows(card.event)[0]["played"] == 1
    for dead in (visitor.get(link), visitor.post(f"{link}do/reopen/", {"version": 3})):
        assert (dead.status_code, "Anna" in dead.text) == (410, False)


def test_a_result_that_counts_at_once_is_acknowledged_again_to_its_retry(card, visitor):
    events.update_event(card.event, COMMAND, table_scoring="at_once")
    form, saved = hand_in_by_link(visitor, card)
    assert "The result counts" in text_of(saved)
    assert "has arrived" in text_of(form.send(game1_0=7, game1_1=2))
    assert standings_rows(card.event)[0]["played"] == 1


def test_a_dead_link_stays_dead_when_the_match_is_reopened(card, visitor):
    link = link_of(card)
    hand_in(card, totals=[7, 0])
    with pytest.raises(Conflict):
        table_links.renew_link(card, COMMAND)
    scorekeeping.reopen_match(card, change(card))
    assert [visitor.get(each).status_code for each in (link, link_of(card))] == [404, 200]


def test_revoking_renewing_and_turning_off_each_stop_a_link(card, visitor, desk):
    first = link_of(card)
    form = Form(visitor.get(first))
    desk.post(address(card, "table"), {"do": "revoke"})
    assert form.send(by=0, band="33_up").status_code == 404
    renewed = desk.post(address(card, "table"), {"do": "renew"}, follow=True)
    second = link_of(card)
    assert second in renewed.text
    assert [visitor.get(link).status_code for link in (first, second)] == [404, 200]
    events.update_event(card.event, COMMAND, table_scoring="off")
    assert visitor.get(second).status_code == 404
    assert deals_of(card) == []


def test_the_write_limit_holds_one_link_and_not_the_hall(card, visitor, monkeypatch):
    monkeypatch.setattr(table_links, "WRITES_PER_MINUTE", 2)
    answers = [
        Form(visitor.get(link_of(each))).send(by=0, band="33_up").status_code
        for each in (card, card, card, make_table(card.event))
    ]
    assert answers == [200, 200, 429, 200]


def test_the_log_credits_the_table_with_all_that_its_change_brings_about(club, desk):
    card = table_of(club, "points", table_scoring="confirm", options={"deals": 3})
    add_deal(card, {"scores": [1, 2]})
    scorekeeping.save_result(card, {"totals": [9, 2]}, change(card, TABLE_LINK, confirm=True))
    log = text_of(desk.get(address(card)))
    logged = card.log.order_by("pk").values_list("action", "from_table")
    assert list(logged)[-2:] == [("deal_voided", True), ("result_entered", True)]
    assert log.count("At the table") == 2
