"""Quick games with the club's names, on a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.personal.services import links
from tests.browser.helpers import log_in, press, scrolls_sideways, serious_faults
from tests.browser.test_quick_play import has_totals, save
from tests.leagues.quick_play.helpers import members


def test_a_familys_first_game_shows_in_the_all_time_table(club, director, phone):
    members(club, "Ann", "Bea")
    log_in(phone, director)
    phone.get_by_role("link", name="A quick game").click()
    phone.locator(".games").get_by_text("Any game (points only)").click()
    phone.get_by_label("Bea").check()
    phone.get_by_label("Ann").check()
    phone.get_by_label("Someone new").fill("Cy")
    press(phone, "Add")
    expect(phone.locator("[data-lineup]")).to_have_text("Bea against Ann against Cy")
    assert not serious_faults(phone)
    press(phone, "Start the game")
    save(phone, 1, 30, 20, 10)
    phone.get_by_text("Time called, or stopping here?").click()
    press(phone, "End the match as it stands")
    expect(phone.get_by_role("heading", name="Bea wins.")).to_be_visible()

    phone.goto(reverse("staff:quick_play", args=[club.slug]))
    assert not serious_faults(phone)
    phone.get_by_role("link", name="All-time table").click()
    first = phone.locator(".standings tbody tr").first
    expect(first.locator("th")).to_contain_text("Bea 100% won Ø 30")
    expect(first.locator("td:visible")).to_have_text(["1", "16.7", "1", "1"])
    assert not scrolls_sideways(phone)
    assert not serious_faults(phone)


def test_a_member_plays_and_starts_the_same_again_with_one_tap(club, phone):
    ann, _ = members(club, "Ann", "Bea")
    phone.goto(reverse("personal:link", args=links.issue([ann], COMMAND)))
    phone.get_by_role("link", name="Start a quick game").click()
    phone.locator(".games").get_by_text("Any game (points only)").click()
    phone.get_by_label("Bea").check()
    phone.get_by_label("One deal").check()
    press(phone, "Start the game")
    save(phone, 1, 5, 3)
    expect(phone.get_by_role("heading", name="Ann wins.")).to_be_visible()
    press(phone, "Same again")
    has_totals(phone, 0, 0)
