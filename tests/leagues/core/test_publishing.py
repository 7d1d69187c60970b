from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from leagues import tasks
from leagues.core import publishing
from leagues.core.records import load_event
from leagues.models import Event, Snapshot
from leagues.standings.services import standings
from tests.factories import add_deal, make_event, make_table, standings_rows


def scores(event):
    return [row["metrics"]["score"] for row in standings_rows(event)]


def test_the_runner_catches_up_on_a_burst_with_one_task(club, settings):
    event = make_event(club, names=2)
    settings.TASK_RUNNER = "embedded"
    for _ in range(3):
        add_deal(make_table(event), {"scores": [5, 1]})
    assert scores(event) == [0, 0]
    assert publishing.lag().outdated == 1
    assert tasks.run_outdated("standings") == 1
    assert scores(event) == [15, 3]
    assert tasks.run_outdated("standings") == 0


def test_a_slow_task_never_replaces_newer_standings(club, settings):
    event = make_event(club, names=2)
    settings.TASK_RUNNER = "embedded"
    add_deal(make_table(event), {"scores": [5, 1]})

    def overtake():
        add_deal(make_table(event), {"scores": [5, 1]})
        standings.publish_event(event.pk)
        connection.close()

    def overtaken(row):
        old = standings.figures(load_event(row))
        with ThreadPoolExecutor() as other_worker:
            other_worker.submit(overtake).result()
        return old

    stored = []
    assert not publishing.publish(Event, event.pk, overtaken, lambda *what: stored.append(what))
    assert not stored
    assert scores(event) == [10, 2]


def test_a_failing_event_holds_up_no_other_and_staff_see_it(club, settings, client, scorer):
    broken, sound = (make_event(club, names=2, slug=slug) for slug in ("broken", "sound"))
    settings.TASK_RUNNER = "embedded"
    card = add_deal(make_table(broken), {"scores": [5, 1]}).scorecard
    add_deal(make_table(sound), {"scores": [2, 9]})
    card.deals.update(facts={"scores": "damaged"})
    assert tasks.run_outdated("standings") == 2
    assert scores(sound) == [9, 2]
    assert publishing.lag().failing == 1
    assert publishing.due(Event) == []
    client.force_login(scorer)
    assert "could not be worked out" in client.get("/admin/clubs/club/").text
    card.deals.update(facts={"scores": [5, 1]})
    assert standings.publish_event(broken.pk)
    assert publishing.lag().failing == 0


def test_a_new_release_publishes_everything_again(club):
    event = make_event(club, names=2)
    Event.objects.update(published_release="older")
    Snapshot.objects.update(data={})
    publishing.outdate_other_releases()
    tasks.run_outdated("standings")
    assert scores(event) == [0, 0]
    publishing.outdate_other_releases()
    assert publishing.due(Event) == []


def test_a_deal_in_a_running_match_leaves_seasons_and_ratings_alone(club):
    card = make_table(make_event(club, names=2, options={"deals": 2}))
    heard = []

    def listen(**_):
        heard.append(1)

    standings.results_changed.connect(listen)
    add_deal(card, {"scores": [5, 1]})
    assert not heard
    add_deal(card, {"scores": [5, 1]})
    standings.results_changed.disconnect(listen)
    assert heard == [1]
