"""Each page offers the next thing that a volunteer has to do."""

import re
import subprocess

import pytest
from django.db.models import F
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services.stages import add_stage
from leagues.models import Event
from leagues.models.history import GameHistory, Season
from tests.browser.helpers import follow, log_in, press
from tests.factories import draw, hand_in, make_event, make_table
from tests.hall import schnapsen, win_for_first


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_new_event_leads_to_check_in_a_second_stage_and_the_slips(club, director, page):
    event = schnapsen(club, "swiss", 6)
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/rounds/")
    expect(link(page, "Go to the check-in")).to_be_visible()
    link(page, "Add a stage").click()
    page.get_by_label("How many go on").fill("4")
    press(page, "Save")
    follow(page, "Standings")
    expect(page.locator(".pills a")).to_have_text(["Overall", "Swiss", "Knock-out"])
    link(page, "Rounds").click()
    press(page, "Draw round 1")
    expect(link(page, "Print slips and seating")).to_be_visible()
    link(page, "Desk").click()
    link(page, "Print slips and seating").click()
    expect(page.get_by_role("link", name="Table slips")).to_be_visible()


def test_results_come_before_a_draw_that_need_not_wait_for_them(club, director, page):
    event = schnapsen(club, "round_robin", 4)
    draw(event)
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/rounds/")
    expect(page.locator(".next-step .primary")).to_have_text(["Enter results at the desk"])
    expect(page.get_by_role("button", name="Draw round 2")).to_be_visible()


def test_the_desk_warns_before_a_lot_decides_who_goes_on(club, director, page):
    event = schnapsen(club, "swiss", 6, format_options={"rounds": 1})
    add_stage(event, COMMAND, format="knockout", qualifiers=2)
    win_for_first(draw(event))
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/")
    press(page, "Draw next round")
    expect(page.get_by_text("Entries are level for the last place")).to_be_visible()
    assert event.rounds.count() == 1
    press(page, "Draw round 2")
    expect(page.get_by_text("Round 2 is drawn.")).to_be_visible()


def test_the_desk_warns_before_drawing_those_not_checked_in(club, director, page):
    event = schnapsen(club, "swiss", 4)
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/entries/")
    press(page, "Checked in: Ádám Tűzkő")
    expect(page.locator("#tally")).to_contain_text("Checked in: 1")
    link(page, "Desk").click()
    press(page, "Draw round 1")
    expect(page.get_by_text("3 entries have not checked in")).to_be_visible()
    assert not event.rounds.exists()


def test_the_final_leads_to_the_prize_order_before_it_is_published(club, director, page):
    event = schnapsen(club, "knockout", 2, rounds=1)
    Event.objects.update(version=F("version") + 1, published_as_over=False)
    log_in(page, director)
    for path in ("", "rounds/"):
        page.goto(f"/admin/events/{event.pk}/{path}")
        assert link(page, "Prize order").is_visible()
        assert not page.get_by_role("button", name=re.compile("Draw|Swap")).count()


def test_free_play_is_finished_from_the_desk(club, director, page):
    event = make_event(club, names=2)
    hand_in(make_table(event), totals=[5, 3])
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/")
    press(page, "Finish the event")
    expect(page.get_by_role("heading", name="The event is over")).to_be_visible()


@pytest.mark.parametrize(
    ("model", "path"), [(Season, "seasons/all-time/"), (GameHistory, "ratings/")]
)
def test_figures_still_being_worked_out_arrive_by_themselves(club, director, page, model, path):
    schnapsen(club, "knockout", 2, rounds=1)
    model.objects.update(version=F("version") + 1)
    log_in(page, director)
    page.goto(f"/admin/clubs/club/{path}")
    notice = page.get_by_text("still being worked in")
    expect(notice).to_be_visible()
    model.objects.update(version=F("version") - 1)
    expect(notice).to_be_hidden(timeout=15_000)
    expect(page.locator("[data-settled] .standings")).to_be_visible()


def test_a_public_page_prints_with_a_margin(club, page):
    event = schnapsen(club, "knockout", 2, rounds=1)
    page.goto(f"{event.get_absolute_url()}prizes/")
    words = subprocess.check_output(["pdftotext", "-bbox", "-", "-"], input=page.pdf()).decode()
    points_in_a_centimetre = 28
    assert min(map(float, re.findall(r'xMin="([\d.]+)"', words))) > points_in_a_centimetre
