from datetime import UTC, date, datetime

import pytest

from leagues.core import played
from leagues.core.actors import COMMAND
from leagues.events.services import entries, events
from leagues.models import Season
from leagues.scorecards.services import scorekeeping
from leagues.seasons.services.seasons import save_season
from tests.factories import add_deal, draw, hand_in, make_event, make_table
from tests.leagues.quick_play.helpers import play, start, table, tallies
from tests.leagues.ratings.past import evening, season_rows

PATH = "clubs/club/seasons/all-time/"


def set_all_time(club, **changes):
    return save_season(club.seasons.get(slug="all-time"), COMMAND, changes=changes)


def test_an_event_under_way_counts_on_request_and_is_marked_until_it_ends(club, api, client):
    event = evening(club, "night", [[2, 1]], finish=False)
    assert not table(club).rows
    api.patch(PATH, {"under_way": True})

    def marks():
        page, file = (client.get(f"/c/club/~seasons/all-time/{end}") for end in ("", "table.csv"))
        in_api = api.get(PATH + "standings/")["events"][0]["under_way"]
        return [in_api, "Still under way" in page.text, "(Under way)" in file.text]

    assert [row["total"] for row in table(club).rows] == [100, 50]
    assert marks() == [True] * 3
    api.patch(PATH, {"basis": "games"})
    assert marks() == [True] * 3
    events.finish_event(event, COMMAND)
    assert marks() == [False] * 3


def test_a_bye_alone_does_not_put_an_event_under_way_into_the_table(club):
    season = save_season(Season(club=club, slug="year", name="Year", under_way=True), COMMAND)
    (first,) = draw(make_event(club, "schnapsen", "swiss", 3))
    assert not season_rows(season)
    hand_in(first, winners=[0])
    assert len(season_rows(season)) == 3


@pytest.mark.parametrize("basis", ["rank", "games"])
def test_a_deal_in_a_match_that_goes_on_outdates_no_season(club, basis):
    play(club, {"Ann": 9, "Bea": 1}, deals=None, target=9)
    set_all_time(club, under_way=True, basis=basis)
    running, before = start(club, "Ann", "Bea", deals=None, target=9), club.seasons.get().version
    add_deal(running, {"scores": [1, 2]})
    assert club.seasons.get().version == before
    add_deal(running, {"scores": [0, 7]})
    assert club.seasons.get().version > before


def test_a_table_by_games_replays_no_match_that_is_published(club, monkeypatch):
    play(club, {"Ann": 2, "Bea": 1})
    replayed = []
    monkeypatch.setattr(played, "replay_marked", lambda _, marks: replayed.extend(marks))
    play(club, {"Ann": 2, "Bea": 1})
    assert (tallies(club)["Ann"], replayed) == ((2, 2), [])


def test_a_table_by_games_follows_corrections_and_leaves_guests_and_walkovers_out(club):
    event = evening(club, "night", [[2, 1, 0]], finish=False)
    set_all_time(club, basis="games", under_way=True)
    ann, _, cy = event.entries.all()
    hand_in(make_table(event, [0, 1]), absent=[ann.pk])
    hand_in(event.scorecards.first(), totals=[2, 5, 0])
    entries.update_entry(cy, COMMAND, guest=True)
    assert tallies(club) == {"Bea": (1, 1), "Ann": (1, 0)}


def test_long_free_play_is_cut_to_the_seasons_dates_match_by_match(club):
    event = evening(club, "archive", [[2, 1], [1, 2]], finish=False)
    scorekeeping.set_time_of_play(
        event.scorecards.first(), datetime(2020, 6, 1, tzinfo=UTC), COMMAND
    )
    old = Season(club=club, slug="old", name="Old", basis="games", ends=date(2020, 12, 31))
    save_season(old, COMMAND)
    assert tallies(club, slug="old") == {"Ann": (1, 1), "Bea": (1, 0)}


def test_a_championship_can_leave_quick_play_out(club):
    evening(club, "night", [[2, 1]])
    play(club, {"Bea": 2, "Zoe": 1})
    assert season_rows(table(club).season) == [(1, "Ann", 100), (2, "Bea", 60), (3, "Zoe", 5)]
    assert season_rows(set_all_time(club, quick_play=False)) == [(1, "Ann", 100), (2, "Bea", 50)]


def test_one_game_of_several_has_its_averages_in_page_api_and_file(club, api, client, owner):
    play(club, {"Ann": 40, "Bea": 1})
    play(club, {"Ann": 7, "Bea": 2}, game="schnapsen")
    together = api.get(PATH + "standings/")
    assert (together["games"], together["rows"][0]["average"]) == (["schnapsen", "points"], None)
    assert api.get(PATH + "standings/?game=points")["rows"][0]["average"] == 40
    client.force_login(owner)
    address = "/admin/clubs/club/seasons/all-time/"
    assert "</abbr>&nbsp;40<" in client.get(address + "?game=points").text
    assert "1,Ann,16.6667,1,1,0,1,40" in client.get(address + "table.csv?game=points").text
