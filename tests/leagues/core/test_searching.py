import pytest

from leagues.core.actors import COMMAND
from leagues.core.names import name_key, search_key
from leagues.core.searching import Search
from leagues.players.services.players import add_player, save_player
from leagues.scorecards.pages.finding import search as search_at_desk
from leagues.scorecards.services.seats import set_substitute
from tests import factories, teams
from tests.finding import SEARCHES, named_pairs


def at_the_door(client, typed):
    rows = client.get("/c/club/night/seats/", {"q": typed}).context["rows"]
    return [row[0].name for row in rows]


def at_the_desk(event, typed):
    return list(search_at_desk(event, event.rounds.get(), typed))


@pytest.mark.parametrize(("typed", "name", "is_found"), SEARCHES)
def test_what_a_search_finds(typed, name, is_found):
    assert Search(typed).finds(name) == is_found


def test_stored_keys_are_those_of_earlier_releases():
    assert (name_key("Eva GRÜß"), search_key("Eva GRÜß")) == ("eva grüss", "eva gruss")


@pytest.mark.parametrize(
    "path",
    [
        "/c/club/~players/?q=",
        "/admin/clubs/club/players/?q=",
        "/admin/leagues/player/?q=",
        "clubs/club/players/?search=",
        "clubs/club/players/public/?search=",
    ],
)
def test_every_list_of_players_searches_alike(client, api, club, owner, path):
    named_pairs(club)
    client.force_login(owner)
    for typed, names in [("gruen", "Eva Max"), ("grün", "Eva Max"), ("grun", "Eva"), ("ß", "Jan")]:
        page = client.get(path + typed).text if path[0] == "/" else str(api.get(path + typed))
        assert " ".join(n for n in ("Eva", "Max", "Jan", "Ida") if f"{n} " in page) == names


def test_a_named_pair_is_found_by_a_member_and_by_a_substitute(client, club):
    event = named_pairs(club)
    factories.draw(event)
    eva = club.players.get(name="Eva Grün")
    table = event.scorecards.get(seats__entry__players=eva)
    set_substitute(table, eva.pk, add_player(club, "Özil Bär", COMMAND).pk, COMMAND)
    for typed in ("eva gruen", "gross", "aces jan", "oezil baer"):
        assert (at_the_door(client, typed), at_the_desk(event, typed)) == (["Aces"], [table])
    assert (at_the_door(client, "eva gross"), at_the_desk(event, "eva gross")) == ([], [])


def test_a_team_is_found_by_its_squad(client, club):
    event = teams.make_team_event(club, ["Ants", "Bees", "Cats", "Dogs"])
    teams.draw_fixtures(event)
    save_player(club.players.get(name="Bees 2"), COMMAND, {"name": "Eva Grün"})
    assert at_the_door(client, "gruen") == ["Bees"]
    fixture = event.scorecards.matches().get(seats__entry__team__name="Bees")
    assert at_the_desk(event, "gruen") == [fixture]


def test_a_hidden_member_or_substitute_is_found_by_staff_only(client, club):
    event = named_pairs(club)
    factories.draw(event)
    eva, reserve = club.players.get(name="Eva Grün"), add_player(club, "Özil Bär", COMMAND)
    table = event.scorecards.get(seats__entry__players=eva)
    set_substitute(table, eva.pk, reserve.pk, COMMAND)
    for player, typed in ((eva, "eva"), (reserve, "baer")):
        assert at_the_door(client, typed) == ["Aces"]
        save_player(player, COMMAND, {"hidden": True})
        assert (at_the_door(client, typed), at_the_desk(event, typed)) == ([], [table])
        assert not client.get("/c/club/~players/", {"q": typed}).context["page"]
        assert not client.get(f"/api/v1/clubs/club/players/public/?search={typed}").json()["count"]
