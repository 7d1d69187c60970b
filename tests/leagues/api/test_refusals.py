import pytest

from leagues.api.limits import WriteLimit
from leagues.models import Player
from tests import factories
from tests.leagues.api.caller import Caller

PLAYERS = "clubs/club/players/"


def test_bad_bodies_are_refused_with_their_cause_and_save_nothing(api):
    for body, code, field in [
        (b'{"name": ', "bad_json", None),
        (b'{"name": "\xff"}', "bad_json", None),
        (b"[" * 100_000, "too_deep", None),
        (b'{"name": ' + b"[" * 20 + b"]" * 20 + b"}", "too_deep", None),
        (b'{"name": "a\\u0000"}', "bad_character", "name"),
        (b'{"name": "\\ud800"}', "bad_character", "name"),
        (b'{"\\ud800": 1}', "bad_character", None),
        (b'{"name": NaN}', "bad_number", "name"),
        (b'{"name": 1e999}', "bad_number", "name"),
        (b'{"name": ' + b"9" * 5000 + b"}", "bad_number", "name"),
        (b'{"name": "A", "name": "B"}', "field_twice", "name"),
        (b"null", "not_an_object", None),
        ([], "not_an_object", None),
        (None, "required", "name"),
        ({"name": 7}, "invalid", "name"),
        ({"name": " "}, "blank", "name"),
        ({"name": "x" * 121}, "max_length", "name"),
        ({"name": "A", "hidden": 1}, "invalid", "hidden"),
        ({"name": "A", "nmae": "B"}, "unknown_field", "nmae"),
    ]:
        error = api.post(PLAYERS, body, status=400)
        assert (error["code"], error["field"]) == (code, field), body
    assert not Player.objects.exists()


def test_only_whole_numbers_are_ids(api):
    event, _ = api.new_event(1)
    for player in (True, "1", 1.0, 2**63, -1, None, [1]):
        error = api.post(event + "entries/", {"players": [player]}, status=400)
        assert error["field"] == "players"


def test_every_kind_of_error_has_the_one_shape(api, visitor, scorer):
    assert visitor.post(PLAYERS, {"name": "A"}, status=401)["code"] == "not_authenticated"
    unknown = {"Authorization": "Token nope"}
    assert visitor.get("clubs/", headers=unknown, status=401)["code"] == "bad_token"
    assert Caller(scorer).post(PLAYERS, {"name": "A"}, status=403)["code"] == "forbidden"
    assert api.post("clubs/", {"slug": "b", "name": "B"}, status=403)["code"] == "forbidden"
    for path in ("nowhere/", "clubs", "clubs/other/", f"scorecards/{10**30}/", PLAYERS + "7/"):
        assert api.get(path, status=404)["code"] == "not_found"
    assert api.put("clubs/", status=405)["code"] == "method_not_allowed"
    assert api.post(PLAYERS, b" " * 2**21, status=413)["code"] == "too_large"
    assert api.get(PLAYERS + "?search=%00", status=400)["field"] == "search"


def test_one_busy_account_does_not_use_up_the_halls_writes(api, director, settings, monkeypatch):
    settings.API_WRITES_PER_MINUTE = 2
    monkeypatch.setattr(WriteLimit, "minute", 0)
    monkeypatch.setattr("leagues.api.limits.time", lambda: 90.0)
    api.post(PLAYERS, {"name": "A"})
    api.post(PLAYERS, {"name": "B"})
    assert api.post(PLAYERS, {"name": "C"}, status=429)["code"] == "throttled"
    assert api.client.post("/api/v1/" + PLAYERS)["Retry-After"] == "30"
    Caller(director).post(PLAYERS, {"name": "D"}, status=201)
    assert api.get(PLAYERS)["count"] == 3


@pytest.mark.parametrize("from_another_club", [False, True])
def test_outsiders_see_a_private_event_only_once_it_is_published(api, from_another_club):
    rival = factories.make_staff(factories.make_club("rival")) if from_another_club else None
    outsider = Caller(rival)
    event, _ = api.new_event(2, format="knockout")
    (card,) = api.post(event + "rounds/", {"number": 1})["scorecards"]
    routes = ("", "entries/", "rounds/1/", "standings/", "stages/1/bracket/", "queue/")
    paths = [*(event + route for route in routes), f"scorecards/{card['id']}/"]
    for public in (False, True, False):
        api.patch(event, {"public": public})
        for path in paths:
            outsider.get(path, status=200 if public else 404)
        outsider.win(card, status=404 if not public else 403 if rival else 401)
        assert outsider.get("clubs/club/events/")["count"] == public


def test_a_hidden_name_and_who_has_paid_are_for_staff_only(api, visitor):
    options = {"max_entries": 2}
    event, _ = api.new_event(format="knockout", format_options=options, public=True)
    player = api.post(PLAYERS, {"name": "Shy Person"})["id"]
    for _ in range(2):
        api.post(event + "entries/", {"players": [player]})
    api.post(event + "rounds/", {"number": 1})
    for hidden in (False, True):
        api.patch(f"{PLAYERS}{player}/", {"hidden": hidden})
        for route in ("entries/", "rounds/1/", "standings/", "stages/1/bracket/"):
            assert "Shy" in str(api.get(event + route))
            assert ("Shy" not in str(visitor.get(event + route))) == hidden
    assert "paid" not in str(visitor.get(event + "entries/"))


def test_lists_are_paged_and_searched_without_accents(api):
    made = [api.post(PLAYERS, {"name": name}) for name in ("Jörg", "JÖRG", "Zoe")]
    assert [len(player["warnings"]) for player in made] == [0, 1, 0]
    first = api.get(PLAYERS + "?page_size=2")
    second = api.get(first["next"].partition("/api/v1/")[2])
    assert (first["count"], second["results"][0]["name"], second["next"]) == (3, "Zoe", None)
    found = api.get(PLAYERS + "?search=jorg")["results"]
    assert [player["shown_as"] for player in found] == [
        "Jörg",
        "JÖRG (2)",
    ]
    assert api.get(PLAYERS + "?page=0", status=400)["field"] == "page"


def test_owners_manage_staff_but_a_club_keeps_an_owner(api, scorer, client):
    owner, other = api.get("clubs/club/staff/")["results"]
    assert api.delete(f"clubs/club/staff/{owner['id']}/", status=409)["code"] == "last_owner"
    api.patch(f"clubs/club/staff/{other['id']}/", {"role": "director"})
    Caller(scorer).post(PLAYERS, {"name": "A"}, status=201)
    Caller(scorer).post("clubs/club/invitations/", {"role": "owner"}, status=403)
    url = api.post("clubs/club/invitations/", {"role": "scorer"})["url"]
    assert client.get(url).status_code == 200
