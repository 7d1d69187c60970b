import re

import pytest
from playwright.sync_api import expect

from games.registry import GAMES
from leagues.core.actors import COMMAND
from leagues.rounds.services.clock import start_clock
from tests import factories, hall
from tests.browser.helpers import log_in, scrolls_sideways, serious_faults
from tests.night import Night
from tests.processes import Installation

FULL_HD = {"width": 1920, "height": 1080}


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_a_player_finds_the_table_on_a_phone_and_the_next_one_comes_by_itself(phone, club):
    event = hall.schnapsen(club, "swiss", 6)
    cards = factories.draw(event)
    phone.goto("/c/club/night/")
    phone.get_by_role("link", name="Where do I sit?").click()
    phone.get_by_label("Your name").fill("jorg")
    phone.get_by_role("button", name="Find").click()
    phone.get_by_role("link", name="Jörg").click()
    expect(phone.locator(".my-table")).to_contain_text("Round 1")
    hall.win_for_first(cards)
    (card,) = (
        c for c in factories.draw(event) if c.seats.filter(entry__players__name__contains="Jörg")
    )
    expect(phone.locator(".my-table")).to_contain_text(
        f"Round 2 Table {card.table}", timeout=20_000
    )


def test_the_pages_fit_a_phone_and_pass_the_accessibility_check(phone, club, scorer):
    swiss = hall.schnapsen(club, "swiss", 7, rounds=2)
    factories.draw(swiss)
    factories.draw(hall.schnapsen(club, "double_knockout", 6, rounds=2, slug="cup"))
    hall.schnapsen(club, "lives", 5, rounds=2, slug="lives")
    own = f"entries/{factories.entry_ids(swiss)[0]}"
    paths = [f"/c/club/night/{page}/" for page in ("rounds", "seats", own, "cross-table", "embed")]
    paths += ["/c/club/cup/bracket/", "/c/club/cup/prizes/", "/c/club/lives/lives/"]
    paths += [f"/admin/events/{swiss.pk}/print/{page}" for page in ("", "names/", "slips/")]
    log_in(phone, scorer)
    for path in paths:
        assert phone.goto(path).ok
        assert (path, scrolls_sideways(phone), serious_faults(phone)) == (path, False, [])


def test_the_projector_turns_its_pages_and_keeps_time_on_a_computer_set_wrong(open_page, club):
    event = hall.schnapsen(club, "swiss", 20, rounds=1)
    start_clock(factories.draw(event)[0].round, 30, COMMAND)
    page = open_page(FULL_HD)
    page.clock.install(time="2001-01-01")
    page.goto("/c/club/night/projector/")
    expect(page.locator("header .clock")).to_have_text(re.compile(r"^(30:0|2[89]:\d)\d$"))
    title = page.locator(".slide:visible h2")
    expect(title).to_contain_text("Where to sit")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert not serious_faults(page)
    page.clock.fast_forward(12_000)
    expect(title).to_contain_text("Standings")
    page.keyboard.press("ArrowRight")
    expect(title).to_contain_text("Time left")
    page.clock.fast_forward("31:00")
    expect(page.locator("header .clock")).to_have_text("Time is up")


def test_the_projector_shows_everything_without_scripts(open_page, club):
    factories.draw(hall.schnapsen(club, "knockout", 4))
    page = open_page(java_script_enabled=False)
    page.goto("/c/club/night/projector/")
    expect(page.locator(".slide:visible")).to_have_count(2)


def test_the_projector_recovers_after_the_server_is_killed_and_restarted(browser, tmp_path):
    with Installation(tmp_path) as site, browser.new_context(viewport=FULL_HD) as context:
        server = site.serve()
        night = Night(site, site.add_superuser("owner"))
        page = context.new_page()
        page.goto(f"{site.url}/c/night/night/projector/")
        slide = page.locator(".slide:visible")
        expect(slide).to_contain_text("Győző", timeout=30_000)
        server.kill()
        expect(page.locator("#offline")).to_be_visible(timeout=30_000)
        expect(slide).to_contain_text("Győző")
        site.serve()
        night.play()
        expect(slide).to_contain_text("997", timeout=60_000)
        expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_slip_spills_onto_another_sheet(page, club, scorer, paper):
    log_in(page, scorer)
    for game in GAMES.values():
        names = hall.names(2 * game.usual_table_size)
        event = factories.make_event(
            club, game.key, "rotation", names, slug=game.key, table_scoring="confirm"
        )
        factories.draw(event)
        page.goto(f"/admin/events/{event.pk}/print/slips/")
        sheets = 2 if page.locator(".slip.whole").count() else 1
        assert (game.key, pages_in(page.pdf(format=paper))) == (game.key, sheets)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_part_of_a_bracket_takes_one_sheet(page, club, scorer, paper):
    event = hall.schnapsen(club, "knockout", 24)
    factories.draw(event)
    log_in(page, scorer)
    page.goto(f"/admin/events/{event.pk}/print/bracket/")
    pdf = page.pdf(format=paper, prefer_css_page_size=True)
    assert pages_in(pdf) == page.locator("svg.bracket").count() == 3
