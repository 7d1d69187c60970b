"""Large imports in real processes, with a reader looking on and a kill in mid-course."""

import re

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.imports import write_sheet
from tests.night import Night
from tests.processes import eventually

pytestmark = pytest.mark.slow

MATCHES = 4000
# It stops for good between two turns, so that the kill comes in mid-course on any machine.
STALLING_IMPORT = """
import time
from pathlib import Path
from leagues.core import turns
from leagues.core.actors import COMMAND
from leagues.models import Club
from leagues.transfer.services.imports import planning, spreadsheets
from leagues.transfer.spreadsheets.choices import Choices
def stall(done, total):
    if done > total // 2:
        print("halfway", flush=True)
        time.sleep(600)
turns.TURN_SECONDS = 0.02
sheet = spreadsheets.open_spreadsheet("results", Path("old.csv").read_bytes(), "", Choices())
club, target = Club.objects.get(), planning.Target("night")
spreadsheets.import_spreadsheet(club, sheet, target, COMMAND, progress=stall)
"""
LONG_AGO = """
from datetime import UTC, datetime
from leagues.models.imports import Backstage
print(Backstage.objects.update(touched_at=datetime(2020, 1, 1, tzinfo=UTC)))
"""
ALL_STORED = "from leagues.models import Scorecard; print(Scorecard.objects.count())"
LOG_IN = """
from django.test import Client
from leagues.models import User
client = Client()
client.force_login(User.objects.get())
print(client.cookies["sessionid"].value)
"""


def counts(night):
    """Each is an answer of its own, so each has to be all or nothing by itself."""
    paths = (f"{night.path}scorecards/", f"{night.path}entries/", "clubs/night/players/", "clubs/")
    return [night.call("GET", path)[1]["count"] for path in paths]


def watch(night, process):
    seen = [counts(night)]
    while process.popen.poll() is None:
        seen.append(counts(night))
    assert process.popen.returncode == 0, process.output
    return [set(each) for each in zip(*seen, counts(night), strict=True)]


def test_a_reader_sees_all_or_nothing_of_an_import_its_kill_and_its_undo(site):
    server = site.serve()
    night = Night(site, site.token)
    write_sheet(site.folder / "old.csv", MATCHES)
    stalled = site.start([*site.command, "shell", "--no-imports", "-c", STALLING_IMPORT])
    eventually(lambda: "halfway" in stalled.output)
    stalled.kill()
    assert int(site.python(ALL_STORED)) > MATCHES // 2
    assert counts(night) == [0, 2, 2, 1]
    site.run("backup", "halfway.sqlite3")

    all_or_nothing = [{0, MATCHES}, {2, 202}, {2, 202}, {1}]
    again = ["import_results", "old.csv", "--club", "night", "--event", "night"]
    importing = site.start([*site.command, *again])
    assert watch(night, importing) == all_or_nothing
    assert re.search(rf"100%[^\r]*{MATCHES}/{MATCHES}", importing.output)
    number = re.search(r"undo_import (\d+)", importing.output)[1]
    assert watch(night, site.start([*site.command, "undo_import", number])) == all_or_nothing

    server.kill()
    site.run("restore", "halfway.sqlite3", stdin="yes\n")
    assert site.python(LONG_AGO) == "1"
    site.serve()
    assert counts(night) == [0, 2, 2, 1]
    eventually(lambda: site.python(ALL_STORED) == "0")


def test_the_page_sees_an_import_through_beside_celery_workers(hosted):
    site = hosted.site
    site.celery("worker", "--concurrency", "1")
    write_sheet(site.folder / "old.csv", MATCHES)
    token = "a" * 32
    cookies = {"Cookie": f"sessionid={site.python(LOG_IN)}; csrftoken={token}"}

    def post(path, **fields):
        headers = cookies | {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": token}
        status, answered, _ = site.request(
            "POST", path, encode_multipart(BOUNDARY, fields), headers
        )
        assert status == 302
        return answered["Location"]

    with (site.folder / "old.csv").open("rb") as file:
        preview = post("/admin/clubs/night/sheets/", kind="results", file=file)
    progress = post(preview, event_name="Old", **{"import": ""})
    assert progress.endswith("/progress/")
    hosted.play()
    eventually(lambda: site.request("GET", progress, headers=cookies)[0] == 302, seconds=120)
    (done,) = hosted.call("GET", "clubs/night/imports/")[1]["results"]
    assert done["matches"] == MATCHES
    assert not hosted.call("GET", "clubs/night/events/old/standings/")[1]["stale"]
