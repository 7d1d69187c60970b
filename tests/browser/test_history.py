from datetime import date

from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.players.services import players
from tests.browser.helpers import log_in, scrolls_sideways, serious_faults
from tests.leagues.ratings.past import evening

NAMES = ["Annamária Szentkirályi-Hohenzollern", "Bea", "Cy"]


def three_evenings(club):
    for day, totals in enumerate([[9, 4, 1], [2, 8, 5], [7, 3, 6]], 1):
        evening(club, f"night-{day}", [totals], NAMES, date=date(2024, 1, day))


def check(page):
    assert not scrolls_sideways(page), page.url
    assert not serious_faults(page), page.url


def test_a_director_makes_a_best_two_season_and_a_visitor_reads_on_from_it(
    club, director, phone, open_page
):
    three_evenings(club)
    log_in(phone, director)
    phone.goto("/admin/clubs/club/seasons/")
    phone.get_by_role("link", name="New season").click()
    phone.get_by_label("Name", exact=True).fill("January")
    phone.get_by_label("Best results that count").fill("2")
    check(phone)
    phone.get_by_role("button", name="Save").click()
    phone.get_by_role("link", name="Events and weights").click()
    check(phone)

    visitor = open_page(phone.viewport_size, color_scheme="dark")
    visitor.goto("/c/club/~seasons/january/")
    leader = visitor.locator(".season tbody tr").first
    expect(leader.locator(".lead")).to_have_text("200")
    expect(leader.locator("s:visible")).to_contain_text("33.3")
    check(visitor)
    leader.get_by_role("link").click()
    expect(visitor.get_by_role("img", name="The rating went from")).to_be_visible()
    check(visitor)
    for name in ("Ratings", "Players", "Records"):
        visitor.locator(".masthead summary").click()
        visitor.get_by_role("link", name=name).click()
        expect(visitor.get_by_role("heading", level=1)).to_have_text(name)
        check(visitor)


def test_a_director_merges_a_misspelt_name_and_then_forgets_the_member(club, director, phone):
    three_evenings(club)
    players.add_player(club, NAMES[0].replace("á", "a"), COMMAND)
    log_in(phone, director)
    phone.goto("/admin/clubs/club/players/")
    phone.get_by_text("Names that may be one person").click()
    check(phone)
    phone.get_by_role("link", name=" / ").click()
    phone.get_by_role("button", name="Merge them").click()
    expect(phone.get_by_text("The two records are now one.")).to_be_visible()
    check(phone)
    phone.get_by_role("link", name="Forget this member").click()
    check(phone)
    phone.get_by_role("button", name="Erase the name for good").click()
    expect(phone.get_by_text("The name is erased")).to_be_visible()
    assert "Hohenzollern" not in phone.content()
    assert club.players.count() == 3
