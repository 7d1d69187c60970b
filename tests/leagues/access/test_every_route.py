"""Walks all routes, so a new one is tested without being listed."""

import re

import pytest
from django.test import Client

from leagues.accounts.services import tokens
from leagues.core.access import ROLES_FROM
from leagues.core.actors import COMMAND
from leagues.models import Club, Role
from leagues.personal.services import links
from leagues.players.services.players import add_player
from tests.leagues.access.routes import all_routes
from tests.leagues.access.world import MARK, build_world, stored_rows

WRITES = ("post", "put", "patch", "delete")
# What a careless view might act on.
FORM = {"confirm": "1", "post": "yes", "version": "2", "name": "Changed", "number": "2"}
OWN_AFFAIRS = ("admin:logout", "admin:login", "personal:leave")
OPEN_TO_ALL = [("post", "api/v1/clubs/<slug:club>/events/<slug:event>/sign-ups/")]
ROUTES = [route for route in all_routes() if route.name not in OWN_AFFAIRS]


@pytest.fixture
def world(club):
    return build_world(club)


class Walker:
    def __init__(self, user=None, player=None):
        self.client = Client(raise_request_exception=True)
        self.token = {"Authorization": f"Token {tokens.issue(user)}"} if user else {}
        if user:
            self.client.force_login(user)
        if player:
            (secret,) = links.issue([player], COMMAND)
            self.token = {"Authorization": f"Token {secret}"}
            assert self.client.get(f"/p/{secret}/", follow=True).status_code == 200

    def ask(self, method, route, address):
        send = getattr(self.client, method)
        if method == "get":
            return send(address, headers=self.token if route.is_api else {})
        if route.is_api:
            return send(address, "{}", "application/json", headers=self.token)
        return send(address, FORM)

    def walk(self, values, methods):
        for route in ROUTES:
            for address in route.addresses(values):
                for method in methods:
                    if method in ("get", "post") or route.is_api:
                        yield route, method, address, self.ask(method, route, address)


def text_of(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return (body.decode(errors="replace") + str(response.headers)).lower()


def text_for_a_member(route, response):
    """To start a quick game they pick from the club's names and rules, but see no hidden name."""
    text = text_of(response)
    is_picking = route.name == "personal:quick_game"
    return re.sub(f"{MARK} (insider|rules)", "", text) if is_picking else text


def is_turned_away(response):
    to_log_in = response.status_code == 302 and "/login/" in response["Location"]
    return to_log_in or response.status_code in (401, 403, 404, 405)


@pytest.mark.parametrize("privacy", ["private", "public"])
@pytest.mark.parametrize("who", ["visitor", "rival", "rival through their own club"])
def test_outsiders_read_nothing_private_and_change_nothing(world, who, privacy):
    walker = Walker(None if who == "visitor" else world.rival)
    through_own_club = "own club" in who
    values = world.aimed_at(privacy, "rival" if through_own_club else "club")
    before = stored_rows()
    faults = []
    for route, method, address, response in walker.walk(values, ("get", *WRITES)):
        text = text_of(response)
        if MARK in text or ("backroom" in text and "backroom" not in address):
            faults.append(("leak", method, address))
        aims_at_event = {"event", "scorecard"} & set(route.parameters)
        is_closed = aims_at_event and (privacy == "private" or address.startswith("/admin/"))
        if is_closed and not is_turned_away(response):
            faults.append((response.status_code, method, address))
    assert not faults
    after = stored_rows()
    if through_own_club:  # They may well change their own club.
        for table, rows in before.items():
            ours = [row for row in rows if row.get("slug") != "rival"]
            assert [row for row in ours if row not in after[table]] == [], table
    else:
        assert after == before


@pytest.mark.parametrize(("of", "privacy"), [("club", "private"), ("rival", "public")])
def test_a_player_outside_an_event_reads_nothing_private_and_changes_nothing(world, of, privacy):
    walker = Walker(player=add_player(Club.objects.get(slug=of), "Zoe", COMMAND))
    before, faults = stored_rows(), []
    for route, method, address, response in walker.walk(world.aimed_at(privacy), ("get", *WRITES)):
        text = text_for_a_member(route, response)
        if MARK in text or ("backroom" in text and "backroom" not in address):
            faults.append(("leak", method, address))
        is_closed = {"event", "scorecard"} & set(route.parameters) and privacy == "private"
        is_closed = is_closed or (route.least_role(method) and not route.is_for_players(method))
        is_closed = is_closed or (of == "rival" and route.is_for_players(method))
        if is_closed and not is_turned_away(response):
            faults.append((response.status_code, method, address))
    assert not faults
    assert stored_rows() == before


def test_a_player_reads_their_private_event_and_changes_no_match_but_their_own(world):
    walker = Walker(player=world.values["private"]["at_another_table"][0])
    before, faults, read = stored_rows(), [], 0
    for route, method, address, response in walker.walk(
        world.aimed_at("private"), ("get", *WRITES)
    ):
        text = text_for_a_member(route, response)
        read += f"{MARK} insider" in text
        # Whatever else is marked lies outside the event, or is for staff alone.
        if MARK in re.sub(f"{MARK}[ -_](insider|cup|reason)", "", text):
            faults.append(("leak", method, address))
        writes_a_match = "scorecard" in route.parameters and method != "get"
        if (route.least_role(method) or writes_a_match) and response.status_code in (200, 201, 204):
            faults.append((response.status_code, method, address))
    assert not faults
    assert read > 10
    assert stored_rows() == before


@pytest.mark.parametrize("role", list(Role))
def test_each_role_reads_what_it_may_and_reading_changes_nothing(world, role):
    walker = Walker(world.staff[role])
    before = stored_rows()
    faults, marked = [], 0
    for route, _, address, response in walker.walk(world.aimed_at("private"), ["get"]):
        least = route.least_role("get")
        # Outside any club, only superusers have a role.
        is_allowed = not least or (role in ROLES_FROM[least] and bool(route.parameters))
        if least and is_allowed == (response.status_code == 403):
            faults.append((response.status_code, address))
        marked += MARK in text_of(response)
    assert not faults
    assert marked > 20, "The walk should meet the private data that it looks for elsewhere."
    assert stored_rows() == before


@pytest.mark.parametrize("role", [Role.SCORER, Role.DIRECTOR])
def test_a_role_cannot_write_above_itself(world, role):
    walker = Walker(world.staff[role])
    before = stored_rows()
    statuses = {
        (method, address): walker.ask(method, route, address).status_code
        for route in ROUTES
        for method in (WRITES if route.is_api else ["post"])
        if (least := route.least_role(method)) and role not in ROLES_FROM[least]
        for address in route.addresses(world.aimed_at("private"))
    }
    assert len(statuses) > 3
    assert {asked: status for asked, status in statuses.items() if status not in (403, 405)} == {}
    assert stored_rows() == before


def test_every_staff_route_of_a_club_names_the_role_it_needs():
    undeclared = [
        (method, route.pattern)
        for route in ROUTES
        if {"club", "event", "scorecard"} & set(route.parameters)
        for method in (WRITES if route.is_api else ["get"])
        if (
            hasattr(getattr(route.view, "view_class", None), method)
            if route.is_api
            else route.pattern.startswith("admin/")
        )
        and not (route.least_role(method) or route.is_for_players(method))
    ]
    assert undeclared == OPEN_TO_ALL
