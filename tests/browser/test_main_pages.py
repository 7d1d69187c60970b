import pytest
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, log_in, scrolls_sideways, serious_faults
from tests.factories import add_deal, make_event, make_table
from tests.hall import names

FIVE_NAMES = [*names(3), "Anna Berger", "Anna Bauer"]
NO_TRICK = {"ending": "claim", "by": 0, "band": "no_trick"}


@pytest.fixture
def card(club):
    card = make_table(make_event(club, "schnapsen", names=names(2)))
    add_deal(card, NO_TRICK)
    return card


def scorecard_page(card):
    return f"{card.event.get_absolute_url()}scorecards/{card.pk}/"


def main_pages(page, card, owner):
    """Opens each in turn, and gives its path."""

    def visit(*paths):
        for path in paths:
            assert page.goto(path).status == 200
            yield path

    event = card.event
    yield from visit("/c/club/", event.get_absolute_url(), scorecard_page(card), "/admin/login/")
    log_in(page, owner)
    office = "/admin/leagues/event/"
    yield from visit("/admin/?all", "/admin/clubs/club/", office, f"{office}{event.pk}/change/")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_main_pages_fit_a_phone_and_have_no_serious_fault(card, owner, open_page, scheme):
    phone = open_page(PHONE, color_scheme=scheme)
    for path in main_pages(phone, card, owner):
        assert (path, scrolls_sideways(phone), serious_faults(phone)) == (path, False, [])


@pytest.mark.parametrize("language", ["de", "hu"])
def test_the_main_pages_fit_a_phone_in_the_other_languages(card, owner, open_page, language):
    phone = open_page(PHONE, locale=language)
    phone.goto("/c/club/")
    assert phone.locator(".masthead").bounding_box()["height"] < 70
    phone.locator(".masthead summary").click()
    links = phone.locator(".masthead nav a:visible")
    expect(links).to_have_count(5)
    assert links.evaluate_all("all => all.every((a) => a.scrollWidth <= a.clientWidth)")
    for path in main_pages(phone, card, owner):
        spoken = phone.locator("html").get_attribute("lang")
        assert (path, spoken, scrolls_sideways(phone)) == (path, language, False)


def test_the_standings_show_a_saved_deal_without_a_reload(card, page):
    page.goto(card.event.get_absolute_url())
    leader = page.locator(".live-tables b").first
    before = leader.inner_text()
    page.evaluate("window.sameVisit = true")
    add_deal(card, NO_TRICK)
    expect(leader).not_to_have_text(before, timeout=15_000)
    add_deal(card, NO_TRICK)
    expect(page.locator(".standings td.lead").first).to_have_text("1", timeout=15_000)
    assert page.evaluate("window.sameVisit")


def test_a_visitor_without_javascript_reads_from_the_club_to_a_deal(card, open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/c/club/")
    page.get_by_role("link", name="Club night").click()
    expect(page.locator(".entered")).to_contain_text("Ádám Tűzkő")
    page.locator(".live-tables a").click()
    expect(page.locator(".sheet")).to_contain_text("no trick: 3")


def test_a_crowded_sheet_on_a_phone_keeps_words_whole_and_namesakes_apart(club, scorer, phone):
    card = make_table(make_event(club, names=FIVE_NAMES, options={"target": 100, "deals": 5}))
    add_deal(card, {"scores": [1, 2, 3, 4, -5]})
    log_in(phone, scorer)
    phone.goto(f"/admin/scorecards/{card.pk}/")
    broken_words = phone.locator(".sheet thead th[title]").evaluate_all(
        """cells => cells.flatMap(({ firstChild: text }) =>
          [...text.data.matchAll(/\\p{L}+/gu)].filter((word) => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
          }).map(String))"""
    )
    assert broken_words == []
    expect(phone.locator(".sheet .loss")).to_have_text(["-5"])
    assert phone.locator(".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert phone.locator(".totals span").all_inner_texts()[3:] == ["A…Berger", "A…Bauer"]


def test_a_laptop_shows_the_whole_snapszer_form_with_save_below_it(club, scorer, open_page):
    card = make_table(make_event(club, "snapszer", names=names(4)))
    page = open_page({"width": 1280, "height": 800})
    log_in(page, scorer)
    page.goto(f"/admin/scorecards/{card.pk}/")
    for fact in ("partner", "won", "band"):
        page.locator(f"[data-fact={fact}] input:visible").last.check()
    page.get_by_role("button", name="Save deal").click()
    expect(page.get_by_text("Deal 1 saved.")).to_be_visible()
    endings = page.locator("[data-fact=ending]").bounding_box()
    save = page.locator(".save").bounding_box()
    assert endings["y"] + endings["height"] <= save["y"]
    assert save["y"] + save["height"] <= 800
