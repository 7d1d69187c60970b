"""A ladder that its players run from their phones."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, button, log_in, press, scrolls_sideways, serious_faults
from tests.factories import make_event, standings_rows

NAMES = ["Ada Adler", "Bo Berger", "Cy Czerny"]


def looks_right(page):
    assert not scrolls_sideways(page)
    assert serious_faults(page) == []


def follow(page, name):
    page.get_by_role("link", name=name).click()


def report(page, scores):
    follow(page, "Report the result")
    for name, score in scores.items():
        page.get_by_label(name).fill(str(score))
    expect(page.locator("[data-verdict]")).to_contain_text("wins")
    press(page, "Save result")
    expect(page.get_by_text("counts once an opponent or staff confirms")).to_be_visible()
    follow(page, "Back to my page")


def test_a_ladder_run_by_its_players_with_a_dispute(open_page, club, director):
    event = make_event(
        club,
        "schnapsen",
        "ladder",
        NAMES,
        name="Office ladder",
        format_options={"seeding": "entry_order"},
        self_report="confirm",
        public=False,
    )
    staff = open_page(PHONE)
    log_in(staff, director)
    staff.goto("/admin/clubs/club/players/")
    follow(staff, "Personal links")
    press(staff, "Tick all")
    looks_right(staff)
    press(staff, "Make links")
    looks_right(staff)
    ada, bo, cy = phones = [open_page(PHONE) for _ in NAMES]
    for phone, link in zip(phones, staff.locator("code").all_inner_texts(), strict=True):
        phone.goto(link)
        assert phone.url.endswith("/me/club/")

    looks_right(cy)
    press(cy, "Challenge Ada Adler")
    expect(cy.get_by_role("heading", name="Your challenge")).to_be_visible()
    report(cy, {"Cy Czerny": 0, "Ada Adler": 4})
    ada.reload()
    looks_right(ada)
    follow(ada, "Check the result")
    looks_right(ada)
    press(ada, "Yes, confirm it")
    expect(ada.get_by_text("The result counts.")).to_be_visible()
    assert [row["name"][:2] for row in standings_rows(event)] == ["Cy", "Ad", "Bo"]

    bo.reload()
    press(bo, "Challenge Cy Czerny")
    report(bo, {"Bo Berger": 0, "Cy Czerny": 2})
    follow(cy, "Check the result")  # It has come by itself.
    cy.get_by_text("Something is wrong").click()
    cy.get_by_label("What is wrong?").fill("It was the other way round")
    press(cy, "Dispute it")
    expect(cy.get_by_text("It does not count until staff have settled it.")).to_be_visible()
    expect(button(cy, "Yes, confirm it")).to_have_count(0)
    looks_right(cy)
    assert standings_rows(event)[0]["name"] == "Cy Czerny"

    staff.goto("/admin/clubs/club/")
    staff.locator(".disputes a").click()
    expect(staff.get_by_text("It was the other way round").first).to_be_visible()
    follow(staff, "Result only")
    staff.get_by_label("Bo Berger").fill("2")
    staff.get_by_label("Cy Czerny").fill("0")
    expect(staff.locator("[data-verdict]")).to_contain_text("Cy Czerny wins")
    press(staff, "Save result")
    expect(staff.get_by_text("saved.").first).to_be_visible()
    expect(staff.locator(".disputes")).to_have_count(0)
    bo.reload()
    expect(bo.get_by_text("Place 3 of 3")).to_be_visible()
