from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import log_in, scrolls_sideways, serious_faults
from tests.factories import add_deal, make_event, make_table, standings_rows


def is_sound(page):
    return not scrolls_sideways(page) and serious_faults(page) == []


def test_house_rules_are_saved_and_then_applied_to_a_running_event(phone, club, director):
    event = make_event(club, "snerts", names=["Ada", "Ben"], options={"target": 25})
    add_deal(make_table(event), {"played": [30, 32], "left": [0, 5], "caller": 0})
    log_in(phone, director)
    phone.goto(reverse("rules:house_rules", args=[club.slug]))
    assert is_sound(phone)
    phone.get_by_role("link", name="Snerts").click()
    phone.get_by_label("Name", exact=True).fill("Gentle <b>Snerts</b>")
    phone.get_by_label("Play to").fill("25")
    phone.get_by_label("Points off for each card left").fill("0")
    assert is_sound(phone)
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("link", name="Gentle <b>Snerts</b>")).to_be_visible()

    phone.goto(reverse("rules:change", args=[event.pk]))
    phone.get_by_role("link", name="Gentle <b>Snerts</b>").click()
    phone.get_by_role("button", name="Change the rules").click()
    expect(phone.get_by_role("heading", name="What the new rules would change")).to_be_visible()
    assert is_sound(phone)
    phone.get_by_role("button", name="Back").click()
    expect(phone.get_by_label("Points off for each card left")).to_have_value("0")
    assert standings_rows(event)[0]["name"] == "Ada"
    phone.get_by_role("button", name="Change the rules").click()
    phone.get_by_role("button", name="Confirm the new rules").click()
    expect(phone.get_by_text("The rules are saved.")).to_be_visible()
    assert standings_rows(event)[0]["name"] == "Ben"

    phone.get_by_role("link", name="Rule sheet").click()
    expect(phone.get_by_text("take off 0 for each card")).to_be_visible()
    assert is_sound(phone)
