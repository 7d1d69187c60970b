"""Pages of a whole club are kept until anything in it changes."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction
from django.http import HttpResponse

from leagues.clubs import services as clubs
from leagues.core.actors import COMMAND, VISITOR
from leagues.core.revisions import revise
from leagues.events.services import events
from leagues.models import GameHistory, League, Player, Revision, Season, Venue
from leagues.players.services import forgetting, merging, players
from leagues.ratings.services.ratings import publish_ratings
from leagues.seasons.services import seasons
from leagues.seasons.services.season_tables import publish_season
from leagues.sign_up.services.sign_ups import sign_up_stranger
from leagues.standings.services.standings import publish_event
from leagues.teams.services import divisions, teams
from leagues.web.stamps import cache_until_club_changes, stamp_of
from tests.factories import add_deal, hand_in, make_club, make_event, make_table

WITH_NAMES = ["", "~seasons/all-time/", "~ratings/", "~players/", "~records/"]


def stamp(club):
    return stamp_of(cache_until_club_changes(HttpResponse(), club))


@pytest.fixture
def event(club):
    event = make_event(club, names=["Adalbert", "Bo"])
    hand_in(make_table(event), totals=[9, 2])
    return events.finish_event(event, COMMAND)


@pytest.fixture
def nobody_publishes(settings):
    settings.TASK_RUNNER = "embedded"


def pages_naming(client, name):
    return [page for page in WITH_NAMES if name in client.get(f"/c/club/{page}").text]


@pytest.mark.parametrize("change", ["hiding the name", "making the event private"])
def test_a_name_leaves_every_page_before_anything_is_published(client, event, settings, change):
    assert len(pages_naming(client, "Adalbert")) >= 4
    settings.TASK_RUNNER = "embedded"
    if change == "hiding the name":
        players.save_player(Player.objects.get(name="Adalbert"), COMMAND, {"hidden": True})
    else:
        events.update_event(event, COMMAND, public=False)
    assert pages_naming(client, "Adalbert") == []


def test_every_kind_of_change_gives_the_club_a_stamp_it_never_had(club, event, nobody_publishes):
    night = make_event(club, names=2, slug="next", sign_up="open", options={"deals": 5})
    empty, card = make_event(club, slug="empty"), make_table(night)
    cy, di, ed = (players.add_player(club, name, COMMAND) for name in ("Cy", "Di", "Ed"))
    season, league = Season(club=club, slug="s", name="S"), League(club=club, name="L", slug="l")
    team = teams.add_team(club, "Team", COMMAND)
    changes = [
        lambda: add_deal(card, {"scores": [1, 2]}),
        lambda: add_deal(card, {"scores": [1, 2]}),
        lambda: publish_event(night.pk),
        lambda: sign_up_stranger(night, "Stranger", VISITOR),
        lambda: publish_event(night.pk),
        lambda: publish_event(empty.pk),
        lambda: events.delete_event(empty, COMMAND),
        lambda: make_event(club, slug="new"),
        lambda: players.save_player(cy, COMMAND, {"name": "Cyril"}),
        lambda: merging.merge_players(cy, di, COMMAND),
        lambda: publish_ratings(GameHistory.objects.get().pk),
        lambda: forgetting.forget_player(ed, COMMAND),
        lambda: seasons.save_season(season, COMMAND),
        lambda: publish_season(season.pk),
        lambda: seasons.delete_season(season, COMMAND),
        lambda: teams.update_team(team, COMMAND, name="Other"),
        lambda: teams.save_venue(Venue(club=club, name="Inn"), COMMAND),
        lambda: divisions.save_league(league, COMMAND),
        lambda: divisions.add_season(league, "2027", COMMAND),
        lambda: divisions.delete_league(league, COMMAND),
    ]
    seen = [stamp(club).seen]
    for number, change in enumerate(changes):
        change()
        assert stamp(club).seen not in seen, number
        seen.append(stamp(club).seen)
    assert Revision.objects.count() == 1


def test_a_club_without_events_shows_its_new_name_and_look_and_its_end(client, club):
    for changes in ({"name": "Renamed"}, {"colour": "#123456"}):
        before = client.get("/c/club/").text
        clubs.save_look(club, COMMAND, changes)
        assert client.get("/c/club/").text != before
    Revision.objects.all().delete()  # As in a club that has not changed since its upgrade.
    assert client.get("/c/club/").status_code == 200
    clubs.delete_club(club)
    assert client.get("/c/club/").status_code == 404


def test_a_save_writes_no_revision_and_other_clubs_leave_the_stamp_alone(club, nobody_publishes):
    card = make_table(make_event(club, names=2))
    revisions = list(Revision.objects.all())
    hand_in(card, totals=[9, 2])
    assert list(Revision.objects.all()) == revisions
    before = stamp(club)
    publish_event(make_event(make_club("other"), names=2).pk)
    assert before.holds()


def test_staff_preview_a_private_division_that_visitors_never_get(client, club, scorer):
    season = divisions.add_season(
        divisions.save_league(League(club=club, name="Town", slug="town"), COMMAND), "1", COMMAND
    )
    for level, name in enumerate(("Open", "Secret"), 1):
        settings = {"name": name, "fixture": {"boards": [1]}, "public": name == "Open"}
        divisions.place_division(season, make_event(club, slug=name, **settings), level, COMMAND)
    for is_staff in (True, False, True, False):
        client.force_login(scorer) if is_staff else client.logout()
        assert ("Secret" in client.get("/c/club/~leagues/town/").text) == is_staff


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
def test_two_changes_at_once_wait_for_nothing_and_both_show(club):
    begun, may_commit = threading.Event(), threading.Event()

    def slow_change():
        with transaction.atomic():
            revise(club.pk)
            begun.set()
            assert may_commit.wait(20)
        connections.close_all()

    with ThreadPoolExecutor() as elsewhere:
        first, slow = stamp(club), elsewhere.submit(slow_change)
        assert begun.wait(20) and first.holds()
        revise(club.pk)
        second = stamp(club)
        may_commit.set()
        slow.result()
    assert len({first.seen, second.seen, stamp(club).seen}) == 3
