import re
from collections import Counter
from datetime import date

import pytest

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.models import Fixture, Round
from leagues.teams.services import schedule, teams
from scoring.schedule.days import Rhythm
from tests.factories import make_event
from tests.teams import make_team, make_team_event

MONDAYS = {"first_day": "2027-09-06"}


def division(club, slug, venues, cycles=2, **options):
    """A team for each letter of `venues`."""
    made = [make_team(club, f"{slug} {n}", 0, venue) for n, venue in enumerate(venues)]
    make_team_event(club, made, slug=slug, format_options={"cycles": cycles, **options})
    return f"clubs/club/events/{slug}/"


def booked_twice():
    return [
        key for key, n in Counter(Fixture.objects.values_list("date", "venue")).items() if n > 1
    ]


def test_a_season_is_drawn_whole_and_played_to_its_end(club, api):
    event = division(club, "top", "AAB")
    answer = api.post(event + "schedule/", MONDAYS | {"skip": ["2027-09-13", "2027-09-14"]})
    rounds = answer["rounds"]
    fixtures = [fixture for each in rounds for fixture in each["fixtures"]]
    assert [each["date"][5:] for each in fixtures[:3]] == ["09-06", "09-20", "09-27"]
    assert len({(each["home"], each["away"]) for each in fixtures}) == len(fixtures) == 6
    assert [len(each["byes"]) for each in rounds] == [1] * 6
    assert answer["warnings"] == ["2027-09-14 is no match day, so it was not skipped."]
    assert api.get(event + "standings/")["live"] == []
    assert api.post(event + "schedule/", MONDAYS, status=409)["code"] == "schedule_exists"
    api.post(event + "rounds/", {"number": 7}, status=409)
    for each in fixtures:
        assert not api.get(event)["finished"]
        api.put(f"fixtures/{each['id']}/result/", {"version": 1, "totals": [2, 1]})
    rows = api.get(event + "standings/")["rows"]
    assert [(row["played"], row["metrics"]["points"]) for row in rows] == [(4, 2)] * 3
    assert api.get(event)["finished"]


@pytest.mark.parametrize("together", [False, True])
def test_divisions_take_turns_at_shared_venues(club, api, together):
    top, lower = division(club, "top", "AABCDE"), division(club, "lower", "BCDFF")
    first = api.post(top + "schedule/", MONDAYS | {"together_with": ["lower"] * together})
    second = api.post(lower + "schedule/", MONDAYS, status=409 if together else 201)
    assert (first["warnings"], second.get("warnings", []), booked_twice()) == ([], [], [])
    assert Fixture.objects.count() == 30 + 20


def test_groups_play_side_by_side(club, api):
    event = division(club, "top", "ABCDEFG", cycles=1, groups=2)
    rounds = api.post(event + "schedule/", MONDAYS)["rounds"]
    group = {row["entry"]: row["group"] for row in api.get(event + "standings/")["rows"]}
    pairs = [(group[f["home"]], group[f["away"]]) for each in rounds for f in each["fixtures"]]
    assert (len(rounds), len(pairs), set(pairs)) == (3, 6 + 3, {(1, 1), (2, 2)})


def test_a_warning_names_each_clash_that_is_left(club, api):
    api.post(division(club, "top", "AA") + "schedule/", MONDAYS)
    warnings = api.post(division(club, "lower", "AA") + "schedule/", MONDAYS)["warnings"]
    clash, pause = warnings
    assert [day for day, _ in booked_twice()] == [date(2027, 9, 6)]
    assert re.fullmatch(r"On 2027-09-06, .* at home at A: lower \d, top \d\.", clash)
    assert "pauses for 2 match days" in pause


def test_only_a_round_robin_of_teams_is_scheduled_and_all_or_none(club, api):
    event = division(club, "top", "AB")
    make_team_event(club, 2, "knockout", slug="cup", size=0)
    make_event(club, format="round_robin", names=2)
    division(club, "lone", "A")
    for other, status in (("cup", 400), ("night", 400), ("none", 400), ("lone", 409)):
        api.post(event + "schedule/", MONDAYS | {"together_with": [other]}, status=status)
    assert not Round.objects.exists()


def test_a_team_entered_during_the_planning_is_not_left_out(club, monkeypatch):
    event, plan = make_team_event(club, 2, size=0), schedule.plan_season

    def overtaken(*given, **more):
        teams.enter_teams(event, [make_team(club, "Late", 0).pk], COMMAND)
        return plan(*given, **more)

    monkeypatch.setattr(schedule, "plan_season", overtaken)
    with pytest.raises(Conflict, match="changed meanwhile"):
        schedule.schedule_season([event], Rhythm(date(2027, 9, 6)), COMMAND)
    assert not Round.objects.exists()
