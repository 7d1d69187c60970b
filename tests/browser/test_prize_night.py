from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.players.services.players import add_player
from tests.browser.helpers import (
    PHONE,
    button,
    follow,
    log_in,
    press,
    scrolls_sideways,
    serious_faults,
)
from tests.factories import draw, hand_in, make_event


def check(page):
    assert not scrolls_sideways(page)
    assert serious_faults(page) == []


def sign_up(page, event, name, action="Sign up"):
    page.goto(event.get_absolute_url())
    page.get_by_role("link", name=action).click()
    page.get_by_label("Your name").fill(name)
    button(page, action).dblclick()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_a_preisschnapsen_from_sign_up_to_prize_list(club, director, phone, open_page):
    event = make_event(club, "schnapsen", "knockout", name="Preisschnapsen")
    member = add_player(club, "Anna Berger", COMMAND)
    desk, late = open_page(PHONE), open_page(PHONE)
    log_in(desk, director)
    desk.goto(reverse("director:settings", args=[event.pk]))
    desk.get_by_label("Sign-up", exact=True).select_option("open")
    desk.get_by_label("Places", exact=True).fill("4")
    desk.get_by_label("Entry fee").fill("12.50")
    press(desk, "Save")
    desk.get_by_role("link", name="Set the prizes").click()
    for prize in ({"Or a share": "50", "Thing": "A ham"}, {"Or a share": "25"}, {"Amount": "5.01"}):
        for label, typed in prize.items():
            desk.get_by_label(label).fill(typed)
        with desk.expect_navigation():
            press(desk, "Add the prize")
    check(desk)

    for name in ("Ana Berger", "Bert", "Cilli", "Dora"):
        sign_up(phone, event, name)
        expect(phone.get_by_text("You have a place.")).to_be_visible()
    sign_up(late, event, "Emil", "Join the waiting list")
    expect(late.get_by_text("You are number 1 on the waiting list.")).to_be_visible()
    check(late)
    phone.goto(event.get_absolute_url() + "sign-up/")
    check(phone)
    phone.get_by_role("link", name="Dora").click()
    phone.get_by_role("link", name="Cancel my sign-up").click()
    press(phone, "Yes, cancel it")
    expect(phone.get_by_text("Cancelled.")).to_be_visible()
    late.reload()
    expect(late.get_by_text("You have a place.")).to_be_visible()

    follow(desk, "Sign-ups")
    expect(desk.get_by_text("Is this Anna Berger?")).to_be_visible()
    check(desk)
    desk.get_by_role("link", name="Ana Berger").click()
    desk.get_by_label("Who is").select_option(str(member.pk))
    press(desk, "Save")
    expect(desk.get_by_text("Matched to Anna Berger")).to_be_visible()
    follow(desk, "Takings")
    for name in ("Anna Berger", "Bert", "Emil"):
        press(desk, f"Paid: {name}")
    expect(desk.get_by_role("row", name="Still owing")).to_contain_text("12.50 EUR")
    expect(desk.get_by_role("row", name="Left for the club")).to_contain_text("7.49 EUR")
    check(desk)

    own = member.entries.get().pk
    for _ in range(2):
        for table in draw(event):
            hand_in(table, totals=[3, 7] if own in table.sides[1] else [7, 3])
    late.get_by_role("link", name="Back to the event").click()
    follow(late, "Prize order")
    rows = late.locator(".prize-list tbody tr")
    expect(rows.first).to_have_text("1Anna Berger 25.00 EURA ham")
    expect(rows.locator("b")).to_have_text(["25.00 EUR", "12.50 EUR", "2.51 EUR", "2.50 EUR"])
    check(late)
