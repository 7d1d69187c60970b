from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services.stages import add_stage
from tests.browser.helpers import log_in, press
from tests.browser.test_director import check_looks, choose, start_set_up
from tests.factories import draw, hand_in, make_event


def test_edited_rules_outlast_the_choice_of_a_format(phone, club, director):
    start_set_up(phone, director, club, "Tuesday", "snapszer", "free")
    phone.get_by_text("More choices").click()
    phone.get_by_label("Play to").fill("12")
    choose(phone, "Format", "rotation")
    expect(phone.get_by_label("Play to")).to_have_value("12")
    choose(phone, "Format", "swiss")
    press(phone, "Create the event")
    expect(phone.get_by_text("The event is set up.")).to_be_visible()
    assert club.events.get().options["target"] == 12


def test_a_refusal_far_down_the_form_is_in_view(phone, club, director):
    event = make_event(club, "schnapsen", "swiss", 30)
    add_stage(event, COMMAND, format="knockout", qualifiers=4)
    log_in(phone, director)
    phone.goto(reverse("director:new_event", args=[club.slug]) + f"?copy={event.pk}")
    expect(phone.locator("#plan")).to_contain_text("Then: Knock-out, for the best 4.")
    phone.get_by_label("Type or paste names").fill("Anna & Ben")
    press(phone, "Create the event")
    expect(phone.locator(".field-error")).to_be_in_viewport()
    expect(phone.get_by_label("Type or paste names")).to_be_focused()
    check_looks(phone)

    phone.goto(reverse("director:settings", args=[event.pk]))
    phone.get_by_label("Points by place").fill("2 0\n3 1")
    press(phone, "Save")
    expect(phone.get_by_text("Two lines are for tables of 2.")).to_be_in_viewport()


def test_the_list_of_entries_shows_their_lives(phone, club, director):
    event = make_event(club, "schnapsen", "lives", 4, format_options={"lives": 2})
    for _ in range(2):
        hand_in(first := draw(event)[0], winners=[0])
        hand_in(first.round.scorecards.last(), winners=[0])
    log_in(phone, director)
    phone.goto(reverse("director:entries", args=[event.pk]))
    expect(phone.locator(".entries .tag")).to_have_count(4)
    left = sum(
        int(tag[0]) for tag in phone.locator(".entries .tag").all_inner_texts() if tag[0].isdigit()
    )
    assert left == 8 - 4
    check_looks(phone)
    phone.goto(reverse("director:settings", args=[event.pk]))
    check_looks(phone)
