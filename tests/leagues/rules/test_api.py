from tests.factories import add_deal, make_event, make_table, standings_rows
from tests.leagues.api.caller import Caller

HOUSE = "clubs/club/house-rules/"
RULES = "clubs/club/events/night/rules/"


def test_house_rules_are_saved_replaced_and_deleted(director):
    api, body = Caller(director), {"name": "Short", "game": "snapszer", "options": {"target": 12}}
    saved = api.post(HOUSE, body, status=201)
    assert (saved["options"]["target"], saved["options"]["max_kontra"]) == (12, 3)
    assert api.post(HOUSE, body, status=409)["field"] == "name"
    address = f"{HOUSE}{saved['id']}/"
    assert api.put(address, body | {"options": {"targte": 1}}, status=400)["field"] == "targte"
    api.put(address, body | {"preset": "long_ladder"})
    assert [row["options"]["max_kontra"] for row in api.get(HOUSE)["results"]] == [7]
    api.delete(address)
    assert api.get(HOUSE)["count"] == 0


def test_a_rule_change_is_previewed_and_needs_confirming(club, director, scorer):
    event = make_event(club, "snerts", names=["Ada", "Ben"], options={"target": 25})
    add_deal(make_table(event), {"played": [30, 32], "left": [0, 5], "caller": 0})
    api, body = Caller(director), {"options": {"penalty": 0}}
    (card,) = api.post(RULES + "preview/", body)["scorecards"]
    assert (card["before"]["winners"], card["after"]["totals"]) == ([0], [[30, 32]])
    assert api.put(RULES, body, status=409)["code"] == "needs_confirmation"
    Caller(scorer).put(RULES, body | {"confirm": True}, status=403)
    assert standings_rows(event)[0]["name"] == "Ada"
    assert api.put(RULES, body | {"confirm": True})["options"]["target"] == 25
    assert standings_rows(event)[0]["name"] == "Ben"
    assert "take off 0" in Caller().get(RULES)["scoring"][0]


def test_a_number_of_deals_replaces_the_events_circuits(club, director):
    make_event(club, "snapszer", preset="series")
    options = Caller(director).put(RULES, {"options": {"deals": 6}})["options"]
    assert (options["deals"], options["circuits"]) == (6, None)


def test_the_rule_sheet_names_cards_in_the_pattern_asked_for(club, visitor):
    make_event(club, "schnapsen")
    french, tell = (visitor.get(f"{RULES}?pattern={each}") for each in ("french", "tell"))
    assert french["play"] != tell["play"]
    assert visitor.get(RULES + "?pattern=tarot", status=400)["field"] == "pattern"
    make_event(club, "points", slug="plain")
    visitor.get("clubs/club/events/plain/rules/?pattern=tell", status=404)
