"""What is saved is what was typed, however fast the typist and slow the network."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answer, button, log_in, save_deal
from tests.factories import add_deal, hand_in, make_event, make_table
from tests.leagues.scorecards.helpers import address, deals_of, sheet_of, table_of

SOON = {"timeout": 30_000}


def open_desk(page, scorer, event, latency):
    log_in(page, scorer)
    page.goto(f"/admin/events/{event.pk}/")
    slow = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)


def three_tables(club, game, **settings):
    event = make_event(club, game, names=6, **settings)
    return [make_table(event, [seat, seat + 1]) for seat in (0, 2, 4)]


def totals_of(cards):
    for card in cards:
        card.refresh_from_db()
    return [card.result and card.result["totals"] for card in cards]


def test_enter_walks_through_a_filled_slip(club, scorer, page):
    card = table_of(club, "points", 4)
    hand_in(card, totals=[10, 20, 5, 7])
    log_in(page, scorer)
    page.goto(address(card, "result", "totals"))
    page.keyboard.type("20\n10\n5\n7\n", delay=100)
    expect(page.get_by_text("Table 1 saved. Anna wins.")).to_be_visible()
    assert totals_of([card]) == [[20, 10, 5, 7]]
    assert card.log.filter(action="result_entered").count() == 2


@pytest.mark.parametrize(("latency", "delay"), [(500, 180), (500, 0), (0, 30)])
def test_a_stack_typed_without_looking_up_loses_no_key(club, scorer, page, latency, delay):
    cards = three_tables(club, "schnapsen", preset="tournament")
    open_desk(page, scorer, cards[0].event, latency)
    page.keyboard.type("3\n0\n3\n0\n5\n" + "1\n2\n0\n0\n1\n4\n0\n" + "2\n5\n0\n6", delay=delay)
    for key in ("Backspace", "1", "Tab", "0", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Table 2 saved.")).to_be_visible(**SOON)
    assert totals_of(cards) == [[[5, 7], [7, 6], [3, 7]], [[2, 7], [6, 7]], [[7, 4], [7, 2]]]


@pytest.mark.parametrize(("latency", "delay"), [(500, 0), (0, 250)])
@pytest.mark.parametrize(
    "mishap", ["1\n1.000\n4\n", "9\n1\n4\n", "3\n1\n4\n"], ids=["refused", "no table", "has deals"]
)
def test_keys_behind_a_surprise_land_nowhere(club, scorer, page, mishap, latency, delay):
    cards = three_tables(club, "points", options={"deals": 9})
    add_deal(cards[2], {"scores": [1, 2]})
    open_desk(page, scorer, cards[0].event, latency)
    page.keyboard.type(mishap + "2\n5\n3\n", delay=delay)
    expect(page.locator("[data-stopped]")).to_contain_text("2 ⏎ 5 ⏎ 3 ⏎", **SOON)
    expect(page.locator("[data-stopped]")).to_be_visible(**SOON)
    assert (totals_of(cards), len(deals_of(cards[2]))) == ([None] * 3, 1)
    page.keyboard.press("Escape")
    page.keyboard.type("77")
    expect(page.locator(":focus")).to_have_value("77")


@pytest.mark.parametrize(("latency", "delay"), [(500, 0), (0, 150)])
def test_one_enter_too_many_does_not_shift_a_slip(club, scorer, page, latency, delay):
    card = table_of(club, "points", 4)
    open_desk(page, scorer, card.event, latency)
    page.keyboard.type("1\n10\n\n20\n5\n7\n", delay=delay)
    expect(page.locator("[data-stopped]")).to_contain_text("Not entered: 7 ⏎", **SOON)
    expect(page.get_by_text("A number is left empty.")).to_be_visible()
    assert totals_of([card]) == [None]


def test_a_deal_with_someone_sitting_out_takes_a_second_enter(club, scorer, page):
    card = table_of(club, "points", 3, options={"deals": 9})
    log_in(page, scorer)
    page.goto(address(card))
    page.keyboard.type("1\n\n3\n\n")
    expect(page.get_by_text("Deal 1 saved.")).to_be_visible()
    page.keyboard.type("1\n2\n3\n\n" + "4\n5\n6\n")
    expect(page.locator("[data-stopped]")).to_contain_text("Not entered: 6 ⏎", **SOON)
    assert deals_of(card) == [{"scores": [1, None, 3]}, {"scores": [1, 2, 3]}]


def test_keys_wait_for_scripts_that_are_still_loading(club, scorer, page):
    card = table_of(club, "points", 4)
    hand_in(card, totals=[10, 20, 5, 7])
    log_in(page, scorer)
    waiting = []
    page.route("**/desk-typing*.js", lambda route: waiting.append(route))
    with page.expect_request("**/desk-typing*.js"):
        page.goto(address(card, "result", "totals"), wait_until="commit")
    page.fill("[name=game1_0]", "20")
    page.keyboard.type("\n10\n5\n7\n")
    waiting[0].continue_()
    expect(page.get_by_text("Table 1 saved. Anna wins.")).to_be_visible()
    assert totals_of([card]) == [[20, 10, 5, 7]]
    assert card.log.filter(action="result_entered").count() == 2


def test_the_desk_is_live_after_a_slip_and_back_leads_to_the_slip(club, scorer, page):
    cards = three_tables(club, "points")
    log_in(page, scorer)
    page.goto(address(cards[0], "result", "totals"))
    page.keyboard.type("5\n3\n")
    expect(page.get_by_text("2 of 3 still out")).to_be_visible()
    hand_in(cards[1], totals=[1, 0])
    expect(page.get_by_text("1 of 3 still out")).to_be_visible(**SOON)
    page.go_back()
    expect(page.get_by_text("This table already has a result.")).to_be_visible()


def test_the_sitter_out_follows_the_caller(club, scorer, page):
    card = table_of(club, "snapszer", 5)
    log_in(page, scorer)
    page.goto(address(card))
    save_deal(page, 1, caller="Cili", partner="Anna", won="No", band="no trick")
    assert sheet_of(card).match.totals == (0, 0, 0, 3, 3)
    save_deal(page, 2, sitting_out="Anna", caller="Emil", partner="Bea", won="No", band="no trick")
    assert deals_of(card)[1]["sitting_out"] == 0
    page.goto(address(card, "deal", 2))
    save_deal(page, 2, "Save correction", caller="Cili")
    assert deals_of(card)[1]["sitting_out"] == 0


def test_the_wrong_callers_zero_goes_with_them(club, scorer, page):
    card = table_of(club, "snerts", 3)
    log_in(page, scorer)
    page.goto(address(card))
    page.fill("[name=left_2]", "0")
    for caller in ("Anna", "Cili", "Bea"):
        answer(page, "caller", caller).check()
    assert [page.input_value(f"[name=left_{side}]") for side in range(3)] == ["", "0", "0"]
    for side in range(3):
        page.fill(f"[name=played_{side}]", "9")
    button(page, "Save deal").click()
    expect(page.get_by_text("Give both numbers")).to_be_visible()
