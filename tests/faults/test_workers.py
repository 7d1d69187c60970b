import json
import signal
from contextlib import contextmanager

import psycopg
import pytest
from redis import Redis

from leagues.hosting.queues import LONGEST_BACKLOG
from tests.night import Night
from tests.processes import Installation, eventually

pytestmark = pytest.mark.slow

FAILED_TWICE = "SELECT 1 FROM leagues_event WHERE failures > 1"
STAFF_PAGE = """
from django.test import Client
from leagues.models import User
client = Client()
client.force_login(User.objects.get())
print(client.get("/admin/clubs/night/").text)
"""


def start_worker(site):
    alone = ["--without-mingle", "--without-gossip", "--hostname", f"w{len(site.processes)}@test"]
    worker = site.celery("worker", "--concurrency", "1", "--loglevel", "info", *alone)
    eventually(lambda: "ready." in worker.output)
    return worker


def health(site):
    status, _, body = site.request("GET", "/healthz")
    return status, json.loads(body)


@contextmanager
def holding_up_tasks(site, table, mode):
    """Locks a table that the task needs. Gives a function that waits until a task is stuck."""
    waiting = f"SELECT 1 FROM pg_locks WHERE relation = '{table}'::regclass AND NOT granted"
    with psycopg.connect(site.env["DATABASE_URL"]) as connection:
        connection.execute(f"LOCK {table} IN {mode} MODE")
        yield lambda: eventually(lambda: connection.execute(waiting).fetchone())


def test_a_worker_killed_amid_a_task_leaves_it_for_the_next(hosted):
    worker = start_worker(hosted.site)
    hosted.play(2)
    hosted.check()
    card = hosted.new_table()
    eventually(hosted.standings)
    with holding_up_tasks(hosted.site, "leagues_snapshot", "EXCLUSIVE") as until_stuck:
        hosted.save_deal(card)
        until_stuck()
        worker.kill()
    assert hosted.standings() is None
    start_worker(hosted.site)
    hosted.site.celery("beat")
    hosted.check()


def test_tasks_that_come_twice_or_finish_out_of_order_never_bring_old_standings_back(hosted):
    site = hosted.site
    hosted.play()
    with holding_up_tasks(site, "leagues_penalty", "ACCESS EXCLUSIVE") as until_stuck:
        slow = start_worker(site)
        until_stuck()  # It has begun to read the event as it is now.
        slow.signal_all(signal.SIGSTOP)
    quick = start_worker(site)
    hosted.play(3)
    hosted.check()
    newest = hosted.standings()

    quick.kill()
    sent = site.python(
        "from leagues.tasks import Event, publish_event;"
        "print(*[publish_event.delay(pk).id for pk in [Event.objects.get().pk] * 3 + [999]])"
    )
    slow.signal_all(signal.SIGCONT)
    eventually(lambda: all(f"[{task}] succeeded" in slow.output for task in sent.split()))
    assert hosted.standings() == newest


def test_scores_are_saved_and_standings_return_when_redis_freezes_stops_or_forgets(hosted, redis):
    site = hosted.site
    hosted.play(2)
    Redis.from_url(redis.url()).flushall()  # No worker has seen those messages.
    start_worker(site)
    site.celery("beat")
    hosted.check()

    with hosted.scoring():
        Redis.from_url(redis.url()).flushall()
    hosted.check()

    redis.process.signal_all(signal.SIGSTOP)
    hosted.play(3)
    status, report = health(site)
    assert (status, report["status"], report["broker"]) == (200, "degraded", "down")
    assert report["publishing"]["outdated"] > 0
    assert hosted.standings() is None
    redis.process.signal_all(signal.SIGCONT)
    hosted.check()

    redis.crash()
    hosted.play(3)
    assert health(site)[1]["broker"] == "down"
    redis.start()
    hosted.check()
    eventually(lambda: health(site)[1]["status"] == "ok")


@pytest.mark.parametrize("runner", ["embedded", "workers"])
def test_a_restart_of_postgresql_amid_writes_loses_nothing(tmp_path, postgres, redis, runner):
    broker = redis.url() if runner == "workers" else ""
    settings = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": broker}
    with Installation(tmp_path, **settings) as site:
        site.serve()
        if broker:
            start_worker(site)
            site.celery("beat")
        night = Night(site, site.add_superuser("ann"))
        with night.scoring():
            postgres.crash()
            try:
                status, report = health(site)
            finally:
                postgres.start()
        assert (status, report["database"]) == (503, "down")
        night.check()


def test_an_event_that_always_fails_is_shown_to_staff_while_others_publish(hosted):
    site, broken = hosted.site, hosted
    broken.play()
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as connection:
        [(deal, facts)] = connection.execute("SELECT id, facts::text FROM leagues_deal")
        connection.execute("UPDATE leagues_deal SET facts = '{}'")
        start_worker(site)
        site.celery("beat")
        eventually(lambda: connection.execute(FAILED_TWICE).fetchone())

        sound = Night(site, broken.token, "sound")
        sound.play(2)
        sound.check()
        report = health(site)[1]
        assert (report["status"], report["publishing"]["failing"]) == ("degraded", 1)
        assert "could not be worked out" in site.python(STAFF_PAGE)

        connection.execute("UPDATE leagues_deal SET facts = %s WHERE id = %s", [facts, deal])
    broken.check()


def test_messages_do_not_pile_up_while_workers_are_away(hosted, redis):
    hosted.play()
    hosted.site.python(
        "from leagues import tasks; from leagues.celery import app;"
        "from leagues.hosting.queues import Beat;"
        "tasks.Season.objects.create(club=tasks.Event.objects.get().club, slug='due');"
        "beat = Beat(app); sweep = beat.schedule['sweep'];"
        f"[(tasks.sweep(), beat.apply_entry(sweep)) for _ in range({3 * LONGEST_BACKLOG})]"
    )
    for queue in ("standings", "history"):
        assert 0 < Redis.from_url(redis.url()).llen(queue) < LONGEST_BACKLOG + 5
    start_worker(hosted.site)
    hosted.site.celery("beat")
    hosted.check()
    eventually(lambda: health(hosted.site)[1]["publishing"]["outdated"] == 0)
