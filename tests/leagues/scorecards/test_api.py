import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.core.versions import outdated
from leagues.models import Event, User
from tests.leagues.api.caller import Caller

REKONTRA = {
    "caller": 0,
    "partner": 2,
    "ending": "claim",
    "won": True,
    "band": "under_33",
    "kontra": 2,
}


def table(api, entries=2, **settings):
    event, ids = api.new_event(entries, **settings)
    return event, api.post(event + "scorecards/", {"entries": ids}, status=201)


def deal(api, card, number, scores, confirm=False, **more):
    body = {"facts": {"scores": scores}, "confirm": confirm}
    return api.write("PUT", card, f"deals/{number}", body, **more)


def test_a_night_runs_from_an_empty_database_to_public_standings(transactional_db, visitor):
    api = Caller(User.objects.create_superuser("root"))
    club = {"slug": "club", "name": "Club", "time_zone": "Europe/Vienna"}
    assert api.post("clubs/", club, status=201).items() >= club.items()
    event, _ = api.new_event(game="snapszer", options={"target": 12}, public=True)
    ids = []
    for name in ("Ágnes", "Béla", "Csaba", "Dóra"):
        player = api.post("clubs/club/players/", {"name": name}, status=201)
        entry = api.post(event + "entries/", {"players": [player["id"]]}, status=201)
        assert entry["name"] == player["name"] == name
        ids.append(entry["id"])
    card = api.post(event + "scorecards/", {"entries": ids}, status=201)
    card = api.write("PUT", card, "deals/1", {"facts": REKONTRA})
    assert (card["totals"], card["deals"][0]["multiplier"]) == ([8, 0, 8, 0], 4)
    card = api.write("PUT", card, "deals/2", {"facts": REKONTRA | {"partner": 1}})
    assert (card["finished"], card["winners"], card["entries"]) == (True, [0], ids)
    assert visitor.get(f"scorecards/{card['id']}/") == card
    standings = visitor.get(event + "standings/")
    assert not standings["stale"]
    assert [(r["rank"], r["name"], r["metrics"]) for r in standings["rows"]] == [
        (1, "Ágnes", {"points": 1, "score": 16}),
        (2, "Béla", {"points": 0.5, "score": 8}),
        (2, "Csaba", {"points": 0.5, "score": 8}),
        (4, "Dóra", {"points": 0, "score": 0}),
    ]
    assert api.post(event + "finish/")["finished"] and visitor.get(event)["finished"]
    assert not api.post(event + "reopen/")["finished"]


def test_scoring_needs_neither_token_nor_database(visitor):
    match = {"game": "snapszer", "sides": 4, "deals": [REKONTRA]}
    assert visitor.post("score/", match)["totals"] == [8, 0, 8, 0]
    match["deals"].append(REKONTRA | {"kontra": 99})
    error = visitor.post("score/", match, status=400)
    assert (error["field"], error["deal"]) == ("kontra", 2)


def test_the_referee_names_the_illegal_move(visitor):
    cards = [rank + suit for suit in "HSDC" for rank in "ATKQJ"]
    hands = {"hands": [cards[:5], cards[5:10]], "stock": cards[10:]}
    record = {"game": "schnapsen", "leader": 0, "moves": ["AH", "AD"], **hands}
    assert visitor.post("referee/", record, status=400)["move"] == 2
    assert visitor.post("referee/", record | {"moves": ["AH"]}, status=400)["move"] is None


def test_an_old_version_conflicts_unless_its_key_shows_a_retry(api):
    _, card = table(api, options={"deals": 5})
    key = {"Idempotency-Key": "first"}
    saved = deal(api, card, 1, [7, 3], headers=key)
    assert deal(api, card, 1, [7, 3], headers=key) == saved
    assert deal(api, card, 1, [7, 3], status=409)["version"] == saved["version"]
    assert deal(api, card, 1, [3, 7], headers=key, status=409)["code"] == "key_reused"
    assert api.get(f"scorecards/{card['id']}/") == saved


def test_a_correction_that_ends_the_match_early_lists_what_it_voids(api):
    _, card = table(api, options={"deals": None, "target": 10})
    for number in (1, 2, 3):
        card = deal(api, card, number, [2, 1])
    voids = deal(api, card, 2, [9, 0], status=409)["voids"]
    assert [(each["kind"], each["id"]) for each in voids] == [("deal", 3)]
    assert deal(api, card, 2, [9, 0], confirm=True)["totals"] == [11, 1]


def test_a_deal_can_be_undone_and_the_history_shows_it(api, owner):
    _, card = table(api)
    card = deal(api, card, 1, [7, 3])
    card = api.delete(f"scorecards/{card['id']}/deals/1/?version={card['version']}")
    assert (card["deals"], card["finished"]) == ([], False)
    latest = api.get(f"scorecards/{card['id']}/log/")["results"][0]
    assert (latest["user"], latest["before"]) == (owner.username, {"facts": {"scores": [7, 3]}})


def test_a_result_that_does_not_end_the_match_needs_time_called(api):
    _, card = table(api, game="schnapsen")
    assert api.write("PUT", card, "result", {"totals": [4, 2]}, status=400)["field"] == "totals"
    card = api.write("PUT", card, "result", {"totals": [4, 2], "time_called": True})
    assert card["winners"] == [0]
    assert not api.write("POST", card, "reopen")["finished"]


def test_a_voided_match_is_replayed_and_counts_once(api):
    event, card = table(api)
    voided = api.write("POST", api.win(card), "void", {"reason": "Misdeal"})
    api.win(api.get(f"scorecards/{voided['replay']}/"), 1)
    rows = api.get(event + "standings/")["rows"]
    assert [(row["name"], row["played"]) for row in rows] == [("P2", 1), ("P1", 1)]
    assert [c["id"] for c in api.get(event + "scorecards/")["results"]] == [voided["replay"]]
    assert [c["id"] for c in api.get(event + "scorecards/?state=void")["results"]] == [card["id"]]


def test_people_join_and_leave_and_staff_close_the_match(api):
    event, ids = api.new_event(3, options={"deals": None})
    card = deal(api, api.post(event + "scorecards/", {"entries": ids[:2]}), 1, [5, 1])
    card = api.write("POST", card, "join", {"entry": ids[2]})
    card = api.write("POST", card, "leave", {"entry": ids[0]})
    card = api.write("POST", deal(api, card, 2, [None, 1, 9]), "close")
    assert (card["totals"], card["left"], card["winners"]) == ([5, 2, 9], [ids[0]], [2])


def test_joining_from_another_table_is_refused_only_on_request(api):
    event, ids = api.new_event(4, options={"deals": None})
    card, _ = (api.post(event + "scorecards/", {"entries": two}) for two in (ids[:2], ids[2:]))
    path, body = f"scorecards/{card['id']}/join/", {"version": 1, "entry": ids[2], "confirm": False}
    refused = api.post(path, body | {"unless_busy": True}, status=409)
    assert refused["message"] == "Still at another open table: P3 (table 2)."
    assert api.post(path, body)["entries"] == ids[:3]


def test_decks_are_handed_out_with_different_backs(api):
    decks = [api.post("clubs/club/decks/", {"back": back})["id"] for back in ("red", "red", "blue")]
    _, card = table(api, game="snerts")
    path = f"scorecards/{card['id']}/"
    assert api.put(path + "decks/", {"decks": decks[:2]}, status=400)["code"] == "same_back"
    assert api.post(path + "hand-out-decks/")["decks"] == [decks[0], decks[2]]


def test_a_table_link_hands_in_nothing_once_revoked(api, client):
    _, card = table(api, table_scoring="confirm")
    path = f"scorecards/{card['id']}/link/"
    url = api.get(path)["url"]
    assert client.get(url).status_code == 200
    api.delete(path)
    assert api.get(path) == {"url": None}
    assert client.get(url).status_code != 200
    assert client.get(api.post(path)["url"]).status_code == 200


def test_a_substitute_is_recorded(api):
    event, card = table(api)
    regular = api.get(f"{event}entries/{card['entries'][0]}/")["players"][0]
    swap = {"replaces": regular, "player": api.post("clubs/club/players/", {"name": "Sub"})["id"]}
    assert api.post(f"scorecards/{card['id']}/substitutes/", swap) == {"substitutes": [swap]}


@pytest.fixture
def nobody_publishes(monkeypatch):
    monkeypatch.setattr(outdated, "send", lambda *args, **kwargs: None)


def test_saving_a_deal_takes_the_same_queries_at_any_size(api, nobody_publishes):
    counts = []
    for size in (4, 60):
        event, _ = api.new_event(size, format="swiss", slug=f"of-{size}", options={"deals": 5})
        card = api.post(event + "rounds/", {"number": 1})["scorecards"][0]
        with CaptureQueriesContext(connection) as queries:
            deal(api, card, 1, [1, 0])
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 13


def test_the_standings_command_catches_up_and_prints_what_the_api_gives(
    api, nobody_publishes, capsys
):
    event, card = table(api)
    deal(api, card, 1, [3, 12])
    assert api.get(event + "standings/")["stale"] and not Event.objects.get().public
    printed = {}
    for form in ("json", "table", "csv"):
        call_command("standings", "club/night", format=form)
        printed[form] = capsys.readouterr().out
    assert json.loads(printed["json"]) == api.get(event + "standings/")
    assert printed["table"].splitlines()[1].split() == ["1", "P2", "1", "12", "1"]
    assert printed["csv"].splitlines()[2] == "2,P1,0,3,1"
    with pytest.raises(CommandError, match="no event"):
        call_command("standings", "club/day")


def test_an_unchanged_poll_answers_304_and_a_saved_deal_ends_that(api, client):
    event, card = table(api, public=True)
    path = f"/api/v1/{event}standings/"
    seen = {"If-None-Match": client.get(path)["ETag"]}
    assert client.get(path, headers=seen).status_code == 304
    deal(api, card, 1, [1, 2])
    assert client.get(path, headers=seen).json()["rows"][0]["name"] == "P2"
