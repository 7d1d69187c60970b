"""Columns say what they hold, in the same short figures everywhere."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import draw, hand_in, make_event
from tests.teams import draw_fixtures, make_team_event, play_fixture


def words_at(client, address):
    return " ".join(strip_tags(re.sub("<t[dh]", r" \g<0>", client.get(address).text)).split())


def test_thirds_read_alike_on_page_paper_and_projector_and_stay_whole_in_the_api(
    club, client, api, owner
):
    event = make_event(
        club, format="rotation", names=4, format_options={"rounds": 2, "table_size": 4}
    )
    hand_in(draw(event)[0], totals=[9, 7, 5, 3])
    client.force_login(owner)
    public = [f"/c/club/night/{page}" for page in ("", "cross-table/", "projector/")]
    for address in (*public, reverse("paper:standings", args=[event.pk])):
        text = words_at(client, address)
        assert " ⅔" in text and " ⅓" in text and "0.6" not in text, address
    rows = api.client.get("/api/v1/clubs/club/events/night/standings/").json()["rows"]
    assert rows[1]["metrics"]["points"] == 0.6667


def test_a_rubber_won_two_to_one_is_a_difference_of_plus_one(club, client):
    event = make_event(club, "schnapsen", "round_robin", names=2, options={"wins": 2})
    hand_in(draw(event)[0], games=[2, 1])
    text = words_at(client, "/c/club/night/")
    assert "Games ±&nbsp;Game difference" in text
    assert " +1 " in text and " −1 " in text
    assert "the games won in the match" in words_at(client, "/c/club/night/cross-table/")


@pytest.mark.parametrize(("counts", "meaning"), [("wins", "Boards won"), ("score", "Score for")])
def test_a_league_table_says_what_its_letters_count(club, client, counts, meaning):
    event = make_team_event(club, 2, fixture={"boards": [1], "counts": counts})
    play_fixture(draw_fixtures(event)[0], (5, 2))
    text = words_at(client, "/c/club/night/")
    assert f"F&nbsp;{meaning}" in text and "W&nbsp;Fixtures won" in text


def test_a_cross_table_totals_what_ranks(club, client):
    event = make_event(club, format="round_robin", names=2, ranking=["score"])
    hand_in(draw(event)[0], totals=[57, 12])
    assert "Name 1 2 Score Rank" in (text := words_at(client, "/c/club/night/cross-table/"))
    assert "57:12 57 1" in text
