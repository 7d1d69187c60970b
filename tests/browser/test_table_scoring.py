"""Phones at the table, and what a poor connection does to them and to the desk."""

import pytest
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.scorecards.services import table_links
from tests.browser.helpers import (
    answer,
    button,
    log_in,
    public_standings,
    save_deal,
    scrolls_sideways,
    serious_faults,
)
from tests.factories import add_deal
from tests.leagues.scorecards.helpers import address, claim, deals_of, link_of, table_of

SOON = {"timeout": 20_000}


@pytest.fixture
def card(club):
    return table_of(club, "schnapsen", table_scoring="confirm")


@pytest.fixture(params=["table", "desk"])
def sheet(request, card, phone, scorer):
    if request.param == "desk":
        log_in(phone, scorer)
    phone.goto(address(card) if request.param == "desk" else link_of(card))
    return phone


def type_deal(page):
    answer(page, "by", "Bea").check()
    answer(page, "band", "no trick").check()


def lose_posts(page, *, after_arriving):
    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        if after_arriving:
            route.fetch()
        return route.abort()

    page.route("**/*", lose)


def expect_unsaved(page):
    expect(page.locator("[data-when=offline]")).to_be_visible(**SOON)
    expect(answer(page, "by", "Bea")).to_be_checked()


def test_a_table_scores_by_its_link_until_the_desk_confirms(card, scorer, page, phone, open_page):
    log_in(page, scorer)
    page.goto(address(card, "table"))
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    referrers = []
    phone.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    phone.goto(page.locator("code").inner_text())
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    for number in (1, 2, 3):
        save_deal(phone, number, by="Bea", band="no trick")
    expect(phone.get_by_text("counts once they confirm it")).to_be_visible()
    assert not any("/t/" in referrer for referrer in referrers)

    page.get_by_role("link", name="Desk").click()
    expect(page.get_by_role("heading", name="To confirm")).to_be_visible()
    page.get_by_role("link", name="Table 1").click()
    button(page, "Confirm the result").click()
    expect(page.get_by_text("Table 1 confirmed.")).to_be_visible()
    assert public_standings(open_page, card.event) == [("Bea", "7"), ("Anna", "0")]
    phone.reload()
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_a_deal_saved_offline_says_so_and_arrives_by_itself(card, sheet):
    sheet.context.set_offline(True)
    type_deal(sheet)
    button(sheet, "Save deal").click()
    expect_unsaved(sheet)
    assert deals_of(card) == []
    sheet.context.set_offline(False)
    expect(sheet.get_by_text("Deal 1 saved.")).to_be_visible(**SOON)
    assert deals_of(card) == [claim(1)]


@pytest.mark.parametrize("after_arriving", [False, True])
def test_an_unanswered_save_survives_a_reload_and_counts_once(card, sheet, after_arriving):
    lose_posts(sheet, after_arriving=after_arriving)
    type_deal(sheet)
    button(sheet, "Save deal").click()
    expect_unsaved(sheet)
    sheet.reload()
    expect_unsaved(sheet)
    sheet.unroute_all(behavior="wait")
    expect(sheet.get_by_text("Deal 1 saved.")).to_be_visible(**SOON)
    sheet.reload()
    expect(answer(sheet, "by", "Bea")).not_to_be_checked()
    assert deals_of(card) == [claim(1)]


def test_a_draft_restored_after_someone_else_saved_is_a_conflict(card, sheet):
    type_deal(sheet)
    add_deal(card, claim(0))
    sheet.reload()
    expect(sheet.get_by_text("Deal 1, as saved")).to_be_visible()
    assert deals_of(card) == [claim(0)]
    save_deal(sheet, 2, "Keep both: add mine as deal 2")
    assert deals_of(card) == [claim(0), claim(1)]


def test_a_revoked_link_leaves_what_was_typed_on_the_screen(card, phone):
    phone.goto(link_of(card))
    type_deal(phone)
    table_links.revoke_link(card, COMMAND)
    button(phone, "Save deal").click()
    expect(phone.get_by_text("Show this screen at the desk")).to_be_visible()
    expect(answer(phone, "by", "Bea")).to_be_checked()


def test_a_deal_typed_as_the_session_ends_is_listed_and_saved_after_logging_in(card, scorer, page):
    log_in(page, scorer)
    page.goto(address(card))
    type_deal(page)
    page.context.clear_cookies(name="sessionid")
    button(page, "Save deal").click()
    expect(page.get_by_text("You may have been logged out.")).to_be_visible()
    log_in(page, scorer)
    page.goto(f"/admin/events/{card.event_id}/")
    page.locator("[data-elsewhere]").get_by_role("link", name="Table 1").click()
    expect(page.get_by_text("Deal 1 saved.")).to_be_visible()
    assert deals_of(card) == [claim(1)]


def test_an_idle_phone_follows_and_a_busy_one_keeps_its_form(card, phone, page):
    for each in (phone, page):
        each.goto(link_of(card))
    save_deal(page, 1, by="Anna", band="33 or more")
    expect(phone.locator("[data-heading]")).to_have_text("Deal 2", **SOON)
    expect(phone.locator("[data-meanwhile]")).to_contain_text("Deal 1 entered")
    type_deal(phone)
    for number in (2, 3):
        save_deal(page, number, by="Anna", band="33 or more")
    expect(phone.locator(".save [data-meanwhile] li")).to_have_count(2, **SOON)
    expect(phone.locator(".sheet .explanation")).to_have_count(3)
    expect(answer(phone, "by", "Bea")).to_be_checked()
    button(phone, "Save deal").click()
    expect(phone.get_by_text("Deal 3, as saved")).to_be_visible()
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    save_deal(phone, 3, "Replace deal 3 with mine")
    assert deals_of(card) == [claim(0, "33_up"), claim(0, "33_up"), claim(1)]


def test_a_draft_whose_save_did_arrive_is_reported_as_saved(card, sheet):
    lose_posts(sheet, after_arriving=True)
    type_deal(sheet)
    button(sheet, "Save deal").click()
    sheet.locator("[data-when=offline]").get_by_text("Stop and change it").click()
    expect(sheet.get_by_text("It may have arrived")).to_be_visible()
    sheet.unroute_all(behavior="wait")
    sheet.reload()
    expect(sheet.get_by_text("Deal 1 saved.")).to_be_visible()
    expect(answer(sheet, "by", "Bea")).not_to_be_checked()
    assert deals_of(card) == [claim(1)]


def test_half_a_draft_keeps_its_own_deal_number(card, phone):
    phone.goto(link_of(card))
    answer(phone, "band", "no trick").check()
    add_deal(card, claim(0))
    phone.reload()
    expect(phone.locator("[data-meanwhile]")).to_contain_text("Deal 1 entered")
    expect(phone.locator("[data-heading]")).to_have_text("Deal 1")
    phone.get_by_text("Drop what I typed").click()
    expect(phone.locator("[data-heading]")).to_have_text("Deal 2")


def test_a_draft_outlives_the_correction_of_an_earlier_deal(card, phone):
    add_deal(card, claim(0))
    phone.goto(link_of(card))
    type_deal(phone)
    phone.get_by_role("link", name="Correct deal 1").click()
    save_deal(phone, 1, "Save correction", band="33 or more")
    expect(phone.get_by_text("This is what you typed earlier.")).to_be_visible()
    save_deal(phone, 2)
    assert deals_of(card) == [claim(0, "33_up"), claim(1)]


def test_a_page_back_from_the_browsers_memory_is_unlocked_and_up_to_date(card, sheet):
    sheet.evaluate("document.querySelector('[data-draft]').inert = true")
    add_deal(card, claim(0))
    sheet.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(sheet.locator("[data-heading]")).to_have_text("Deal 2")
    save_deal(sheet, 2, by="Bea", band="no trick")
