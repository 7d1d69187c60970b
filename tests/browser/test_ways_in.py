"""From the first screen to a first result that the public can see, by each of the five ways in."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services.events import finish_event
from leagues.models import Scorecard
from tests.browser.helpers import PHONE, follow, log_in, press
from tests.browser.test_director import check_looks, choose
from tests.factories import draw, make_event
from tests.leagues.quick_play.helpers import members
from tests.teams import draw_fixtures, make_team_event


@pytest.fixture
def start(phone, club, director):
    log_in(phone, director)

    def by(way):
        link = phone.locator(".ways").get_by_role("link", name=way)
        expect(link).to_be_in_viewport(ratio=1)
        link.click()

    return by


def set_up(page):
    choose(page, "Game", "schnapsen")
    page.get_by_label("Type or paste names").fill("Ann\nBea")
    check_looks(page)
    press(page, "Create the event")


def hand_in_slip(page):
    """The first seat wins."""
    for seat, score in enumerate("04"):
        page.locator(".slip-row input").nth(seat).fill(score)
    expect(page.locator("[data-verdict]")).to_contain_text("wins")
    press(page, "Save result")
    page.wait_for_url(lambda url: "/result/" not in url)


def publish_and_expect_leader(page, open_page, club, name):
    event = club.events.get()
    page.goto(reverse("staff:club", args=[club.slug]))
    page.locator(".events").get_by_role("link", name=event.name).first.click()
    visitor = open_page()
    assert visitor.goto(event.get_absolute_url()).status == 404
    press(page, "Make it public")
    expect(page.get_by_text("Everyone can now see")).to_be_visible()
    visitor.reload()
    expect(visitor.locator("main tbody tr").first).to_contain_text(name)


def test_a_night(start, phone, open_page, club):
    check_looks(phone)
    start("A night")
    expect(phone.get_by_label("Swiss")).to_be_hidden()
    set_up(phone)
    follow(phone, "Open a table")
    phone.get_by_label("Bea").check()
    phone.get_by_label("Ann").check()
    press(phone, "Open the table")
    follow(phone, "Result only")
    hand_in_slip(phone)
    publish_and_expect_leader(phone, open_page, club, "Bea")


def test_a_tournament_in_a_format_from_behind_the_disclosure(start, phone, open_page, club):
    start("A tournament")
    expect(phone.locator("#format-swiss")).to_be_checked()
    phone.get_by_label("Name of the event").fill("Winter cup")
    phone.get_by_text("More choices").click()
    choose(phone, "Format", "rotation")
    phone.get_by_label("Rounds", exact=True).fill("2")
    set_up(phone)
    press(phone, "Draw round 1")
    first = phone.locator(".drawn ol li").first.inner_text()
    follow(phone, "Table 1")
    follow(phone, "Result only")
    hand_in_slip(phone)
    stage = club.events.get().stages.get()
    assert (stage.format, stage.format_options["rounds"]) == ("rotation", 2)
    publish_and_expect_leader(phone, open_page, club, first)


def test_a_ladder(start, phone, open_page, club):
    start("A ladder")
    set_up(phone)
    phone.get_by_role("link", name="Challenges…").click()
    press(phone, "Ann (1)")
    follow(phone, "Enter the result")
    hand_in_slip(phone)
    publish_and_expect_leader(phone, open_page, club, "Bea")


def test_a_league(start, phone, open_page, club):
    start("A league")
    phone.get_by_label("Name of the league").fill("Town League")
    choose(phone, "Game", "schnapsen")
    phone.get_by_label("Type or paste teams").fill("Bell; The Bell; Al, Bo\nCrown; Inn; Cy, Di")
    expect(phone.get_by_label("When a team withdraws")).to_be_hidden()
    check_looks(phone)
    press(phone, "Create the league")
    phone.get_by_label("First match day").fill(str(timezone.localdate() - timedelta(days=3)))
    press(phone, "Show the schedule")
    press(phone, "Publish this schedule")
    fixture = phone.locator(".fixtures a").first
    away = fixture.locator("> span").last.inner_text()
    fixture.click()
    follow(phone, "Enter only the score")
    for side, score in enumerate("12"):
        phone.locator("main input[inputmode]").nth(side).fill(score)
    phone.locator("main button.primary").click()
    phone.wait_for_url(lambda url: "/score/" not in url)
    visitor = open_page()
    visitor.goto(club.events.get().get_absolute_url())
    expect(visitor.locator("main tbody tr").first).to_contain_text(away)


def test_a_quick_game_is_found_again_on_the_first_screen(start, phone, club):
    members(club, "Ann", "Bea")
    start("A quick game")
    phone.locator(".games").get_by_text("Schnapsen", exact=True).click()
    phone.get_by_label("Bea").check()
    phone.get_by_label("Ann").check()
    press(phone, "Start the game")
    phone.wait_for_url("**/scorecards/**")
    phone.goto("/admin/")
    phone.get_by_role("link", name="Quick play 1 table still out").click()
    phone.locator("main a[href*='/scorecards/']").click()
    follow(phone, "Result only")
    hand_in_slip(phone)
    assert Scorecard.objects.get().state == Scorecard.State.FINISHED


def test_last_weeks_night_is_repeated_in_two_taps(club, director, phone):
    today = timezone.localdate(timezone=club.zone)
    last = make_event(club, "snapszer", "rotation", 8, date=today - timedelta(weeks=1))
    finish_event(last, COMMAND)
    log_in(phone, director)
    phone.locator(".again a").click()
    press(phone, "Create the event")
    expect(phone.get_by_role("button", name="Draw round 1")).to_be_visible()
    again = club.events.exclude(pk=last.pk).get()
    assert (again.date, again.game, again.entries.count()) == (today, "snapszer", 8)


@pytest.mark.parametrize("language", ["en", "de", "hu"])
def test_menus_take_one_row_on_a_phone_and_lose_no_page(club, owner, open_page, language):
    planned = make_event(club, "schnapsen", "swiss", 4, slug="planned", sign_up="open", fee=5)
    begun = make_event(club, "schnapsen", "swiss", 4, slug="begun")
    draw(begun)
    over = finish_event(make_event(club, "schnapsen", "swiss", 4, slug="over", fee=5), COMMAND)
    ladder = make_event(club, "schnapsen", "ladder", 4, slug="ladder")
    teams = make_team_event(club, slug="teams")
    draw_fixtures(teams)
    page = open_page(PHONE, locale=language)
    log_in(page, owner)
    desks = [reverse("desk:event", args=[e.pk]) for e in (planned, begun, over, ladder, teams)]
    for address in [reverse("staff:club", args=[club.slug]), *desks]:
        page.goto(address)
        for bar in (".masthead", ".menu"):
            assert page.locator(bar).bounding_box()["height"] < 60, (address, bar)
        page.locator(".menu summary").click()
        everything = set(page.locator(".menu a").all_text_contents())
        assert sorted(page.locator(".menu a:visible").all_text_contents()) == sorted(everything)
    check_looks(page)
    page.keyboard.press("Escape")
    expect(page.locator(".menu details a").last).to_be_hidden()
