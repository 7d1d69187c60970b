"""Every name leads to a record, and no public link leads nowhere."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from leagues.core.actors import COMMAND
from leagues.demo.club import load_demo
from leagues.events.services import entries, events
from leagues.models import Player
from leagues.players.services import players
from leagues.players.services.forgetting import forget_player
from leagues.scorecards.services.seats import set_substitute
from tests.crawling import crawl
from tests.factories import draw, entry_ids, hand_in, make_event, make_table
from tests.leagues.personal.phones import phone_of
from tests.leagues.ratings.past import evening
from tests.teams import draw_fixtures, make_team_event, play_fixture


def names_on(page):
    links = re.findall(r'<a class="name" href="([^"#]*)[^>]*>([^<]+)</a>', page)
    return {unescape(name): address for address, name in links}


def record_of(name):
    return f"/c/club/~players/{Player.objects.get(name=name).pk}/"


def test_a_named_pair_leads_to_its_players_and_their_substitute(club, client):
    event = make_event(club, "bauernschnapsen")
    ann, bea, cy, dee, eve = (
        players.add_player(club, name, COMMAND).pk for name in ("Ann", "Bea", "Cy", "<Dee>", "Eve")
    )
    entries.add_entries(event, [entries.Team([ann, bea], "Aces"), entries.Team([cy, dee])], COMMAND)
    table = make_table(event)
    set_substitute(table, bea, eve, COMMAND)
    hand_in(table, totals=[24, 3])
    for page in ("", f"scorecards/{table.pk}/", "prizes/"):
        listed = names_on(client.get(f"/c/club/night/{page}").text)
        assert listed.keys() == {"Aces", "Cy & <Dee>"}
    onward = names_on(client.get(listed["Aces"]).text)
    assert all(onward[name] == record_of(name) for name in ("Ann", "Bea", "Eve"))
    assert "<Dee>" not in client.get(listed["Cy & <Dee>"]).text


@pytest.mark.parametrize(
    ("format", "page"),
    [
        ("round_robin", "cross-table/"),
        ("knockout", "bracket/"),
        ("lives", "lives/"),
        ("keizer", ""),
    ],
)
def test_every_entry_is_a_link_whatever_the_format(club, client, format, page):
    event = make_event(club, format=format, names=4)
    hand_in(draw(event)[0], totals=[5, 2])
    assert names_on(client.get(f"/c/club/night/{page}").text) == {
        f"P{number}": f"/c/club/night/entries/{entry}/"
        for number, entry in enumerate(entry_ids(event), 1)
    }


def test_a_fixture_leads_to_its_teams_and_to_the_players_on_its_boards(club, client):
    event = make_team_event(club, ["Ant", "Bee"], fixture={"boards": [1]})
    (fixture,) = draw_fixtures(event)
    play_fixture(fixture, (5, 2))
    listed = names_on(client.get(f"/c/club/night/scorecards/{fixture.pk}/").text)
    assert (listed["Ant 1"], listed["Bee 1"]) == (record_of("Ant 1"), record_of("Bee 1"))
    assert names_on(client.get(listed["Ant"], follow=True).text)["Ant 4"] == record_of("Ant 4")


def test_no_link_fails_or_names_someone_hidden_forgotten_or_private(club, client):
    evening(club, "open", [[4, 3, 2, 1]], names=["Ann", "Hidden", "Forgotten", "Dee"])
    evening(club, "closed", [[2, 1]], names=["Ann", "Secret"], public=False)
    make_event(club, names=["Newcomer", "Stranger"], slug="next")
    Player.objects.filter(name="Stranger").update(unconfirmed=True)
    players.save_player(Player.objects.get(name="Hidden"), COMMAND, {"hidden": True})
    forget_player(Player.objects.get(name="Forgotten"), COMMAND)
    pages = crawl(client, "/c/club/")
    assert {record_of(name) for name in ("Ann", "Hidden", "Newcomer", "Stranger")} <= pages.keys()
    assert not re.search("Hidden|Forgotten|Secret|/closed/", "".join(pages.values()))


def test_a_preview_links_only_those_who_have_a_public_record(club, client, owner):
    evening(club, "open", [[2, 1]], names=["Ann", "Bea"])
    closed = evening(club, "closed", [[2, 1]], names=["Ann", "Secret"], public=False)
    league = make_team_event(club, 2, fixture={"boards": [1]}, slug="league", public=False)
    play_fixture(draw_fixtures(league)[0], (5, 2))
    client.force_login(owner)
    pages = crawl(client, "/c/club/closed/") | crawl(client, "/c/club/league/")
    own, secret = (pages[f"/c/club/closed/entries/{entry}/"] for entry in entry_ids(closed))
    assert names_on(own)["Ann"] == record_of("Ann")
    assert "Secret" in secret and "Secret" not in names_on(secret)
    assert "league A 1" in pages["/c/club/league/averages/"]


def test_a_player_in_a_private_league_meets_no_dead_link(club):
    league = make_team_event(club, ["Ant", "Bee"], fixture={"boards": [1]}, public=False)
    play_fixture(draw_fixtures(league)[0], (5, 2))
    pages = crawl(phone_of("Ant 1"), "/c/club/night/")
    assert "Bee" in pages["/c/club/night/grid/"]


@pytest.mark.slow
def test_every_link_of_the_demo_club_opens(transactional_db, client):
    club = load_demo()
    hidden, forgotten = club.players.filter(entries__event__slug="schnapsen-open")[:2]
    names = [hidden.name, forgotten.name]
    players.save_player(hidden, COMMAND, {"hidden": True})
    forget_player(forgotten, COMMAND)
    events.update_event(club.events.get(slug="snapszer-2"), COMMAND, confirm=True, public=False)
    pages = crawl(client, "/c/demo/", most_alike=4)
    reached = {resolve(urlsplit(address).path).url_name for address in pages}
    assert reached >= {"entry", "player", "team", "season", "records", "grid", "keizer_entry"}
    for address, page in pages.items():
        assert not any(name in page for name in names), address
        assert not re.search(r">[−-]?\d+[.,](3333|6667)<", page), address
