"""Walks the routes that a visitor can open, so a new one is tested without being listed."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from leagues.core.actors import COMMAND
from leagues.models import League, Role
from leagues.personal.services import links
from leagues.teams.services import divisions
from tests.leagues.access.routes import all_routes
from tests.leagues.access.world import build_world
from tests.leagues.web.weighing import MOST_BYTES, weigh

PAGES = [each for each in all_routes() if not each.pattern.startswith(("api/", "admin/"))]


@pytest.fixture
def world(club):
    built = build_world(club)
    divisions.publish_season(League.objects.get().seasons.get(), COMMAND)
    return built


def open_pages(client, world):
    for route in PAGES:
        for address in route.addresses(world.aimed_at("public")):
            if (response := client.get(address)).status_code == 200:
                yield route, address, response


def test_no_public_page_needs_over_100_kb_or_anything_from_another_host(client, world):
    known, weights = {}, {}
    for _, address, response in open_pages(client, world):
        if response["Content-Type"].startswith("text/html"):
            assert response["Content-Security-Policy"].startswith("default-src 'self';"), address
            assert "//" not in response["Content-Security-Policy"], address
            weights[address] = sum(weigh(client, address, known).values())
    assert len(weights) > 20
    assert any(address.endswith(".css") for address in known)
    assert {address: size for address, size in weights.items() if size > MOST_BYTES} == {}


def test_a_clubs_pages_are_cached_and_hold_nothing_that_depends_on_who_asked(client, world):
    player, scorer = Client(), Client()
    (secret,) = links.issue(world.values["public"]["at_another_table"], COMMAND)
    player.get(f"/p/{secret}/", follow=True)
    scorer.force_login(world.staff[Role.SCORER])
    cached = set()
    for route, address, response in open_pages(client, world):
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        if len(queries) == 1 and "ETag" in response and response["Content-Type"].endswith("utf-8"):
            cached.add(route.name.removeprefix("public:"))
            if "html" in response["Content-Type"]:
                assert player.get(address).text == scorer.get(address).text == response.text
    assert cached >= {"club", "seasons", "season", "ratings", "players", "player", "records"}
    assert cached >= {"event", "latest_league", "team", "calendar"}
