import pytest

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Player
from leagues.players.services import players
from tests.factories import entry_ids
from tests.leagues.api.caller import Caller
from tests.teams import draw_fixtures, make_team, make_team_event, squads_at

NIGHT = "clubs/club/events/night/"


def write(api, method, fixture, route, body=None, **more):
    path = f"fixtures/{fixture['id']}/{route}"
    if method == "DELETE":
        return api.send(method, f"{path}?version={fixture['version']}&{body or ''}", **more)
    return api.send(method, path, {"version": fixture["version"], **(body or {})}, **more)


@pytest.fixture
def drawn(club, api):
    """A fixture as the API gives it, and both squads."""
    event = make_team_event(club, 2, format_options={"cycles": 2})
    (fixture,) = draw_fixtures(event, entry_ids(event))
    return api.get(f"fixtures/{fixture.pk}/"), *squads_at(fixture)


def test_a_league_from_an_empty_club_to_its_table(api, visitor):
    people = [api.post("clubs/club/players/", {"name": name})["id"] for name in "ABCDEFGH"]
    setting = {"boards": [2, 2], "counts": "score"}
    points = {"win": 2, "draw": 1, "per_score": 0.5}
    event, _ = api.new_event(format="round_robin", public=True, fixture=setting, points=points)
    assert api.get(event)["fixture"].items() >= (setting | {"withdrawal": "keep"}).items()
    crown = api.post("clubs/club/teams/", {"name": "Crown", "players": people[:4], "venue": "Inn"})
    swan = api.post("clubs/club/teams/", {"name": "Swan"})
    home, away = (api.post(event + "entries/", {"team": team["id"]}) for team in (crown, swan))
    assert (home["name"], home["team"]) == ("Crown", crown["id"])

    round_ = api.post(event + "rounds/", {"number": 1, "tables": [[home["id"], away["id"]]]})
    (fixture,) = round_["fixtures"]
    assert (fixture["home"], fixture["venue"], fixture["state"]) == (home["id"], "Inn", "to_play")
    assert round_["scorecards"] == fixture["boards"] == api.get(event + "scorecards/")["results"]
    first = {"home": people[:2], "away": people[4:6], "totals": [5, 3]}
    fixture = write(api, "PUT", fixture, "boards/1/", first)
    fixture = write(api, "PUT", fixture, "boards/2/", {"home": people[2:4], "away": people[6:]})
    assert (fixture["score"], fixture["finished"]) == ([5, 3], False)
    assert api.get(f"clubs/club/teams/{swan['id']}/")["players"] == people[4:]

    api.write("PUT", fixture["boards"][1], "result", {"totals": [3, 4]})
    seen = visitor.get(f"fixtures/{fixture['id']}/")
    assert (seen["score"], seen["finished"], seen["winners"]) == ([8, 7], True, [0])
    rows = visitor.get(event + "standings/")["rows"]
    assert [(row["metrics"]["points"], row["form"]) for row in rows] == [(6, "W"), (3.5, "L")]
    rows = visitor.get(event + "averages/")["rows"]
    assert [row["name"] for row in rows if row["won"]] == list("ABGH")


def test_writes_are_versioned_retried_confirmed_and_logged(api, drawn):
    fixture, home, away = drawn
    board = {"home": home[:1], "away": away[:1], "totals": [5, 1]}
    key = {"Idempotency-Key": "once"}
    saved = write(api, "PUT", fixture, "boards/1/", board, headers=key)
    assert write(api, "PUT", fixture, "boards/1/", board, headers=key) == saved
    assert write(api, "PUT", fixture, "boards/1/", board, status=409)["version"] == 2

    asked = write(api, "PUT", saved, "result/", {"totals": [1.5, 1.5]}, status=409)
    assert [each["id"] for each in asked["voids"]] == [saved["boards"][0]["id"]]
    level = write(api, "PUT", saved, "result/", {"totals": [1.5, 1.5], "confirm": True})
    assert (level["score"], level["winners"]) == ([1.5, 1.5], [0, 1])
    given = write(api, "PUT", level, "result/", {"absent": [fixture["home"]]})
    assert (given["score"], given["absent"]) == ([0, 3], [fixture["home"]])
    again = write(api, "PUT", write(api, "DELETE", given, "result/"), "boards/1/", board)
    write(api, "DELETE", again, "boards/1/", status=409)
    cleared = write(api, "DELETE", again, "boards/1/", "confirm=true")
    assert (cleared["state"], cleared["boards"][0]["players"]) == ("to_play", [[], []])

    def actions(scorecard):
        return [each["action"] for each in api.get(f"scorecards/{scorecard['id']}/log/")["results"]]

    assert len(actions(fixture)) == cleared["version"] - 1 == 6
    assert actions(fixture["boards"][0]) == [
        *["board_changed"] * 2,
        "board_replaced",
        "board_changed",
    ]


def test_bad_input_names_its_field_and_changes_nothing(club, api, drawn):
    fixture, home, away = drawn
    guest = players.add_player(club, "Guest", COMMAND).pk
    for route, body, field in [
        ("boards/4/", {"home": home[:1]}, "number"),
        ("boards/1/", {}, "home"),
        ("boards/1/", {"home": home[:2]}, "home"),
        ("boards/1/", {"away": home[:1]}, "away"),
        ("boards/1/", {"away": [10**6]}, "away"),
        ("boards/1/", {"home": [guest], "away": away[:1], "totals": [1]}, "totals"),
        ("result/", {}, "totals"),
        ("result/", {"totals": [3, 1]}, "totals"),
        ("result/", {"totals": ["2", 1]}, "totals"),
        ("result/", {"absent": [10**6]}, "absent"),
    ]:
        assert write(api, "PUT", fixture, route, body, status=400)["field"] == field, body
    for body in ({}, {"players": [guest]}, {"team": 10**6}, {"team": 1, "players": [guest]}):
        assert api.post(NIGHT + "entries/", body, status=400)["field"] in ("players", "team")
    board = f"scorecards/{fixture['boards'][0]['id']}/"
    api.patch(board, {"played_at": "2027-01-01T00:00Z"}, status=409)
    api.post(board + "substitutes/", {"replaces": home[0], "player": guest}, status=409)
    api.get(board.replace("scorecards", "fixtures"), status=404)
    assert api.get(f"fixtures/{fixture['id']}/") == fixture
    assert not Player.objects.get(pk=guest).signings.exists()


def test_roles_hidden_names_and_private_events(club, scorer, visitor, drawn):
    fixture, home, away = drawn
    board = {"home": home[:1], "away": away[:1], "totals": [5, 1]}
    write(visitor, "PUT", fixture, "boards/1/", board, status=401)
    desk = Caller(scorer)
    write(desk, "PUT", fixture, "boards/1/", board)
    assert visitor.get(NIGHT + "averages/")["rows"][0]["name"] == "Team A 1"
    players.save_player(Player.objects.get(pk=home[0]), COMMAND, {"hidden": True})
    names = [each.get(NIGHT + "averages/")["rows"][0]["name"] for each in (desk, visitor)]
    assert names == ["Team A 1", f"Player {home[0]}"]
    paths = (f"fixtures/{fixture['id']}/", NIGHT + "fixtures/", NIGHT + "averages/")
    assert [visitor.get(path) for path in paths[:2]] == [desk.get(path) for path in paths[:2]]
    events.update_event(club.events.get(), COMMAND, public=False)
    for path in paths:
        visitor.get(path, status=404)


def test_postponing_and_moving_one_fixture(api, drawn):
    fixture, *_ = drawn
    late = write(api, "PATCH", fixture, "", {"date": "2020-01-06", "venue": "Hall"})
    assert api.get(NIGHT + "fixtures/?overdue=true")["results"] == [late]
    assert (late["date"], late["venue"], late["postponed"]) == ("2020-01-06", "Hall", False)
    put_off = write(api, "POST", late, "postpone/")
    assert (put_off["date"], put_off["postponed"], put_off["state"]) == (None, True, "to_play")
    assert api.get(NIGHT + "fixtures/?overdue=true")["count"] == 0
    played = write(api, "PUT", put_off, "result/", {"totals": [2, 1]})
    assert played["date"] and not played["postponed"]


def test_a_level_cup_tie_is_decided(club, api):
    make_team_event(club, 2, "knockout", size=0)
    (fixture,) = api.post(NIGHT + "rounds/", {"number": 1})["fixtures"]
    level = write(api, "PUT", fixture, "result/", {"totals": [1, 1]})
    assert (level["needs_decision"], level["finished"]) == (True, False)
    decided = write(api, "POST", level, "decide/", {"winner": fixture["away"]})
    assert (decided["score"], decided["winners"]) == ([1, 1], [1])
    assert api.get(NIGHT + "standings/")["rows"][0]["entry"] == fixture["away"]


def test_teams_change_and_players_move(club, api, drawn):
    fixture, home, away = drawn
    first, second = api.get("clubs/club/teams/")["results"]
    ours, theirs = (f"clubs/club/teams/{team['id']}/" for team in (first, second))
    assert "Team B" in api.post(ours + "players/", {"player": away[0]}, status=409)["message"]
    moved = api.post(ours + "players/", {"player": away[0], "from_team": second["id"]})
    api.delete(f"{theirs}players/{away[1]}/")
    assert (moved["players"], api.get(theirs)["players"]) == ([*home, away[0]], away[2:])
    api.patch(ours, {"name": "team b"}, status=409)
    api.patch(ours, {"name": "Crown", "venue": "team b arms"})
    assert api.get(f"fixtures/{fixture['id']}/")["venue"] == "Team B Arms"
    assert api.get(f"{NIGHT}entries/{fixture['home']}/")["name"] == "Crown"
    api.delete(ours, status=409)
    api.delete(f"clubs/club/teams/{make_team(club, 'Idle', 1).pk}/")
