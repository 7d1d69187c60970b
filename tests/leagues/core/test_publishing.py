import ast
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from inspect import ismodule
from pathlib import Path

from django.db import connection

from leagues import tasks
from leagues.core import publishing
from leagues.core.records import load_event
from leagues.models import Event, Snapshot
from leagues.standings.services import standings
from tests.factories import add_deal, make_event, make_table, standings_rows

OUR_PACKAGES = ("games", "scoring", "leagues")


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


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(OUR_PACKAGES):
            home = import_module(node.module)
            yield from filter(ismodule, [home, *(getattr(home, each.name) for each in node.names)])


def test_the_release_covers_every_module_that_publishing_imports():
    files, waiting = set(), [tasks]
    while waiting:
        file = Path(waiting.pop().__file__)
        if file not in files:
            files.add(file)
            waiting += imported_by(file)
    assert len(files) > 50
    assert Path(standings.__file__) in files
    assert files - set(publishing.sources()) == set()


def test_the_release_changes_with_its_code(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "files", lambda package: tmp_path / package)

    def release_with(path):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text("changed = True")
        return publishing.release.__wrapped__()

    first = release_with("scoring/seasons.py")
    assert release_with("leagues/teams/pages/staff.py") == first
    assert release_with("leagues/teams/services/fixtures.py") != first
