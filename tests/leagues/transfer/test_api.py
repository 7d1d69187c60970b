import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.models import Club, User
from tests import factories
from tests.leagues.api.caller import Caller
from tests.leagues.transfer.importing import EVENINGS, cards, scores, take_in


def send(caller, content, path="clubs/club/imports/", **options):
    parts = {"file": SimpleUploadedFile("old.csv", content), "options": json.dumps(options)}
    return caller.client.post(f"/api/v1/{path}", parts)


def test_a_sheet_is_tried_imported_listed_and_undone(club, director):
    caller, sheet = Caller(director), EVENINGS.encode()
    tried = send(caller, sheet, event="old", dry_run=True).json()
    assert (tried["id"], tried["matches"], club.events.count()) == (None, 3, 0)
    done = send(caller, sheet, event="old", names={"Ben": "Bo"}, skip_rows=[2]).json()
    assert scores(club) == {"Anna": (2, 3), "Bo": (2, 3)}
    assert caller.get("clubs/club/imports/")["results"][0]["matches"] == 2
    factories.hand_in(cards(club)[0], totals=[4, 1])
    caller.delete(f"clubs/club/imports/{done['id']}/", status=409)
    caller.delete(f"clubs/club/imports/{done['id']}/?confirm=true")
    assert not club.events.exists()


def test_a_token_may_send_a_sheet_larger_than_an_ordinary_body(club, director):
    sheet = b"Name,Notes\n" + b"Anna,%s\n" % (b"x" * 100_000) * 15
    assert send(Caller(director), sheet, kind="players").json()["new_players"] == 1


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({}, "event"),
        ({"event": "old", "colour": 1}, "colour"),
        ({"event": "old", "encoding": "rot13"}, "encoding"),
        ({"event": "old", "columns": {"Wine": "ignore"}}, "columns"),
    ],
)
def test_bad_options_are_refused_by_name(club, director, options, field):
    answer = send(Caller(director), EVENINGS.encode(), **options)
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, field)


def test_a_body_without_a_file_is_refused(club, director):
    assert Caller(director).post("clubs/club/imports/", {}, status=400)["code"] == "no_file"


def test_tables_download_for_staff_only(club, director):
    take_in(club, EVENINGS)
    for table in (
        "downloads/players",
        "downloads/results",
        "events/old/downloads/results",
        "events/old/downloads/standings",
    ):
        address = f"/api/v1/clubs/club/{table}.csv"
        assert "Anna" in Caller(director).client.get(address).text
        assert Caller().client.get(address).status_code in (401, 404)


def test_a_club_moves_through_the_api(club, owner):
    take_in(club, EVENINGS)
    content = Caller(owner).client.get("/api/v1/clubs/club/file/").content
    assert send(Caller(owner), content, "club-files/", slug="moved").status_code == 403
    root = Caller(User.objects.create_superuser("root"))
    assert send(root, content, "club-files/").status_code == 409
    assert send(root, content, "club-files/", slug="moved").status_code == 201
    assert scores(Club.objects.get(slug="moved")) == scores(club)
