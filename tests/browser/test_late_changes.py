from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services import entries, set_up
from tests.browser.helpers import button, log_in, press, scrolls_sideways, serious_faults
from tests.factories import draw, make_event, make_table
from tests.leagues.rounds.night import by_hand, entry, pairs, play_rounds, win


def looks_right(page):
    return not scrolls_sideways(page) and not serious_faults(page)


def test_a_latecomer_meets_the_bye(club, director, phone):
    event = make_event(club, format="swiss", names=list("ABC"))
    by_hand(event, "AB", byes="C")
    set_up.enter_players(event, COMMAND, pasted="D")
    log_in(phone, director)
    phone.goto(f"/admin/events/{event.pk}/rounds/")
    for box in phone.get_by_role("checkbox").all():
        box.check()
    assert looks_right(phone)
    press(phone, "Open the table")
    expect(phone.get_by_role("link", name="Table 2")).to_be_visible()
    assert pairs(event.scorecards.all()) == {"AB", "CD"}


def test_a_beaten_entry_replaces_a_finalist_who_left(club, director, phone):
    options = {"seeding": "entry_order"}
    event = make_event(club, format="knockout", names=list("ABCD"), format_options=options)
    play_rounds(event, 1)
    final = draw(event)
    entries.withdraw(entry(event, "B"), COMMAND)
    log_in(phone, director)
    phone.goto(f"/admin/events/{event.pk}/rounds/")
    expect(phone.get_by_role("heading", name="Final", exact=True)).to_be_visible()
    phone.get_by_label("Replacement").select_option(label="C")
    assert looks_right(phone)
    press(phone, "Seat the replacement")
    expect(button(phone, "Seat the replacement")).to_have_count(0)
    assert pairs(final) == {"AC"}


def test_a_scorer_is_warned_of_someone_who_is_still_playing(club, scorer, phone):
    event = make_event(club, names=["Anna", "Bea", "Cili"])
    make_table(event, [0, 1])
    log_in(phone, scorer)
    phone.goto(f"/admin/events/{event.pk}/")
    phone.get_by_role("link", name="Open a table").click()
    for name in ("Cili", "Bea"):
        phone.get_by_label(name).check()
    press(phone, "Open the table")
    expect(phone.get_by_role("alert")).to_have_text("Still at another open table: Bea (table 1).")
    assert looks_right(phone)
    press(phone, "Open the table all the same")
    expect(phone.get_by_role("heading", name="Table 2")).to_be_visible()


def test_a_rebuy_is_taken_back(club, director, phone):
    options = {"lives": 1, "rebuy": True, "rebuy_lives": 2}
    event = make_event(club, format="lives", names=list("ABC"), format_options=options)
    win(by_hand(event, "AB", byes="C")[0], "A")
    log_in(phone, director)
    phone.goto(f"/admin/events/{event.pk}/entries/{entry(event, 'B').pk}/")
    press(phone, "Rebuy 2 lives")
    expect(phone.get_by_text("2 lives left")).to_be_visible()
    assert looks_right(phone)
    press(phone, "Take the rebuy back")
    expect(phone.get_by_text("0 lives left")).to_be_visible()


def test_joining_or_standing_in_while_at_another_table_is_asked_about(club, scorer, phone):
    event = make_event(club, "snerts", names=["Anna", "Bea", "Cili", "Dora"])
    make_table(event, [0, 1])
    card = make_table(event, [2, 3])
    log_in(phone, scorer)
    more = reverse("desk:table", args=[card.pk])
    phone.goto(more)
    phone.get_by_label("Who is replaced?").select_option(label="Cili")
    phone.get_by_label("Who plays instead?").select_option(label="Anna")
    press(phone, "Save substitute")
    expect(phone.get_by_text("Still at another open table: Anna (table 1).")).to_be_in_viewport()
    assert looks_right(phone)
    press(phone, "Save all the same")
    expect(phone.get_by_text("Anna plays for Cili")).to_be_visible()

    phone.get_by_label("Who joins?").select_option(label="Bea")
    phone.locator("form", has=phone.get_by_label("Who joins?")).get_by_role("button").click()
    expect(phone.get_by_text("Still at another open table: Bea (table 1).")).to_be_visible()
    assert card.seats.count() == 2
    press(phone, "Save all the same")
    expect(phone.get_by_text("The seats are changed.")).to_be_visible()
    assert card.seats.count() == 3
