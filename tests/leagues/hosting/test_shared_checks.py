"""Cached pages that the gateway answers by itself."""

import asyncio
import gzip
import threading

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError, connections

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.hosting import checks
from leagues.hosting.gateway import Gateway
from leagues.web.stamps import Stamp
from tests.factories import add_deal, make_event, make_table
from tests.leagues.hosting.test_gateway import run


class Server:
    def __init__(self):
        self.drawn, application = 0, WSGIHandler()

        def counted(environ, start_response):
            self.drawn += 1
            return application(environ, start_response)

        self.gateway = Gateway(counted)

    def get(self, **headers):
        sent = asyncio.Queue()
        scope = {
            "method": "GET",
            "raw_path": b"/c/club/night/",
            "query_string": b"",
            "server": ("localhost", 80),
            "client": ("127.0.0.1", 1),
            "http_version": "1.1",
            "scheme": "http",
            "headers": [(n.replace("_", "-").encode(), v.encode()) for n, v in headers.items()],
        }
        run(self.gateway(scope, None, sent.put))
        head, body = sent.get_nowait(), sent.get_nowait()["body"]
        return head["status"], {n.decode(): v.decode() for n, v in head["headers"]}, body


@pytest.fixture
def server(club):
    yield (server := Server())
    server.gateway.checks.thread.submit(connections.close_all).result()


def test_a_kept_page_is_answered_as_the_application_did(club, server):
    make_event(club, names=2)
    _, headers, body = first = server.get()
    assert server.get() == first
    assert gzip.decompress(server.get(accept_encoding="gzip")[2]) == body
    assert server.get(if_none_match=headers["ETag"])[::2] == (304, b"")
    assert server.drawn == 1
    assert b'lang="hu"' in server.get(cookie="a=b; django_language=hu")[2]


def test_the_next_reader_sees_a_save_and_an_event_turning_private(club, server, settings):
    event = make_event(club, names=2)
    card = make_table(event)
    assert b"data-stale" not in server.get()[2]
    settings.TASK_RUNNER = "embedded"
    add_deal(card, {"scores": [1, 2]})
    assert b"data-stale" in server.get()[2]
    events.update_event(event, COMMAND, public=False)
    assert server.get()[0] == 404


def test_a_check_that_fails_leaves_the_answer_to_the_application(club, server, monkeypatch):
    def out_of_reach(queries):
        raise OperationalError

    make_event(club, names=2)
    server.get()
    monkeypatch.setattr(checks, "read", out_of_reach)
    assert (server.get()[0], server.drawn) == (200, 2)


def test_readers_share_only_a_check_that_begins_after_they_arrive(monkeypatch):
    states, reading, may_end = ["before", "after"], threading.Event(), threading.Event()

    def read(queries):
        reading.set()
        assert may_end.wait(20)
        return states.pop(0)

    async def crowd():
        shared, stamp = checks.SharedChecks(), Stamp((), "before")
        early = asyncio.create_task(shared.holds(stamp))
        await asyncio.to_thread(reading.wait)
        late = [asyncio.create_task(shared.holds(stamp)) for _ in range(4)]
        await asyncio.sleep(0)
        late.pop().cancel()
        may_end.set()
        return await asyncio.gather(early, *late)

    monkeypatch.setattr(checks, "read", read)
    assert run(crowd()) == [True, False, False, False]
    assert states == []
