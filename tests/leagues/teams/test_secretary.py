"""A league's set-up, schedule, overview and next season, on pages and in the API."""

from datetime import date, time, timedelta

import icalendar
import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.events.services import entries, events
from leagues.models import Event, Fixture, League, Player, Scorecard, Team
from leagues.teams.services import fixtures
from leagues.teams.services.divisions import divisions_of
from leagues.teams.services.schedule import schedule_season
from leagues.teams.services.set_up import set_up_league
from scoring.schedule.days import Rhythm
from tests.factories import change, hand_in
from tests.leagues.pages import OpenPage, answer_to
from tests.leagues.teams.test_pages import text_at

PASTED = "Top:\nAnt;Inn;Ann\nBee;Inn;Ben\nLower:\nCat;Bar;Cy\nDog;Den;Di"
HOME = "/admin/clubs/club/leagues/town/1/"
API = "clubs/club/leagues/town/"
LAST_WEEK = timezone.localdate() - timedelta(7)


@pytest.fixture
def season(club, client, director):
    client.force_login(director)
    settings = {"game": "points", "fixture": {"boards": [1]}, "format_options": {"cycles": 2}}
    return set_up_league(
        club, COMMAND, name="Town", season="2027", pasted=PASTED, public=True, **settings
    )


@pytest.fixture
def drawn(season):
    """Top's two fixtures and then Lower's, last week and next."""
    schedule_season([each.event for each in divisions_of(season)], Rhythm(LAST_WEEK, 14), COMMAND)
    return list(Scorecard.objects.matches().order_by("event_id", "round__number"))


def let_win(fixture, *names):
    home = fixture.seats.get(side=0).entry.team.name
    hand_in(fixture, totals=[1, 0] if home in names else [0, 1])


def teams_in(number):
    found = Event.objects.filter(division__season__number=number).order_by("division__level")
    return [sorted(event.entries.values_list("team__name", flat=True)) for event in found]


def test_a_refused_league_leaves_nothing_behind_and_keeps_the_paste(club, client, director):
    client.force_login(director)
    page = OpenPage(client.get(reverse("teams:new_league", args=["club"])), "teams")
    refused = page.save(name="Town", teams=PASTED + "," + "x" * 121)
    assert "at most 120" in refused.text and "Dog;Den;Di" in refused.text
    assert not any(model.objects.exists() for model in (League, Event, Team, Player))
    typed = {"name": "Town", "teams": PASTED, "scoring": "games_bonus", "game": "schnapsen"}
    assert "a board is a single game" in page.save(**typed, rules="classic").text
    assert "has no target" in page.save(**typed | {"game": "points", "scoring": "score"}).text
    page.save(**typed, rules="tournament", boards_1="5")
    event = Event.objects.get(name="Lower")
    assert (event.fixture["boards"], event.fixture["counts"]) == ([1] * 5, "games")
    assert event.points == {"win": 2, "draw": 1, "per_score": 0.5}
    assert teams_in(1) == [["Ant", "Bee"], ["Cat", "Dog"]]


def test_only_the_schedule_that_was_shown_is_published(client, season):
    shown = OpenPage(client.get(HOME + "schedule/"), "first_day").save(first_day="2027-09-06")
    assert "4 fixtures, the last on" in shown.text and not Fixture.objects.exists()
    idle = OpenPage(shown, "first_day").save(skip="2027-09-14")
    assert "14 September 2027 is no match day" in idle.text
    moved = OpenPage(shown, "first_day").save(skip="2027-09-13", confirm=answer_to(shown.text))
    assert "Not published yet" in moved.text and not Fixture.objects.exists()
    OpenPage(moved, "first_day").save(confirm=answer_to(moved.text))
    days = set(Fixture.objects.values_list("date", flat=True))
    assert days == {date(2027, 9, 6), date(2027, 9, 20)}
    assert set(Event.objects.values_list("date", flat=True)) == {date(2027, 9, 6)}


def test_a_schedule_can_be_taken_back_until_something_is_played(client, drawn):
    asked = client.post(HOME + "schedule/take-back/")
    yes = {"confirm": answer_to(asked.text)}
    hand_in(drawn[0], totals=[1, 0])
    assert "so its schedule stays" in client.post(asked.request["PATH_INFO"], yes, follow=True).text
    client.post(reverse("desk:act", args=[drawn[0].pk, "reopen"]), {"version": 2})
    again = client.post(HOME + "schedule/take-back/", yes)
    assert "Something has changed" in again.text and Fixture.objects.count() == 4
    client.post(HOME + "schedule/take-back/", {"confirm": answer_to(again.text)})
    assert not Scorecard.objects.exists() and teams_in(1) == [["Ant", "Bee"], ["Cat", "Dog"]]


def test_the_overview_lists_what_is_overdue_or_has_no_date(client, drawn):
    assert "Overdue 2" in text_at(client, HOME)
    fixtures.postpone_fixture(drawn[0], None, change(drawn[0]))
    assert "Overdue 1" in (text := text_at(client, HOME)) and "no new date yet 1" in text
    hand_in(drawn[2], totals=[1, 0])
    assert "Overdue" not in text_at(client, HOME)


def test_moving_onto_a_busy_day_asks_first(client, drawn):
    page = OpenPage(client.get(reverse("desk:fixture", args=[drawn[0].pk, "postpone"])), "day")
    assert "Check the year" in page.save(day="0027-01-01").text
    assert "Is the year right" in page.save(day=str(LAST_WEEK - timedelta(300))).text
    asked = page.save(day=str(drawn[1].fixture.date))
    assert "has another fixture on that day" in asked.text
    OpenPage(asked, "day").save(confirm=answer_to(asked.text))
    assert Fixture.objects.get(pk=drawn[0].pk).date == drawn[1].fixture.date


def test_bringing_a_team_back_asks_if_its_days_were_given_away(client, drawn):
    entry, kept = drawn[0].event.entries.first(), drawn[3]
    entries.withdraw(entry, COMMAND)
    fixtures.move_fixture(kept, change(kept), day=kept.fixture.date, venue="Inn")
    address = reverse("director:entry_action", args=[entry.event_id, entry.pk])
    asked = client.post(address, {"action": "reinstate"})
    assert "Another fixture is at Inn" in asked.text
    assert Scorecard.objects.filter(state="cancelled").count() == 2
    client.post(address, {"action": "reinstate", "confirm": answer_to(asked.text)})
    assert not Scorecard.objects.filter(state="cancelled").exists()


def test_a_season_is_under_way_only_once_it_has_a_schedule(client, season):
    assert "Under way" not in (text := text_at(client, "/c/club/")) and "Coming up" in text
    schedule_season([each.event for each in divisions_of(season)], Rhythm(LAST_WEEK), COMMAND)
    assert "Under way" in (text := text_at(client, "/c/club/")) and "Coming up" not in text


def test_the_desk_and_the_rounds_open_on_the_round_in_play(client, drawn):
    event = drawn[0].event_id
    desk = text_at(client, reverse("desk:event", args=[event]))
    assert "Round 1" in desk and "Fixture 1" in desk and "out)" not in desk
    rounds = client.get(reverse("director:rounds", args=[event]))
    assert OpenPage(rounds, "date").action == reverse("director:round_date", args=[event, 1])


def test_whole_rounds_say_when_they_clash(client, drawn):
    busy = str(drawn[1].fixture.date)
    moving = client.post(
        reverse("director:round_date", args=[drawn[0].event_id, 1]), {"date": busy}
    )
    assert "has another fixture" in moving.text and drawn[0].event.rounds.first().date == LAST_WEEK
    ticked = list(Team.objects.filter(name__in=["Ant", "Cat"]).values_list("pk", flat=True))
    rounds = OpenPage(client.get(HOME + "add/"), "teams").save(name="Cup", ticked=ticked)
    assert "has another fixture" in OpenPage(rounds, "stay").save(date=busy).text
    assert str(Fixture.objects.get(scorecard__event__name="Cup").date) == busy


def test_calendars_hold_each_fixture_and_follow_a_postponement(client, drawn):
    event, later = drawn[1].event, timezone.localdate() + timedelta(30)
    events.update_event(event, COMMAND, start_time=time(20))
    fixtures.postpone_fixture(drawn[0], None, change(drawn[0]))
    fixtures.postpone_fixture(drawn[1], later, change(drawn[1]))
    team = f"/c/club/~teams/{event.entries.first().team_id}/calendar.ics"
    feeds = [
        icalendar.Calendar.from_ical(client.get(address).content).events
        for address in (team, event.get_absolute_url() + "fixtures.ics", "/c/club/~calendar.ics")
    ]
    assert [len({each["uid"] for each in feed}) for feed in feeds] == [2, 2, 4]
    for feed in feeds:
        moved = [(e.start.date(), e["status"]) for e in feed if "Postponed" in e["summary"]]
        assert sorted(moved) == [(LAST_WEEK, "CANCELLED"), (later, "CONFIRMED")]
    assert feeds[0][0].end - feeds[0][0].start == timedelta(hours=3)
    events.update_event(event, COMMAND, public=False)
    assert client.get(team).status_code == 404


def test_a_private_season_is_for_staff_until_it_is_shown(client, season, drawn, visitor):
    for each in divisions_of(season):
        events.update_event(each.event, COMMAND, public=False)
    addresses = ["/c/club/~leagues/town/", f"/c/club/~teams/{Team.objects.first().pk}/"]
    assert [client.get(each).status_code for each in addresses] == [200, 200]
    assert [visitor.client.get(each).status_code for each in addresses] == [404, 404]
    client.post(HOME + "publish/")
    assert [visitor.client.get(each).status_code for each in addresses] == [200, 200]


def test_a_tie_on_the_line_and_missing_results_are_asked_about(client, drawn):
    let_win(drawn[0], "Ant")
    let_win(drawn[1], "Bee")
    let_win(drawn[2], "Dog")
    page = OpenPage(client.get(HOME + "next/"), "name")
    assert "This field is required" in page.save().text
    chosen = {f"team_{Team.objects.get(name=name).pk}": to for name, to in (("Ant", 2), ("Bee", 1))}
    asked = page.save(**chosen)
    assert "1 fixture has no result yet" in asked.text and not teams_in(2)
    for _ in range(2):
        done = page.save(**chosen, confirm=answer_to(asked.text))
    assert "“2028” is set up already" in done.text
    assert teams_in(2) == [["Bee", "Dog"], ["Ant", "Cat"]]
    client.post("/admin/clubs/club/leagues/town/2/delete/", {"confirm": "1"})
    assert len(teams_in(2)) == 2
    asked = client.post("/admin/clubs/club/leagues/town/2/delete/")
    client.post("/admin/clubs/club/leagues/town/2/delete/", {"confirm": answer_to(asked.text)})
    assert (Event.objects.count(), Team.objects.count()) == (2, 4)


def test_a_cup_takes_teams_of_every_division_and_new_ones(client, season):
    ticked = list(Team.objects.filter(name__in=["Ant", "Cat"]).values_list("pk", flat=True))
    page = OpenPage(client.get(HOME + "add/"), "teams")
    assert "Ben plays for Bee" in page.save(name="Cup", ticked=ticked, teams="Eel;Pier;Ben").text
    page.save(name="Cup", ticked=ticked, teams="Eel;Pier;Eve\nbee;;Bo")
    cup = Event.objects.get(name="Cup")
    assert (cup.division.level, cup.stages.get().format, cup.entries.count()) == (
        None,
        "knockout",
        4,
    )
    assert str(Team.objects.get(name="Bee").venue) == "Inn"


def test_settings_change_only_what_was_edited(client, season):
    event = divisions_of(season)[0].event
    address = reverse("director:settings", args=[event.pk])
    one, other = (OpenPage(client.get(address), "qualify") for _ in range(2))
    one.save(qualify="25", walkover_won="3")
    other.save(withdrawal="void", boards_2="2")
    event.refresh_from_db()
    assert event.fixture == {
        "boards": [1, 2, 2],
        "counts": "wins",
        "default_score": [3, 0],
        "qualify": 0.25,
        "withdrawal": "void",
    }


def test_paper_and_downloads(client, drawn):
    event = drawn[0].event
    hand_in(drawn[0], totals=[0.5, 0.5])
    card = text_at(client, reverse("paper:fixture_card", args=[event.pk]) + "?season")
    assert all(pair in card for pair in ("Ant – Bee", "Bee – Ant", "Cat – Dog", "Dog: Den"))
    cards = reverse("paper:match_cards", args=[event.pk])
    assert ["Ant" in text_at(client, cards + query) for query in ("", "?round=2")] == [False, True]
    rows = client.get(reverse("sheets:table", args=[event.pk, "fixtures", "csv"])).text.splitlines()
    assert [row.split(",")[4:7] for row in rows[1:]] == [["0.5", "0.5", "Inn"], ["", "", "Inn"]]


def test_the_api_runs_a_league_into_its_next_season(api, season):
    top, lower = (f"clubs/club/events/{each.event.slug}/" for each in divisions_of(season))
    asked = {"first_day": "2027-09-06", "together_with": [lower.split("/")[-2]]}
    planned = api.post(top + "schedule/preview/", asked, status=200)["fixtures"]
    api.post(top + "schedule/", asked)
    stored = [each for event in (top, lower) for each in api.get(event + "fixtures/")["results"]]
    assert [[[f[k] for k in ("date", "home", "away")] for f in planned]] == [
        [[f[k] for k in ("date", "home", "away")] for f in stored]
    ]
    for fixture in Scorecard.objects.matches():
        let_win(fixture, "Ant", "Dog")
    moves = api.get(API + "seasons/1/next/")["moves"]
    assert [(each["level"], each["rank"], each["to"]) for each in moves] == [
        (1, 1, 1),
        (1, 2, 2),
        (2, 1, 1),
        (2, 2, 2),
    ]
    nowhere = {"name": "2028", "levels": [{"team": moves[3]["team"], "level": 3}]}
    assert api.post(API + "seasons/1/next/", nowhere, status=400)["field"] == "levels"
    leaves = {"name": "2028", "levels": [{"team": moves[3]["team"], "level": None}]}
    assert api.post(API + "seasons/1/next/", leaves)["number"] == 2
    assert teams_in(2) == [["Ant", "Dog"], ["Bee"]]

    other = api.post("clubs/club/leagues/", {"name": "Shire", "season": "First"})
    place = f"clubs/club/leagues/{other['slug']}/seasons/1/divisions/"
    api.put(place + top.split("/")[-2] + "/", {"level": 1})
    taken = api.put(place + lower.split("/")[-2] + "/", {"level": 1}, status=409)
    assert taken["code"] == "level_taken"
    assert [len(each["divisions"]) for each in api.get(API)["seasons"]] == [1, 2]
