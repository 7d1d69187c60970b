import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from leagues.accounts.services import tokens
from leagues.web.middleware import content_security_policy

MEGABYTE = 2**20


def test_pages_allow_no_inline_code_and_no_framing_unless_they_opt_out(client, db, rf):
    policy = client.get("/admin/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    embedded = content_security_policy(xframe_options_exempt(lambda request: HttpResponse()))
    assert "frame-ancestors *" in embedded(rf.get("/"))["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.0.7:8000", 200),
        ("[::1]:8000", 200),
        ("laptop", 200),
        ("laptop.local", 200),
        ("rebound.example.org", 400),
    ],
)
def test_without_a_public_address_only_local_names_are_served(client, db, host, status):
    assert client.get("/admin/login/", HTTP_HOST=host).status_code == status


def test_a_large_body_is_refused_in_the_shape_of_the_api(client):
    answer = client.post("/api/v1/score/", b" " * (MEGABYTE + 1), "application/json")
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize("route", ["score", "referee"])
def test_a_long_body_needs_a_token_and_is_not_parsed_without_one(client, scorer, route):
    def code(authorization):
        body, headers = b" " * 900_000 + b"{", {"Authorization": authorization}
        answer = client.post(f"/api/v1/{route}/", body, "application/json", headers=headers)
        return answer.json()["error"]["code"]

    assert code("") == code("Basic YTpi") == "too_large"
    assert code("Token made-up") == "bad_token"
    assert code(f"Token {tokens.issue(scorer)}") == "bad_json"


def test_claiming_a_token_lets_no_long_form_into_a_page(client, db):
    answer = client.post("/admin/login/", {"username": "a" * 900_000}, HTTP_AUTHORIZATION="Token a")
    assert (answer.status_code, "log in or use an API token" in answer.text) == (413, True)


def test_only_staff_may_upload_large_files(client, owner):
    def upload():
        file = SimpleUploadedFile("sheet.csv", b" " * 2 * MEGABYTE)
        return client.post("/admin/account/", {"file": file}).status_code

    assert upload() == 413
    client.force_login(owner)
    assert upload() == 200


def test_health_shows_the_database_the_broker_and_the_lag(client, db):
    assert client.get("/healthz").json() == {
        "status": "ok",
        "database": "ok",
        "broker": "embedded",
        "publishing": {"outdated": 0, "failing": 0, "seconds": 0},
    }
