import pytest
from django.urls import reverse

from games.errors import Conflict, Refusal
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.models.house_rules import HouseRules
from leagues.rules.services.house_rules import delete_house_rules, save_house_rules
from tests.factories import make_club, make_event


def save(club, name="Tuesday rules", game="snapszer", **options):
    rules = resolve_rules(game, None, options)
    return save_house_rules(HouseRules(club=club, name=name), rules, COMMAND)


def test_an_event_keeps_its_copy_when_the_house_rules_change_or_go(club):
    row = save(club, target=12)
    event = make_event(club, row.game, preset=row.preset, options=row.options)
    save_house_rules(row, resolve_rules("snapszer", None, {"target": 33}), COMMAND)
    delete_house_rules(row, COMMAND)
    event.refresh_from_db()
    assert event.options["target"] == 12


def test_a_name_is_used_once_for_each_game_of_a_club(club):
    save(club)
    save(club, game="snerts")
    save(make_club("other"))
    with pytest.raises(Conflict):
        save(club, " TUESDAY  rules")
    with pytest.raises(Refusal):
        save(club, "  ")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_preset_comes_through_the_form_unchanged(client, director, club, game):
    client.force_login(director)
    address = reverse("rules:new_house_rules", args=[club.slug, game.key])
    for preset in game.presets:
        form = client.get(address, {"from": preset}).context["form"]
        typed = {field.name: field.value() for field in form if field.value() is not None}
        assert client.post(address, typed | {"name": preset}).status_code == 302
        assert club.house_rules.get(name=preset).rules == resolve_rules(game.key, preset)


def test_two_limits_that_contradict_are_refused_beside_the_field(client, director, club):
    client.force_login(director)
    typed = {"name": "Both", "preset": "classic", "tie": "share", "wins": 1}
    address = reverse("rules:new_house_rules", args=[club.slug, "points"])
    page = client.post(address, typed | {"deals": 4, "circuits": 2})
    assert list(page.context["form"].errors) == ["circuits"]
    assert 'value="Both"' in page.text


def test_another_clubs_house_rules_are_out_of_reach(client, director, club):
    theirs = save(make_club("other"))
    client.force_login(director)
    address = reverse("rules:edit_house_rules", args=[club.slug, theirs.pk])
    assert client.post(address, {"delete": ""}).status_code == 404
    assert HouseRules.objects.count() == 1


def test_the_set_up_page_offers_the_clubs_house_rules(client, director, club):
    save(club)
    make_event(club, "snapszer")  # The page starts from the game played last.
    client.force_login(director)
    page = client.get(reverse("director:new_event", args=[club.slug]))
    assert "Tuesday rules" in page.text
