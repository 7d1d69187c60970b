import pytest

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Player, Season
from leagues.players.services import players
from leagues.seasons.services.seasons import save_season
from tests.factories import add_deal, hand_in, make_event, make_table

SEASON = "/c/club/~seasons/all-time/table.csv"
FILES = [
    SEASON,
    "/c/club/~ratings/points/table.csv",
    "/api/v1/clubs/club/seasons/all-time/downloads/standings.csv",
    "/api/v1/clubs/club/ratings/points/downloads/ratings.csv",
]


@pytest.fixture
def event(club):
    event = make_event(club, names=["Ada", "Bo"])
    hand_in(make_table(event), totals=[5, 3])
    events.finish_event(event, COMMAND)
    return event


def read(client):
    return [client.get(path).text for path in FILES]


def test_a_download_is_made_once_and_outlasts_a_saved_deal(
    client, club, event, django_assert_max_num_queries
):
    table = make_table(make_event(club, names=2, slug="tonight", options={"deals": 2}))
    first = read(client)
    add_deal(table, {"scores": [1, 2]})
    with django_assert_max_num_queries(4 * len(FILES)):
        assert read(client) == first
    assert "attachment" in client.get(SEASON)["Content-Disposition"]


def test_what_is_hidden_leaves_the_downloads_before_any_task_has_run(client, event, settings):
    assert all("Ada" in file for file in read(client))
    settings.TASK_RUNNER = "embedded"
    players.save_player(Player.objects.get(name="Ada"), COMMAND, {"hidden": True})
    assert all("Ada" not in file and "Bo" in file for file in read(client))
    events.update_event(event, COMMAND, public=False)
    assert all("Bo" not in file for file in read(client))
    save_season(Season.objects.get(), COMMAND, None, {"public": False})
    assert client.get(SEASON).status_code == 404


def test_a_new_result_reaches_the_downloads(client, club, event):
    read(client)
    later = make_event(club, names=["Ada", "Cy"], slug="later")
    hand_in(make_table(later), totals=[1, 2])
    events.finish_event(later, COMMAND)
    assert all("Cy" in file for file in read(client))


def test_the_staffs_download_is_not_kept_for_visitors(client, event, director):
    client.force_login(director)
    address = "/admin/clubs/club/seasons/all-time/table.csv"
    assert "Ada" in client.get(address).text
    client.logout()
    assert client.get(address).status_code == 302
