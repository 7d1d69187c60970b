"""One installation in a throwaway folder, and the ways to load it. All on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psycopg

CONNECTIONS = 32
# The server hangs up on a connection that idles for much longer.
IDLE_SECONDS = 10
THIS_CHECKOUT = Path(__file__).parents[2]


class Site:
    def __init__(self, home: Path, port: int, facts: dict[str, Any]) -> None:
        self.home, self.port, self.facts = home, port, facts
        self.link = HTTPConnection("127.0.0.1", port, timeout=30)
        self.last_asked = time.monotonic()
        self.versions = dict.fromkeys(facts["cards"], 1)

    def ask(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        """Writes carry the token; reads are anonymous."""
        headers = {
            "Authorization": f"Token {self.facts['token']}",
            "Content-Type": "application/json",
        }
        if time.monotonic() - self.last_asked > IDLE_SECONDS:
            self.link.close()
        self.last_asked = time.monotonic()
        if body is None:
            self.link.request(method, path)
        else:
            self.link.request(method, path, json.dumps(body).encode(), headers)
        response = self.link.getresponse()
        return response.status, response.read()

    def get(self, path: str) -> bytes:
        status, body = self.ask("GET", path)
        assert status == 200, (path, status, body[:300])
        return body

    def change_card(self, card: int, what: str, method: str = "PUT", **body: object) -> None:
        path = f"/api/v1/scorecards/{card}/{what}/"
        status, answer = self.ask(method, path, {"version": self.versions[card], **body})
        assert status < 300, (status, answer)
        self.versions[card] += 1

    def load(self, path: str, seconds: int) -> subprocess.Popen[str]:
        url = f"http://127.0.0.1:{self.port}{path}"
        command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "10s", url]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def rate(self, path: str, seconds: int) -> float:
        return rate_of(self.load(path, seconds))


def rate_of(load: subprocess.Popen[str]) -> float:
    report = load.communicate()[0]
    found = re.search(r"Requests/sec:\s+([\d.]+)", report)
    assert found and "Non-2xx" not in report, report
    return float(found[1])


def fill_database(size: str, environment: dict[str, str], checkout: Path) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.server.data", size]
    made = subprocess.run(
        command, env=environment, cwd=checkout, check=True, stdout=subprocess.PIPE
    )
    facts: dict[str, Any] = json.loads(made.stdout)
    return facts


@contextmanager
def own_database(server_url: str) -> Iterator[str]:
    name = f"kibitz_benchmark_{os.urandom(4).hex()}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server_url.rsplit('/', 1)[0]}/{name}"
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_site(size: str, postgres: str | None, checkout: Path = THIS_CHECKOUT) -> Iterator[Site]:
    """Another checkout fills its database and serves it with its own copy of this package."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="kibitz-benchmark-"))
        environment = os.environ | {
            "PYTHONPATH": str(checkout),
            "KIBITZ_HOME": home,
            "KIBITZ_SERVING": "1",
            "CELERY_BROKER_URL": "",
            "DATABASE_URL": stack.enter_context(own_database(postgres)) if postgres else "",
        }
        facts = fill_database(size, environment, checkout)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [sys.executable, "-m", "benchmarks.server.app", str(port)]
        server = stack.enter_context(subprocess.Popen(command, env=environment, cwd=checkout))
        stack.callback(server.terminate)
        site = Site(Path(home), port, facts)
        wait_until_idle(site)
        yield site


def wait_until_idle(site: Site) -> None:
    for _ in range(600):
        time.sleep(0.2)
        with suppress(OSError):
            if not json.loads(site.get("/healthz"))["publishing"]["outdated"]:
                return
        site.link.close()
    raise TimeoutError("The server did not become ready.")
