"""A handler's declaration is all that guards it and checks its input."""

import pytest
from rest_framework.test import APIRequestFactory, force_authenticate

from leagues.api.base import ApiView, operation
from leagues.api.fields import Id
from leagues.api.shapes import Input
from leagues.models import Role, User
from tests.factories import make_event
from tests.leagues.access.routes import all_routes
from tests.leagues.api.caller import Caller


class Note(Input):
    number = Id()


class CarelessView(ApiView):
    @operation("Look nothing up and read nothing", body=Note, role=Role.DIRECTOR)
    def post(self):
        pass


def status_of(user, body, **address):
    request = APIRequestFactory().post("/", body, format="json")
    force_authenticate(request, user)
    return CarelessView.as_view()(request, **address).status_code


def test_a_handler_that_checks_nothing_is_still_guarded(club, scorer, director):
    good, bad = {"number": 1}, {"number": "1"}
    asked = [(None, bad), (scorer, bad), (director, bad), (director, good)]
    assert [status_of(*each, club="club") for each in asked] == [401, 403, 400, 204]
    make_event(club, public=False)
    statuses = [status_of(*each, club="club", event="night") for each in asked]
    assert statuses == [404, 403, 400, 204]


def test_a_role_outside_any_club_is_for_superusers(owner):
    callers = [None, owner, User.objects.create_superuser("root")]
    assert [status_of(user, {"number": 1}) for user in callers] == [401, 403, 204]


def test_every_handler_is_declared():
    views = [getattr(route.view, "view_class", None) for route in all_routes() if route.is_api]
    undeclared = {
        view.__name__
        for view in filter(None, views)
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(view, method) and not hasattr(getattr(view, method), "least_role")
    }
    assert undeclared == {"DocsView", "SchemaView"}


def test_a_missing_row_is_reported_before_bad_input(api, scorer):
    event, _ = api.new_event()
    for path in ("clubs/club/decks/9/", "clubs/club/seasons/none/", event + "entries/9/"):
        assert api.patch(path, {"colour": 1}, status=404)["code"] == "not_found"
        assert Caller(scorer).patch(path, {"colour": 1}, status=403)["code"] == "forbidden"


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("", {"slug": "two words"}, "invalid"),
        ("", {"slug": "x" * 61}, "max_length"),
        ("", {"time_zone": "Moon/Base"}, "invalid"),
        ("", {"language": "xx"}, "not_a_choice"),
        ("", {"description": 3}, "invalid"),
        ("", {"id": 3}, "unknown_field"),
        ("events/night/", {"public": "true"}, "invalid"),
        ("events/night/", {"date": "1066-10-14"}, "year"),
        ("events/night/", {"round_minutes": "3"}, "invalid"),
        ("events/night/", {"venue": None}, "null"),
    ],
)
def test_fields_taken_from_a_model_are_as_strict_as_declared_ones(api, path, body, code):
    api.new_event()
    error = api.patch("clubs/club/" + path, body, status=400)
    assert (error["code"], [error["field"]]) == (code, list(body))


def test_a_patch_fills_in_no_defaults(api):
    given = {"back": "oak", "pattern": "tell", "size": 32, "name": "Box", "active": False}
    deck = api.post("clubs/club/decks/", given)
    assert deck == given | {"id": deck["id"]}
    path = f"clubs/club/decks/{deck['id']}/"
    assert api.patch(path, {"name": "Tin"}) == api.get(path) == deck | {"name": "Tin"}
