"""What release 1.0 stored gives the standings, seasons, ratings and careers that it gave then."""

import json

import psycopg
import pytest

from tests.leagues.hosting.released_demo import CLUB, read, shown
from tests.processes import Installation

pytestmark = pytest.mark.slow


def without_newer_fields(answer, released):
    if isinstance(answer, dict) and isinstance(released, dict):
        return {key: without_newer_fields(answer[key], released[key]) for key in released}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(without_newer_fields, answer, released))
    return answer


def check(site, source):
    site.serve()
    token = site.run("token", "ann").stdout.strip()
    expected = json.loads(read("figures.json"))[source]
    assert len(expected["staff"]) > len(expected["public"]) > 50
    for answer in (*expected["staff"].values(), *expected["public"].values()):
        for table in answer.get("live", ()):
            table["sides"] = [[entry] for entry in table["entries"]]
    assert without_newer_fields(shown(site, token), expected) == expected
    return token


def check_that_play_goes_on(site, token):
    def rated():
        return shown(site, token)["staff"]["points"]["matches"]

    before, event = rated(), f"{CLUB}events/archive/"
    site.api("POST", f"{event}reopen/", token=token)
    listed = site.api("GET", f"{event}entries/", token=token)[1]["results"]
    entries = [each["id"] for each in listed]
    table = site.api("POST", f"{event}scorecards/", {"entries": entries}, token=token)[1]
    result = {"version": 1, "totals": [3, 2, 1]}
    site.api("PUT", f"scorecards/{table['id']}/result/", result, token=token)
    assert rated() == before + 1


def test_its_embedded_database(tmp_path):
    with Installation(tmp_path) as site:
        site.home.mkdir()
        (site.home / "kibitz.sqlite3").write_bytes(read("backup.sqlite3"))
        check_that_play_goes_on(site, check(site, "database"))


def test_its_postgresql_database(tmp_path, postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute(read("postgres.sql"))
    with Installation(tmp_path, DATABASE_URL=url) as site:
        site.run("migrate")
        check_that_play_goes_on(site, check(site, "database"))


def test_its_backup_and_then_a_backup_of_that(site):
    (site.folder / "old.sqlite3").write_bytes(read("backup.sqlite3"))
    site.run("restore", "old.sqlite3")
    token = check(site, "database")
    figures = shown(site, token)
    backup = site.run("backup").stdout.strip()
    check_that_play_goes_on(site, token)
    site.run("restore", backup)
    assert shown(site, token) == figures


def test_its_club_file(site):
    (site.folder / "club.json").write_bytes(read("club.json"))
    site.run("import_club", "club.json")
    check(site, "club_file")
