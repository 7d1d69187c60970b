import os
from collections import Counter

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.registry import GAMES
from leagues.accounts.services import tokens
from leagues.models import User
from tests.leagues.api.caller import Caller
from tests.teams import draw_fixtures, make_team_event

EXAMPLES = int(os.environ.get("KIBITZ_FUZZ_EXAMPLES", 8))
WITH_OWN_VALUES = ("fixtures", "averages", "schedule", "sign-ups")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.slow
def test_the_schema_is_valid_and_made_without_guessing(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def test_facts_and_options_come_from_each_games_declaration(visitor):
    schemas = visitor.get("schema/")["components"]["schemas"]
    for key, game in GAMES.items():
        assert list(schemas[f"Facts.{key}"]["properties"]) == [fact.name for fact in game.facts]
        assert list(schemas[f"Options.{key}"]["properties"]) == [o.name for o in game.options]
    assert schemas["Facts.snerts"]["properties"]["played"]["items"]["minimum"] == 0


@pytest.fixture
def furnished(club, director):
    """Something real for every path parameter, so that requests get past the look-ups."""
    root = User.objects.create_superuser("root")
    api = Caller(root)
    event, ids = api.new_event(6, format="knockout", public=True, table_scoring="confirm")
    done, card = api.post(event + "rounds/", {"number": 1})["scorecards"]
    api.write("PUT", done, "result", {"totals": [3, 1]})
    api.post("clubs/club/invitations/", {"role": "scorer"})
    penalty = {"entry": ids[0], "points": 1, "reason": "Late"}
    league = make_team_event(club, 2, slug="league")
    (fixture,) = draw_fixtures(league)
    door, _ = api.new_event(slug="door", public=True, sign_up="open", capacity=1)
    signed_up = api.post(door + "sign-ups/", {"name": "A stranger"})
    return tokens.issue(root), {
        "sign-ups": {"event": "door", "secret": signed_up["link"].split("/")[-2]},
        "sign_up": signed_up["id"],
        "prize": api.post(event + "prize-list/", {"place": 1, "share": 50})["id"],
        "fixtures": {"scorecard": fixture.pk},
        "averages": {"event": "league"},
        "schedule": {"event": make_team_event(club, 3, slug="second").slug},
        "team": club.teams.first().pk,
        "club": "club",
        "event": "night",
        "number": 1,
        "kind": "csv",
        "table": "draw",
        "game": "points",
        "scorecard": card["id"],
        "entry": ids[0],
        "player": club.players.first().pk,
        "account": root.pk,
        "member": director.memberships.get().pk,
        "link": club.links.get().pk,
        "season": api.post("clubs/club/seasons/", {"slug": "all", "name": "All"})["slug"],
        "house_rules": api.post("clubs/club/house-rules/", {"name": "A", "game": "points"})["id"],
        "deck": api.post("clubs/club/decks/", {"back": "red"})["id"],
        "penalty": api.post(event + "penalties/", penalty)["id"],
    }


@pytest.fixture
def one_connection():
    """Keeps a test's transaction open across requests, as Django's test client does."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_mismatch(furnished, one_connection, subtests):
    token, real = furnished
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    statuses = Counter()

    def try_out(operation, mode):
        parts = operation.path.split("/")
        known = real | next((real[part] for part in WITH_OWN_VALUES if part in parts), {})
        path = {each.name: known.get(each.name, 1) for each in operation.path_parameters}

        @seed(1)
        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode, path_parameters=path))
        def request(case):
            with transaction.atomic():
                response = case.call(headers={"Authorization": f"Token {token}"})
                transaction.set_rollback(True)
            statuses[response.status_code] += 1
            case.validate_response(response, checks=CHECKS)

        request()

    for found in schema.get_all_operations():
        operation = found.ok()
        with subtests.test(operation.label):
            try_out(operation, GenerationMode.POSITIVE)
            if operation.body or operation.query:
                try_out(operation, GenerationMode.NEGATIVE)
    assert statuses.keys() >= {200, 201, 204, 400, 409}
    assert statuses[404] < statuses.total() / 10
