import re

from django.urls import reverse

from games.registry import GAMES
from scoring.schema import components
from tests.factories import draw, make_event
from tests.leagues.api.caller import Caller
from tests.leagues.hearts import Hearts
from tests.leagues.scorecards.helpers import Form, address, deals_of, sheet_of, table_of, text_of


def test_a_new_game_needs_only_its_module_and_the_registry(monkeypatch, client, club, director):
    monkeypatch.setitem(GAMES, "hearts", Hearts())
    api = Caller(director)
    client.force_login(director)

    request = {"game": "hearts", "sides": 4, "deals": [{"taken": [26, 0, 0, 0]}]}
    assert api.post("score/", request)["totals"] == [0, 26, 26, 26]
    assert "taken" in components()["Facts.hearts"]["properties"]
    house_rules = client.get(reverse("rules:new_house_rules", args=[club.slug, "hearts"]))
    assert "Shooting the moon" in house_rules.text

    event = make_event(club, "hearts", "rotation", names=4, options={"target": 30})
    (card,) = draw(event)
    assert 'name="taken_3"' in client.get(reverse("desk:sheet", args=[card.pk])).text
    assert "The lowest total wins." in client.get("/c/club/night/rules/").text

    deals = f"scorecards/{card.pk}/deals/"
    impossible = {"version": 1, "facts": {"taken": [1, 1, 1, 1]}}
    assert api.put(deals + "1/", impossible, status=400)["field"] == "taken"
    for number in (1, 2):
        saved = api.put(f"{deals}{number}/", {"version": number, "facts": {"taken": [15, 6, 1, 4]}})
    assert saved["winners"] == [2]
    leader = api.get("clubs/club/events/night/standings/")["rows"][0]
    assert (leader["entry"], leader["metrics"]["score"]) == (saved["entries"][2], 2)


def test_a_new_games_conditional_fact_is_hidden_dropped_and_worded(
    monkeypatch, client, club, scorer
):
    monkeypatch.setitem(GAMES, "hearts", Hearts())
    client.force_login(scorer)
    card = table_of(club, "hearts", 4)
    page = client.get(address(card))
    (part,) = re.findall(r'data-fact="offender" data-part="(\d+)"', page.text)
    assert re.findall(rf'value="(\w+)"[^>]* data-hides="{part}"', page.text) == ["fair"]
    assert Form(page).values["play"] == "fair"

    taken = {"taken_0": 13, "taken_1": 13, "taken_2": 0, "taken_3": 0}
    page = Form(page).send(**taken, offender=2)
    assert deals_of(card) == [{"taken": [13, 13, 0, 0], "play": "fair"}]

    refused = Form(Form(page).send(**taken, play="foul"))
    assert refused.invalid == {"offender"}
    page = refused.send(offender=2)
    assert sheet_of(card).match.totals == (13, 13, 26, 0)
    page = Form(page).send(**taken, play="foul", offender="nobody")
    assert "Play was: Foul · Who revoked: Not known" in text_of(page)
