import re
import signal
import socket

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


def test_workers_do_not_outlive_a_killed_supervisor(site):
    server = site.serve("--workers", "2")
    server.popen.kill()
    assert eventually(lambda: is_free(site.port), seconds=20)
