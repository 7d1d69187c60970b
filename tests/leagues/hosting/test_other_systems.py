"""What Windows and macOS need, as far as any system can stand in for them."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from django.db import connection

from leagues.hosting import home
from leagues.hosting.restoring import read_only_uri
from tests.processes import Installation


def test_sqlite_opens_a_backup_on_a_windows_share(tmp_path):
    file = tmp_path / "Győr #1.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 7")
    share = PureWindowsPath(f"/{file}")  # Its first folder plays the server.
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(share), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)
    assert read_only_uri(PureWindowsPath(r"C:\a.sqlite3")) == "file:///C:/a.sqlite3?mode=ro"


def test_commits_ask_for_the_drives_cache_to_be_flushed(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has its own setting.")
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_macos_files_are_flushed_past_the_drives_cache(tmp_path, monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(home, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, request: asked.append(request))
    home.secret_key(tmp_path)
    assert asked == [51]


@pytest.mark.slow
def test_names_survive_output_redirected_in_a_western_code_page(tmp_path):
    site = Installation(tmp_path, PYTHONIOENCODING="cp1252")
    (tmp_path / "scores.csv").write_text("match,player,score\n1,Győző,5\n1,Ada,3\n", "utf-8")
    site.run("import_results", "scores.csv", "--club=club", "--event=night")
    assert "Győző" in site.run("standings", "club/night").stdout
    assert "Győző" in site.run("token", "Győző", check=False).stderr
