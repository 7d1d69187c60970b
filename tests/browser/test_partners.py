from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import button, log_in, public_standings, scrolls_sideways, serious_faults
from tests.factories import make_event
from tests.leagues.scorecards.helpers import link_of

NAMES = ["Anna Acorn", "Béla Bell", "Cili Clover", "Dóra Dahlia", "Emil Elder"]


def test_any_two_play_briscola_against_any_two_on_a_phone(club, scorer, phone, open_page):
    event = make_event(club, "briscola", names=NAMES, table_scoring="at_once")
    log_in(phone, scorer)
    phone.goto(reverse("desk:open_table", args=[event.pk]))
    for name in ("Emil Elder", "Anna Acorn"):
        phone.get_by_label(name).tap()
    lineup = phone.locator("[data-lineup]")
    expect(lineup).to_have_text("Emil Elder against Anna Acorn")
    for name in ("Dóra Dahlia", "Béla Bell"):
        phone.get_by_label(name).tap()
    expect(lineup).to_have_text("Emil Elder & Anna Acorn against Dóra Dahlia & Béla Bell")
    assert not scrolls_sideways(phone)
    assert serious_faults(phone) == []
    button(phone, "Open the table").tap()

    def enter(number, ours, theirs):
        phone.get_by_label("Emil Elder & Anna Acorn").fill(ours)
        phone.get_by_label("Dóra Dahlia & Béla Bell").fill(theirs)
        button(phone, "Save deal").tap()
        expect(phone.get_by_text(f"Deal {number} saved.")).to_be_visible()

    enter(1, "70", "50")
    assert not scrolls_sideways(phone)
    phone.goto(link_of(event.scorecards.get()))
    enter(2, "40", "80")
    enter(3, "59", "61")
    assert dict(public_standings(open_page, event)) == {
        "Béla Bell": "2",
        "Dóra Dahlia": "2",
        "Anna Acorn": "1",
        "Emil Elder": "1",
        "Cili Clover": "0",
    }
    phone.goto(reverse("desk:open_table", args=[event.pk]))
    expect(phone.get_by_label("In pairs")).to_be_checked()
