import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.leagues.hosting.first_release import FIXTURE
from tests.processes import Installation, eventually

pytestmark = pytest.mark.slow

EVENT = "clubs/made-up/events/night/"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_a_database_of_the_first_release_opens_and_play_goes_on(tmp_path):
    with Installation(tmp_path) as site:
        site.home.mkdir()
        (site.home / "kibitz.sqlite3").write_bytes(lzma.decompress(FIXTURE.read_bytes()))
        site.serve()
        token = site.run("token", "ann").stdout.strip()
        site.run("dumpdata", "leagues")  # Reads every column of every table.
        card = site.api("GET", f"{EVENT}rounds/2/")[1]["scorecards"][0]
        assert card["sides"] == [[entry] for entry in card["entries"]]
        result = {"version": card["version"], "totals": [100, 0]}
        assert site.api("PUT", f"scorecards/{card['id']}/result/", result, token=token)[0] == 200
        eventually(lambda: not site.api("GET", f"{EVENT}standings/")[1]["stale"])
        rows = site.api("GET", f"{EVENT}standings/")[1]["rows"]
        assert {row["name"] for row in rows} == {"Jörg", "Győző", "Zoë", "Ann"}
        assert sum(row["metrics"]["score"] for row in rows) == 7 + 3 + 2 + 5 + 100
        entries = site.api("GET", f"{EVENT}entries/")[1]["results"]
        assert [each["start_number"] for each in entries] == [1, 2, 3, 4]


@pytest.mark.parametrize("command", [["migrate"], ["token", "ann"]])
def test_the_embedded_database_is_backed_up_before_it_is_migrated(tmp_path, command):
    site = Installation(tmp_path)
    site.add_superuser("ann")
    assert not list(site.home.glob("backups/*"))
    sql(site.home / "kibitz.sqlite3", "DROP TABLE django_session")
    sql(site.home / "kibitz.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    site.run(*command)
    [backup] = site.home.glob("backups/before-migrating-*")
    assert sql(backup, "SELECT username FROM leagues_user") == [("ann",)]
    assert not sql(backup, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'")


def test_data_from_a_newer_release_is_left_alone(tmp_path):
    site = Installation(tmp_path)
    site.add_superuser("ann")
    backup = site.run("backup").stdout.strip()
    later = "INSERT INTO django_migrations VALUES (999, 'leagues', '9999_later', '2099-01-01')"
    sql(backup, later)
    assert "newer release" in site.run("restore", backup, check=False).stderr
    sql(site.home / "kibitz.sqlite3", later)
    assert "newer release" in site.run("token", "ann", check=False).stderr
