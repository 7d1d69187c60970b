import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import BadRequest
from django.urls import reverse

from leagues.hosting.gateway import Gateway
from leagues.hosting.lanes import Lane, lane_for

GONE = {"type": "http.disconnect"}


def piece(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


async def ask(gateway, path, *messages, headers=()):
    """The client falls silent after its messages. Gives the answer's status and body."""
    waiting, sent = asyncio.Queue(), asyncio.Queue()
    for message in messages:
        waiting.put_nowait(message)
    scope = {
        "method": "POST",
        "raw_path": path.encode(),
        "query_string": b"",
        "server": ("localhost", 80),
        "client": ("127.0.0.1", 1),
        "http_version": "1.1",
        "scheme": "http",
        "headers": headers,
    }
    await gateway(scope, waiting.get, sent.put)
    return sent.get_nowait()["status"], sent.get_nowait()["body"]


def run(coroutine):
    """In a thread of its own, since the browser tests keep a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def length(size):
    return [(b"content-length", b"%d" % size)]


def echo(environ, start_response):
    start_response("200 OK", [])
    source = environ["wsgi.input"]
    try:
        return [source.readline(10), b"|", source.read(int(environ["CONTENT_LENGTH"]))]
    except BadRequest:
        return [b"unread"]


@pytest.mark.parametrize("size", [10, 300_000])
def test_a_body_in_pieces_arrives_whole(size):
    pieces = piece(b"a\nb"), piece(b"c" * size), piece(b"d", more=False)
    answer = run(ask(Gateway(echo), "/", *pieces, headers=length(size + 4)))
    assert answer == (200, b"a\n|b" + b"c" * size + b"d")


@pytest.mark.parametrize("size", [99, 300_000])
@pytest.mark.parametrize("end", [[], [GONE]], ids=["silence", "hanging up"])
def test_half_a_body_is_never_taken_for_the_whole(settings, size, end):
    settings.BODY_PATIENCE_SECONDS = 0.01
    status, body = run(ask(Gateway(echo), "/api/", piece(b"12"), *end, headers=length(size)))
    assert (status, json.loads(body)["error"]["code"]) == (408, "request_timeout")


def test_a_score_is_answered_while_visitors_hold_all_their_threads():
    scored = threading.Event()

    def application(environ, start_response):
        if environ["PATH_INFO"].startswith("/t/"):
            scored.set()
        start_response("200 OK" if scored.wait(20) else "503 Stalled", [])
        return []

    async def evening():
        gateway = Gateway(application)
        paths = ["/c/club/", "/api/v1/referee/"] * 20 + ["/t/link/"]
        return await asyncio.gather(*(ask(gateway, path) for path in paths))

    assert set(run(evening())) == {(200, b"")}


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    def application(environ, start_response):
        start_response("200 OK", [])
        return [environ["HTTP_X_FORWARDED_FOR"].encode()]

    headers = [(b"x-forwarded-for", b"127.0.0.2"), (b"x_forwarded_for", b"127.0.0.3")]
    assert run(ask(Gateway(application), "/", headers=headers))[1] == b"127.0.0.2"


@pytest.mark.parametrize(
    ("method", "path", "authorization", "lane"),
    [
        ("POST", reverse("desk:sheet", args=[1]), "", Lane.STAFF),
        ("PUT", "/api/v1/scorecards/1/deals/1/", "Token a", Lane.STAFF),
        ("POST", reverse("admin:login"), "", Lane.VISITORS),
        ("GET", "/c/club/night/", "Token a", Lane.VISITORS),
        ("POST", "/api/v1/referee/", "Basic a", Lane.HEAVY),
        ("GET", reverse("public:season_file", args=["club", "all-time", "xlsx"]), "", Lane.HEAVY),
    ],
)
def test_the_lane_of_a_request(method, path, authorization, lane):
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "HTTP_AUTHORIZATION": authorization}
    assert lane_for(environ) is lane
