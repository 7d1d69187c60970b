from html import unescape

import pytest
from django.utils import translation

from leagues.core.names import alphabetical, common_alphabet
from tests import factories, teams
from tests.finding import ALPHABETS

NAMES = ["Tisch 10", "Csaba", "Ödön", "Tisch 2", "Czinege", "Ottó"]
ORDERS = {
    "de": ["Csaba", "Czinege", "Ödön", "Ottó", "Tisch 2", "Tisch 10"],
    "hu": ["Czinege", "Csaba", "Ottó", "Ödön", "Tisch 2", "Tisch 10"],
}


def order_on(client, path, language):
    page = unescape(client.get(path, headers={"Accept-Language": language}).text)
    body = page.partition("<main")[2] or page
    return sorted(NAMES, key=body.index)


@pytest.mark.parametrize("language", ALPHABETS)
def test_the_alphabet_of_each_language(language):
    names = ALPHABETS[language].split(", ")
    with translation.override(language):
        assert alphabetical(reversed(names)) == names


def test_the_common_alphabet_ignores_the_reader():
    with translation.override("hu"):
        with common_alphabet():
            assert alphabetical(NAMES) == ORDERS["de"]
        assert alphabetical(NAMES) == ORDERS["hu"]


@pytest.mark.parametrize("language", ORDERS)
def test_lists_of_players_follow_the_reader(client, club, owner, language):
    event = factories.make_event(club, "schnapsen", "swiss", NAMES)
    factories.draw(event)
    empty = factories.make_event(club, slug="empty")
    other = club.players.create(name="Somebody")
    client.force_login(owner)
    for path in (
        "/c/club/~players/",
        "/c/club/night/seats/",
        "/c/club/night/projector/?show=seating",
        "/admin/clubs/club/players/",
        f"/admin/clubs/club/players/{other.pk}/merge/",
        f"/admin/events/{event.pk}/entries/",
        f"/admin/events/{empty.pk}/entries/",
        f"/admin/events/{event.pk}/print/names/",
    ):
        assert (path, order_on(client, path, language)) == (path, ORDERS[language])


@pytest.mark.parametrize("language", ORDERS)
def test_teams_follow_the_reader(client, club, owner, language):
    for name in NAMES:
        teams.make_team(club, name, size=0, venue="")
    client.force_login(owner)
    assert order_on(client, "/admin/clubs/club/leagues/", language) == ORDERS[language]


def test_the_api_lists_in_one_order_for_every_language(client, club):
    event = factories.make_event(club, names=NAMES)
    factories.hand_in(factories.make_table(event), totals=[1] * len(NAMES))
    for path in ("players/public/", "ratings/points/", "events/night/standings/"):
        german, hungarian = (
            order_on(client, f"/api/v1/clubs/club/{path}", each) for each in ORDERS
        )
        assert (path, german) == (path, hungarian)
