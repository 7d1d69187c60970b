"""Each download is the page's file, for the same people."""

import pytest
from django.test import Client

from tests.factories import draw, hand_in, make_event
from tests.leagues.api.caller import Caller
from tests.leagues.ratings.past import evening


def from_api(user, path):
    return Caller(user).client.get(f"/api/v1/clubs/club/{path}")


def from_page(user, address):
    client = Client()
    if user:
        client.force_login(user)
    response = client.get(address)
    assert response.status_code == 200
    return response


def test_an_events_files_are_for_its_scorers(club, scorer):
    event = make_event(club, format="swiss", names=["Ann", "Bea"], format_options={"rounds": 1})
    hand_in(draw(event)[0], totals=[2, 1])
    for name in ("entries.csv", "draw.csv", "cross-table.csv", "standings.csv?stage=1"):
        path = f"events/night/downloads/{name}"
        text = from_api(scorer, path).text
        assert "Ann" in text
        assert text == from_page(scorer, f"/admin/events/{event.pk}/{name}").text
        assert from_api(None, path).status_code == 401
    assert from_api(scorer, "events/night/downloads/draw.xlsx").content.startswith(b"PK")
    for name in ("standings.csv?stage=2", "draw.pdf", "menu.csv"):
        assert from_api(scorer, f"events/night/downloads/{name}").status_code == 404


@pytest.fixture
def cy_played_in_private(club):
    evening(club, "open", [[2, 1]])
    evening(club, "secret", [[1, 2, 3]], public=False)


@pytest.mark.usefixtures("cy_played_in_private")
@pytest.mark.parametrize(
    ("under", "name"), [("ratings/points", "ratings"), ("seasons/all-time", "standings")]
)
def test_only_a_directors_file_draws_on_private_events(director, scorer, under, name):
    path = f"{under}/downloads/{name}.csv"
    whole = from_page(director, f"/admin/clubs/club/{under}/table.csv").text
    public = from_page(None, f"/c/club/~{under}/table.csv").text
    assert ("Cy" in whole, "Cy" in public, "Ann" in public) == (True, False, True)
    texts = [from_api(user, path).text for user in (director, scorer, None)]
    assert texts == [whole, public, public]


@pytest.mark.usefixtures("cy_played_in_private")
def test_the_records_are_for_directors(director, scorer):
    text = from_api(director, "downloads/records.csv").text
    assert "Cy" in text
    assert text == from_page(director, "/admin/clubs/club/records.csv").text
    assert from_api(scorer, "downloads/records.csv").status_code == 403
