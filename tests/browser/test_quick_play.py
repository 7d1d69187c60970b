"""Scoring with no account, on a phone."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from leagues.models import LogEntry
from tests.browser.helpers import answer, button, press, scrolls_sideways, serious_faults

NAMES = ["Ann", "Bea", "Cy", "Dee"]


def start(page, game, names):
    page.goto("/")
    page.locator(".games").get_by_text(game, exact=True).click()
    expect(page.get_by_label("Player 1", exact=True)).to_be_focused()
    page.keyboard.type("\n".join(names))
    press(page, "Start the game")
    expect(page.get_by_role("heading", name="Deal 1")).to_be_visible()


def type_numbers(page, *numbers):
    for side, number in enumerate(numbers):
        page.locator(".numbers input").nth(side).fill(str(number))


def save(page, number, *numbers, label="Save deal"):
    type_numbers(page, *numbers)
    press(page, label)
    expect(page.get_by_text(f"Deal {number} saved.")).to_be_visible()


def has_totals(page, *totals):
    expect(page.locator(".sheet tfoot .total")).to_have_text(list(map(str, totals)))


@pytest.fixture
def pad(phone):
    start(phone, "Any game (points only)", NAMES[:2])
    save(phone, 1, 5, 3)
    return phone


def test_snerts_is_scored_on_the_third_screen_and_survives_a_reload(phone):
    addresses = []
    phone.on("request", lambda request: addresses.append(request.url))
    start(phone, "Snerts", NAMES)
    type_numbers(phone, 20, 0, 15, 3, 9, 5, 4, 8)
    expect(phone.locator("[data-verdict]")).to_contain_text("Ann (+20)")
    assert not scrolls_sideways(phone)
    assert not serious_faults(phone)
    press(phone, "Save deal")
    has_totals(phone, 20, 12, 4, -4)
    type_numbers(phone, 17)

    phone.reload()
    has_totals(phone, 20, 12, 4, -4)
    expect(phone.locator(".numbers input").first).to_have_value("17")
    assert not [each for each in addresses if "Ann" in each]
    assert not phone.context.cookies()
    assert not Session.objects.exists()
    assert not LogEntry.objects.exists()


def test_a_match_is_corrected_ended_and_played_again(pad):
    save(pad, 2, 1, 9)
    save(pad, 3, 7, 7)
    press(pad, "Undo the last deal")
    has_totals(pad, 6, 12)
    pad.get_by_label("Correct deal 1").click()
    expect(pad.locator(".numbers input").first).to_have_value("5")
    save(pad, 1, 50, label="Save correction")
    press(pad, "End the match as it stands")
    expect(pad.get_by_role("heading", name="Ann wins.")).to_be_visible()
    press(pad, "Same again")
    has_totals(pad, 0, 0)
    pad.get_by_role("link", name="Other games").click()
    expect(pad.locator(".kept li span")).to_have_text(["Carry on with deal 1", "Ann wins."])
    assert not serious_faults(pad)


def test_the_back_button_neither_loses_nor_doubles_a_deal(pad):
    pad.get_by_label("Correct deal 1").click()
    save(pad, 1, 6, label="Save correction")
    save(pad, 2, 1, 1)
    pad.go_back()
    has_totals(pad, 7, 4)
    pad.go_back()
    pad.get_by_text("Carry on with deal 3").click()
    has_totals(pad, 7, 4)
    save(pad, 3, 1, 1)
    has_totals(pad, 8, 5)


def test_a_deal_whose_answer_is_lost_counts_once(pad):
    answers_get_lost = True

    def lose_the_answer(route):
        if not answers_get_lost or "do=save" not in (route.request.post_data or ""):
            return route.continue_()
        route.fetch()
        return route.abort()

    pad.route("**/play/match/**", lose_the_answer)
    type_numbers(pad, 10, 20)
    press(pad, "Save deal")
    expect(pad.locator("[data-when=offline]")).to_be_visible()
    pad.reload()
    has_totals(pad, 5, 3)
    answers_get_lost = False
    has_totals(pad, 15, 23)
    pad.reload()
    has_totals(pad, 15, 23)


def test_a_match_begun_before_the_scripts_have_loaded_survives_a_reload(phone):
    phone.route("**/quick-store.js", lambda route: route.abort(), times=1)
    phone.route("**/desk.js", lambda route: route.abort(), times=1)
    phone.goto("/play/points/")
    phone.get_by_label("Player 1", exact=True).focus()
    phone.keyboard.type("Ann\nBea\n\n")
    phone.wait_for_url("**/play/match/**")
    save(phone, 1, 5, 3)
    phone.reload()
    has_totals(phone, 5, 3)


def test_scripts_that_load_late_leave_the_typed_names_alone(phone):
    held = []
    phone.route("**/desk.js", lambda route: held.append(route), times=1)
    phone.goto("/play/points/", wait_until="commit")
    phone.get_by_label("Player 1", exact=True).focus()
    phone.keyboard.type("Ann\n")
    held[0].continue_()
    phone.wait_for_load_state()
    expect(phone.get_by_label("Player 2", exact=True)).to_be_focused()


def test_a_second_tab_follows_the_first(pad):
    other = pad.context.new_page()
    other.goto(pad.url)
    save(other, 2, 1, 1)
    has_totals(pad, 6, 4)
    save(pad, 3, 1, 1)
    has_totals(other, 7, 5)


def test_another_device_is_told_that_the_match_is_not_there(pad, page):
    page.goto(pad.url)
    expect(page.get_by_role("heading", name="This match is not on this device")).to_be_visible()


def test_partners_share_a_column_and_a_preset_shows_its_options(phone):
    phone.goto("/play/briscola/")
    phone.get_by_label("Best of five").check()
    phone.get_by_text("Change the rules").click()
    expect(phone.get_by_label("Play to", exact=True)).to_have_value("3")
    phone.get_by_label("Player 1", exact=True).focus()
    phone.keyboard.type("\n".join(NAMES))
    answer(phone, "side_size", "In pairs").check()
    assert not serious_faults(phone)
    button(phone, "Start the game").click()
    expect(phone.locator(".sheet thead th[title]")).to_have_text(["Ann & Bea", "Cy & Dee"])
