import json
import re
import select
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.processes import Installation, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path) as site:
        yield site


def is_free(port):
    socket.create_server(("127.0.0.1", port)).close()
    return True


def test_a_first_start_sets_everything_up_and_stops_cleanly(site):
    server = site.serve()
    link = re.search(r"/account/\w+/", server.output)[0]
    assert b'name="password1"' in site.request("GET", link)[2]
    assert (site.home / "secret-key").stat().st_mode & 0o077 == 0
    assert b"URLconf" not in site.request("GET", "/no/such/page/")[2]
    eventually(lambda: list(site.home.glob("backups/daily-*.sqlite3")))

    second = site.run("serve", "--port", site.port, check=False)
    assert second.returncode == 1
    assert f"Port {site.port} is already in use" in second.stderr

    server.signal_all(signal.SIGINT)
    assert server.popen.wait(30) == 0
    assert "Traceback" not in server.output


def test_a_burst_of_signals_stops_the_server_without_a_hang(site):
    server = site.serve()
    for _ in range(500):
        server.signal_all(signal.SIGTERM)
    server.popen.wait(60)
    assert eventually(lambda: is_free(site.port))
    assert "Traceback" not in server.output


def test_workers_do_not_outlive_a_killed_supervisor(site):
    server = site.serve("--workers", "2")
    server.popen.kill()
    assert eventually(lambda: is_free(site.port), seconds=20)


def test_clients_that_fall_silent_in_mid_request_hold_nobody_up_and_are_timed_out(site):
    site.serve()
    head = b"POST /t/link/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
    with ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
            for _ in range(30)
        ]
        for client in silent:
            client.sendall(head)
        assert site.request("GET", "/healthz")[0] == 200
        assert not select.select(silent, [], [], 0)[0], "They should still be waited for."
        assert {client.makefile("rb").read()[:12] for client in silent} == {b"HTTP/1.1 408"}


def test_another_sites_accented_cookie_does_not_block_logging_in(site):
    site.serve()
    site.add_superuser("ann", "a-long-password")
    secret = "a" * 32
    headers = {
        "Cookie": f"town=Győr; csrftoken={secret}".encode(),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    form = f"csrfmiddlewaretoken={secret}&username=ann&password=a-long-password"
    status, answered, _ = site.request("POST", "/admin/login/", form, headers)
    assert status == 302
    session = re.search(r"sessionid=\w+", str(answered))[0]
    cookies = {"Cookie": f"town=Köln; {session}".encode("latin-1")}
    assert site.request("GET", "/admin/account/", headers=cookies)[0] == 200


def test_a_client_that_sends_too_much_gets_to_read_why(site):
    site.serve()
    status, answer = site.api("POST", "score/", " " * 20_000_000)
    assert (status, answer["error"]["code"]) == (413, "too_large")
    padded = {"game": "schnapsen", "sides": 2, "deals": []}
    body = json.dumps(padded).replace(" ", " " * 100_000)
    headers = {"Content-Type": "application/json"}
    assert site.request("POST", "/api/v1/score/", body, headers)[0] == 413
    headers["Authorization"] = f"Token {site.add_superuser('ann')}"
    assert site.request("POST", "/api/v1/score/", body, headers)[0] == 200
