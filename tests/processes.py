"""A real installation in real processes, for tests and benchmarks.

with Installation(tmp_path) as site:
    site.serve("--demo")
    token = site.add_superuser("ann", "a long password")
    status, answer = site.api("GET", "clubs/", token=token)
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUR_SETTINGS = ("KIBITZ_", "DATABASE_URL", "CELERY_", "DJANGO_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The first true value of `condition()`. A refused connection counts as "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, http.client.HTTPException):
            if value := condition():
                return value
        time.sleep(0.05)
    raise AssertionError(f"Still not true after {seconds} s: {condition}")


class Process:
    """A program and its children, with their output kept in a file."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("wb") as output:
            self.popen = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **options,
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        self.signal_all(signal.SIGKILL)
        self.popen.wait()


class Installation:
    """Keyword arguments are environment variables, such as DATABASE_URL."""

    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.home = self.folder / "home"
        self.command = list(command)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(OUR_SETTINGS)}
        self.env = {**inherited, "KIBITZ_HOME": str(self.home), **settings}
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for process in self.processes:
            process.kill()
            if failure or "PYTEST_VERSION" in os.environ:
                print(process.output, end="")  # pytest shows it only when a test fails.

    def run(self, *arguments, check=True, stdin=""):
        """Run a `kibitz` command to its end."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code with Django set up, and return what it printed."""
        return self.run("shell", "--no-imports", "-c", code).stdout.strip()

    def start(self, command, cwd=None):
        log = self.folder / f"process-{len(self.processes)}.log"
        self.processes.append(Process(command, log, env=self.env, cwd=cwd or self.folder))
        return self.processes[-1]

    def serve(self, *arguments):
        """Start `kibitz serve` and wait until it is ready."""
        server = self.start([*self.command, "serve", "--port", str(self.port), *arguments])

        def ready():
            assert server.popen.poll() is None, server.output
            return "Ctrl+C" in server.output and self.request("GET", "/healthz")[0] == 200

        eventually(ready, seconds=300)
        return server

    def celery(self, *arguments):
        return self.start([sys.executable, "-m", "celery", "-A", "leagues", *arguments], cwd=ROOT)

    def add_superuser(self, username, password=None):
        """Returns an API token of theirs."""
        return self.python(
            "from leagues.models import User; from leagues.accounts.services import tokens;"
            f"print(tokens.issue(User.objects.create_superuser({username!r}, '', {password!r})))"
        )

    def request(self, method, path, body=None, headers=None):
        """Returns status, headers and body."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def api(self, method, path, data=None, *, token=None, key=None):
        """Returns the status and the decoded answer. `key` is an idempotency key."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Token {token}"
        if key:
            headers["Idempotency-Key"] = key
        body = None if data is None else json.dumps(data)
        status, answered, content = self.request(method, f"/api/v1/{path}", body, headers)
        return status, json.loads(content) if "json" in answered.get_content_type() else content
