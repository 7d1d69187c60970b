import pytest

from leagues.accounts.services import tokens
from tests import factories

STANDINGS = "/api/v1/clubs/club/events/night/standings/"
ELSEWHERE = {"Origin": "https://club.example"}


def cors(response):
    return {n.lower(): v for n, v in response.items() if n.lower().startswith("access-control-")}


@pytest.fixture
def event(club):
    return factories.make_event(club, names=2)


def test_a_cached_answer_and_a_304_are_open_whoever_asked_first(
    client, event, django_assert_max_num_queries
):
    first = client.get(STANDINGS)
    with django_assert_max_num_queries(2):
        hit = client.get(STANDINGS, headers=ELSEWHERE)
        same = client.get(STANDINGS, headers=ELSEWHERE | {"If-None-Match": first["ETag"]})
    assert (hit.status_code, same.status_code) == (200, 304)
    for response in (first, hit, same):
        assert cors(response) == {
            "access-control-allow-origin": "*",
            "access-control-expose-headers": "ETag, Content-Disposition",
        }


@pytest.mark.parametrize(
    ("address", "status"), [("games/", 200), ("clubs/club/events/", 200), ("clubs/none/", 404)]
)
def test_other_reads_and_their_errors_are_open(client, event, address, status):
    response = client.get(f"/api/v1/{address}", headers=ELSEWHERE)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")


def test_a_preflight_lets_a_script_poll_but_not_write_or_send_a_token(client, event):
    def preflight(method):
        asking = ELSEWHERE | {"Access-Control-Request-Method": method}
        return cors(client.options(STANDINGS, headers=asking))

    allowed = preflight("GET")
    assert allowed["access-control-allow-methods"] == "GET, HEAD"
    assert "If-None-Match" in allowed["access-control-allow-headers"]
    assert "Authorization" not in allowed["access-control-allow-headers"]
    assert "access-control-allow-credentials" not in allowed
    assert [preflight(method) for method in ("POST", "PUT", "PATCH", "DELETE")] == [{}] * 4


def test_writes_tokens_secrets_and_pages_are_not_open(client, event):
    owner = factories.make_staff(event.club)
    token = ELSEWHERE | {"Authorization": f"Token {tokens.issue(owner)}"}
    client.force_login(owner)
    answers = [
        client.get(STANDINGS, headers=token),
        client.post("/api/v1/score/", "{}", "application/json", headers=ELSEWHERE),
        client.get("/api/v1/clubs/club/players/", headers=ELSEWHERE),
        client.get("/api/v1/sign-ups/unknown/", headers=ELSEWHERE),
        client.get("/admin/clubs/club/", headers=ELSEWHERE),
        client.get("/c/club/night/", headers=ELSEWHERE),
    ]
    assert [each.status_code for each in answers] == [200, 400, 401, 404, 200, 200]
    assert [cors(each) for each in answers] == [{}] * 6
