"""A league year as its secretary, its captains and its visitors live it."""

import re
from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from leagues.models import Event, Scorecard
from leagues.scorecards.services.captain_links import captain_of, team_path
from leagues.scorecards.services.opening import open_scorecard
from tests.browser import helpers
from tests.browser.helpers import (
    PHONE,
    button,
    log_in,
    press,
    save_deal,
    scrolls_sideways,
    serious_faults,
)
from tests.browser.test_table_scoring import lose_posts
from tests.factories import entry_ids, hand_in
from tests.figures import read_figure
from tests.teams import draw_fixtures, make_team_event

DIVISIONS = {"Premier": ["Ant", "Bee", "Cat", "Dog"], "Second": ["Eel", "Fox", "Gnu"]}
VENUES = {"Ant": "The Crown", "Bee": "The Crown", "Cat": "The Bell", "Eel": "The Bell"}
FIRST_DAY = timezone.localdate() - timedelta(weeks=10)
SOON = {"timeout": 20_000}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def says(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible(**SOON)


def is_sound(page):
    return (scrolls_sideways(page), serious_faults(page)) == (False, [])


class Year:
    """Drives the pages, and keeps its own count of what was entered."""

    def __init__(self, desk, phone):
        self.desk, self.phone = desk, phone
        self.scores = {}
        self.boards = defaultdict(Counter)

    def set_up(self):
        desk = self.desk
        follow(desk, "A league")
        desk.get_by_label("Name of the league").fill("Town League")
        desk.get_by_label("Season", exact=True).fill("2026/27")
        desk.get_by_label("Game", exact=True).select_option("schnapsen")
        desk.get_by_label("Boards of 1 against 1").fill("2")
        desk.get_by_text("More choices").click()
        desk.get_by_label("When a team withdraws").select_option("void")
        lines = (
            line
            for name, teams in DIVISIONS.items()
            for line in [f"{name}:"]
            + [f"{t}\t{VENUES.get(t, t + ' Inn')}\t{t} One\t{t} Two\t{t} Three" for t in teams]
        )
        desk.get_by_label("Type or paste teams").fill("\n".join(lines))
        expect(desk.locator(".reading tbody tr")).to_have_count(7)
        assert is_sound(desk)
        press(desk, "Create the league")

    def schedule(self):
        desk = self.desk
        desk.get_by_label("First match day").fill(str(FIRST_DAY))
        press(desk, "Show the schedule")
        desk.locator(f"[name=skip][value='{FIRST_DAY + timedelta(7)}']").check()
        press(desk, "Publish this schedule")
        says(desk, "Not published yet.")
        says(desk, "No venue is booked twice.")
        assert is_sound(desk) and not Scorecard.objects.exists()
        press(desk, "Publish this schedule")
        says(desk, "The schedule is published.")
        self.overview = desk.url
        follow(desk, "Captains’ links")
        blocks = desk.locator(".captains-link").all()
        self.links = {
            each.locator("strong").inner_text(): each.locator("code").inner_text()
            for each in blocks
        }

    def overdue(self):
        """Home and away, the oldest first."""
        self.desk.goto(self.overview)
        rows = self.desk.locator("h3:has-text('Overdue') + ul a").all()
        return [tuple(row.locator("> span").all_inner_texts()) for row in rows]

    def open(self, fixture, captain=None):
        page = self.phone if captain else self.desk
        page.goto(self.links[captain] if captain else self.overview)
        home, away = fixture
        page.locator(".fixtures a").filter(has_text=re.compile(rf"{home}\s+\S+\s+{away}")).click()
        expect(page.locator("h1")).to_contain_text(f"{home} – {away}")
        return page

    def name_players(self, page, fixture, players):
        follow(page, "Name the players")
        for team, own in zip(fixture, players, strict=True):
            for number, player in enumerate(own, 1):
                page.get_by_label(f"{team}, Board {number}").select_option(label=player)
        press(page, "Save the players")
        says(page, "Saved.")

    def enter_board(self, page, number, home_wins):
        page.locator(".boards li").nth(number - 1).locator("a").click()
        follow(page, "Result only")
        boxes = page.locator(".slip-row input")
        boxes.nth(0).fill("0" if home_wins else "4")
        boxes.nth(1).fill("4" if home_wins else "0")
        expect(page.locator("[data-verdict]")).to_contain_text("wins")
        press(page, "Save result")
        says(page, f"Board {number} saved.")

    def count(self, fixture, players, wins):
        self.scores[fixture] = (sum(wins), len(wins) - sum(wins))
        for home_wins, home, away in zip(wins, *players, strict=True):
            self.boards[home] += Counter(played=1, won=int(home_wins))
            self.boards[away] += Counter(played=1, won=int(not home_wins))

    def hand_in(self, fixture, wins, players=None):
        players = players or [[f"{team} One", f"{team} Two"] for team in fixture]
        page = self.open(fixture, fixture[0])
        self.name_players(page, fixture, players)
        for number, home_wins in enumerate(wins, 1):
            self.enter_board(page, number, home_wins)
        says(page, f"{fixture[0]} handed this in.")
        expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
        return players

    def play(self, fixture, wins, players=None):
        self.count(fixture, self.hand_in(fixture, wins, players), wins)
        page = self.open(fixture, fixture[1])
        press(page, "Confirm {}–{}".format(*self.scores[fixture]))
        says(page, "The result counts.")

    def enter_score(self, fixture, score):
        page = self.open(fixture)
        follow(page, "Enter only the score")
        for team, figure in zip(fixture, score, strict=True):
            page.get_by_label(team, exact=True).fill(str(figure).replace(".5", "½"))
        press(page, "Save result")
        says(page, "Saved.")
        self.scores[fixture] = score

    def open_team(self, name):
        self.desk.goto(self.overview)
        follow(self.desk, "Squads and venues")
        self.desk.locator("#teams").get_by_role("link", name=name).click()

    def table(self, teams, left_out=(), deducted=()):
        """Played, won, drawn, lost, for, against, difference and points."""
        rows = {}
        for team in teams:
            own = [
                score if team == pair[0] else score[::-1]
                for pair, score in self.scores.items()
                if team in pair and not set(pair) & set(left_out)
            ]
            won, drawn = sum(a > b for a, b in own), sum(a == b for a, b in own)
            scored, against = (sum(each[n] for each in own) for n in (0, 1))
            points = 2 * won + drawn - dict(deducted).get(team, 0)
            lost = len(own) - won - drawn
            rows[team] = [len(own), won, drawn, lost, scored, against, scored - against, points]
        return rows


def shown_table(table):
    return {
        row.locator("th a").inner_text(): list(
            map(read_figure, row.locator(".num").all_text_contents())
        )
        for row in table.locator("tbody tr").all()
    }


def test_two_divisions_from_an_empty_club_to_the_next_season(club, director, open_page, phone):
    desk, visitor, random = open_page(), open_page(PHONE), Random(13)
    log_in(desk, director)
    year = Year(desk, phone)
    year.set_up()
    year.schedule()
    fixtures = year.overdue()
    assert len(set(fixtures)) == len(fixtures) == 12 + 6 and is_sound(desk)
    premier = [each for each in fixtures if each[0] in DIVISIONS["Premier"]]
    postponed, given_away, disputed, after_transfer = premier[0], *premier[3:6]

    year.play(premier[1], [True, False])
    assert is_sound(phone)

    year.open(postponed)
    follow(desk, "Postpone")
    press(desk, "Postpone the fixture")
    says(desk, "Postponed, no new date yet")
    visitor.goto("/c/club/")
    follow(visitor, "Town League")
    follow(visitor, postponed[0])
    says(visitor, "Postponed, no new date yet")
    assert is_sound(visitor)
    calendar = visitor.request.get(visitor.url + "calendar.ics").text().replace("\r\n ", "")
    assert (calendar.count("BEGIN:VEVENT"), calendar.count("Postponed")) == (6, 1)

    year.open(given_away)
    follow(desk, "Award a walkover")
    desk.get_by_label(given_away[0]).check()
    press(desk, "Save")
    says(desk, "Saved.")
    year.scores[given_away] = (0, 2)

    players = year.hand_in(disputed, [True, True])
    year.open(disputed, disputed[1])
    follow(phone, "Dispute it")
    phone.get_by_label("What is wrong?").fill("Board 2 was ours")
    press(phone, "Send to the secretary")
    says(phone, "until the secretary has settled it")
    year.open(disputed)
    says(desk, "Board 2 was ours")
    year.enter_board(desk, 2, home_wins=False)
    press(desk, "Confirm 1–1")
    says(desk, "Finished")
    year.count(disputed, players, [True, False])

    mover, (home, away) = f"{premier[1][0]} One", after_transfer
    new_team = home if home != premier[1][0] else away
    year.open_team(premier[1][0])
    desk.get_by_label("Player", exact=True).select_option(label=mover)
    desk.get_by_label("To the team").select_option(label=new_team)
    press(desk, "Transfer")
    says(desk, "Transferred.")
    assert is_sound(desk)
    line_ups = [[mover if t == new_team else f"{t} Three", f"{t} Two"] for t in after_transfer]
    year.play(after_transfer, [False, True], line_ups)
    assert year.boards[mover]["played"] >= 2

    *_, never_played = [each for each in fixtures if "Gnu" in each]
    for fixture in fixtures:
        if fixture not in year.scores and fixture != never_played:
            scored = random.choice([0, 0.5, 1, 1.5, 2])
            year.enter_score(fixture, (scored, 2 - scored))
    year.open_team("Gnu")
    follow(desk, "Second")
    press(desk, "Withdraw")
    press(desk, "Yes, go ahead")
    says(desk, "struck out")
    year.open_team("Ant")
    follow(desk, "Premier")
    desk.get_by_label("Match points to take off").fill("1")
    desk.get_by_label("Reason").fill("Late card")
    press(desk, "Give a penalty")
    says(desk, "Penalty given.")
    desk.goto(year.overview)
    says(desk, "No result is overdue or disputed.")

    visitor.goto("/c/club/~leagues/town-league/")
    top, lower = map(shown_table, visitor.locator("table.league").all())
    assert top == year.table(DIVISIONS["Premier"], deducted={"Ant": 1})
    assert lower == year.table(DIVISIONS["Second"], left_out=["Gnu"])
    ranked_by = [(row[7], row[6], row[4]) for row in top.values()]
    assert ranked_by == sorted(set(ranked_by), reverse=True) and is_sound(visitor)
    follow(visitor, "Averages")
    averages = {
        row.locator("th a").inner_text(): row.locator(".num").all_inner_texts()[:2]
        for row in visitor.locator(".averages tbody tr").all()
    }
    assert averages == {n: [str(c["played"]), str(c["won"])] for n, c in year.boards.items()}
    for tab in ("Grid", "Fixtures"):
        assert is_sound(visitor)
        helpers.follow(visitor, tab)
    assert is_sound(visitor)

    follow(desk, "Next season")
    desk.get_by_label("Teams that go up and down").fill("1")
    press(desk, "Propose again")
    expect(desk.get_by_label("Name of the next season")).to_have_value("2027/28")
    assert is_sound(desk)
    press(desk, "Set up the next season")
    says(desk, "The next season is set up.")
    (*stay, goes_down), (goes_up, runner_up, _) = top, lower
    visitor.goto("/c/club/~leagues/town-league/")
    expect(visitor.locator("h1")).to_have_text("Town League 2027/28")
    following = [set(shown_table(each)) for each in visitor.locator("table.league").all()]
    assert following == [{*stay, goes_up}, {goes_down, runner_up}]
    assert Event.objects.filter(division__season__number=1, published_as_over=True).count() == 2


@pytest.fixture
def fixture(club):
    event = make_team_event(club, ["Ant", "Bee"], game="schnapsen", table_scoring="confirm")
    return draw_fixtures(event, entry_ids(event))[0]


def open_line_up(page, fixture, side):
    team = fixture.seats.get(side=side).entry.team
    page.goto(captain_of(team, fixture.pk, side).path(fixture.pk))
    follow(page, "Name the players")
    page.get_by_label(f"{team}, Board 1").select_option(label=f"{team} 1")


@pytest.mark.parametrize("after_arriving", [False, True])
def test_a_line_up_survives_a_bad_connection_and_a_reload(fixture, phone, after_arriving):
    open_line_up(phone, fixture, 0)
    lose_posts(phone, after_arriving=after_arriving)
    press(phone, "Save the players")
    expect(phone.locator("[data-when=offline]")).to_be_visible(**SOON)
    phone.reload()
    expect(phone.locator("[data-when=offline]")).to_be_visible(**SOON)
    phone.unroute("**/*")
    says(phone, "Saved.")
    expect(phone.locator(".boards")).to_contain_text("Ant 1")
    assert fixture.log.filter(action="line_ups_named").count() == 1


def test_two_captains_name_their_players_at_once_and_follow_the_deals(fixture, phone, open_page):
    other = open_page(PHONE)
    open_line_up(phone, fixture, 0)
    open_line_up(other, fixture, 1)
    follow(other, "Sign a player")
    other.get_by_label("Full name").fill("Nora New")
    press(other, "Sign a player")
    says(other, "Now put them on a board.")
    other.get_by_label("Bee, Board 2").select_option(label="Nora New")
    assert is_sound(other)
    for page in (phone, other):
        press(page, "Save the players")
        expect(page.locator(".scoreline")).to_be_visible()
    expect(phone.locator(".boards")).to_contain_text("Nora New", **SOON)

    phone.locator(".boards a").click()
    follow(phone, "Deal by deal")
    for number in (1, 2, 3):
        save_deal(phone, number, by="Bee", band="no trick")
    follow(phone, "Back to the fixture")
    expect(other.locator(".scoreline b")).to_have_text("0–1", **SOON)
    assert len(open_scorecard(fixture.pk).boards[0].deals) == 3
    expect(button(phone, "Confirm 0–1")).to_have_count(0)


def test_a_score_that_never_arrived_is_not_forgotten(fixture, phone):
    home = team_path(fixture.seats.get(side=0).entry.team)
    phone.goto(home)
    phone.locator(".fixtures a").click()
    follow(phone, "Enter only the score")
    for team, score in (("Ant", "3"), ("Bee", "0")):
        phone.get_by_label(team, exact=True).fill(score)
    lose_posts(phone, after_arriving=False)
    press(phone, "Save result")
    expect(phone.locator("[data-when=offline]")).to_be_visible(**SOON)
    phone.goto(home)
    phone.unroute("**/*")
    hand_in(fixture, totals=[2, 1])
    phone.locator("[data-elsewhere] a").click()
    says(phone, "Someone else changed this fixture")
    expect(phone.get_by_label("Ant", exact=True)).to_have_value("3")
    expect(phone.locator(".scoreline b")).to_have_text("2–1")
