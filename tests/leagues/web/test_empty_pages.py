"""An empty page says truthfully why."""

import re
from datetime import date

import pytest

from leagues.core.actors import COMMAND
from leagues.models import Player, Season
from leagues.players.services import players
from leagues.seasons.services.seasons import save_season
from tests.factories import hand_in, make_event
from tests.leagues.ratings.past import evening
from tests.teams import draw_fixtures, make_team_event


@pytest.fixture
def why(client):
    def said_at(path):
        return " ".join(
            re.findall(r'<p class="empty">(.*?)</p>', client.get(f"/c/club/{path}").text)
        )

    return said_at


def make_season(club, **fields):
    return save_season(Season(club=club, name="Winter", slug="winter", **fields), COMMAND)


def test_a_season_through_its_reasons(club, why):
    make_season(club)
    assert "No event belongs to this season" in why("~seasons/winter/")
    make_event(club, names=2, slug="planned", public=False)
    assert "All of this season’s events are private" in why("~seasons/winter/")
    evening(club, "open", [[2, 1]], finish=False)
    assert "when the season’s first event is finished" in why("~seasons/winter/")
    evening(club, "closed", [[2, 1]], public=False)
    assert "only private events count" in why("~seasons/winter/")
    evening(club, "over", [[2, 1]])
    assert not why("~seasons/winter/")
    assert "Nobody in this category" in why("~seasons/winter/?category=Juniors")


def test_a_season_does_not_blame_private_events_of_other_years(club, why):
    evening(club, "closed", [[2, 1]], public=False)
    make_season(club, ends=date(2001, 1, 1))
    assert "No event belongs to this season" in why("~seasons/winter/")


def test_a_season_of_team_events_has_no_points_to_wait_for(club, why):
    make_season(club)
    make_team_event(club, 2)
    assert "only team events" in why("~seasons/winter/")


def test_private_seasons_are_not_called_missing(club, why):
    assert "no season tables yet" in why("~seasons/")
    make_season(club, public=False)
    assert "private" in why("~seasons/")


@pytest.mark.parametrize("page", ["~ratings/", "~ratings/points/", "~records/"])
def test_ratings_and_records_with_only_private_results(club, why, page):
    assert "has been finished yet" in why(page)
    evening(club, "closed", [[2, 1]], public=False)
    assert "all from private events" in why(page)
    assert "No match of this game" in why("~ratings/schnapsen/")


def test_a_player_without_a_public_result_shows_what_they_are_entered_in(club, client, why):
    evening(club, "closed", [[2, 1]], public=False, name="Secret night")
    make_event(club, names=["Ann"], name="Spring cup")
    page = f"~players/{Player.objects.get(name='Ann').pk}/"
    assert "no finished match in a public event" in why(page)
    text = client.get(f"/c/club/{page}").text
    assert "Spring cup" in text and "Secret night" not in text


def test_a_list_of_players_who_are_all_hidden(club, why):
    assert "once they have entered a public event" in why("~players/")
    make_event(club, names=["Ann"])
    players.save_player(Player.objects.get(), COMMAND, {"hidden": True})
    assert "name hidden" in why("~players/")


def test_a_league_without_a_schedule_or_boards(club, why):
    event = make_team_event(club, 2)
    team = f"~teams/{event.entries.first().team_id}/"
    for page in ("night/fixtures/", "night/grid/", team):
        assert "as soon as they are drawn" in why(page)
    assert "No fixture has a result yet" in why("night/averages/")
    hand_in(draw_fixtures(event)[0], totals=[2, 1])
    assert "entered board by board" in why("night/averages/")


def test_a_page_that_the_format_never_fills_promises_nothing(club, why):
    make_event(club, format="swiss", names=4)
    assert "has no bracket" in why("night/bracket/")
    assert "not played for lives" in why("night/lives/")
    assert "settled when the event is over" in why("night/prizes/")
    make_team_event(club, 2, format="knockout", slug="cup")
    assert "no cross table" in why("cup/cross-table/")
    assert "there is no grid" in why("cup/grid/")
