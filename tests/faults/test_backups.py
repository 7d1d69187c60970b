import json
from pathlib import Path

import pytest

from tests.night import Night
from tests.processes import Installation

pytestmark = pytest.mark.slow


def contents(site):
    """Every row, less the versions that a restore raises on purpose."""
    rows = json.loads(site.run("dumpdata", "leagues").stdout)
    for fields in (row["fields"] for row in rows if "published_version" in row["fields"]):
        del fields["version"], fields["published_version"]
    return rows


def test_a_live_installation_is_backed_up_amid_writes_and_restored(site):
    site.serve()
    night = Night(site, site.token)
    night.play(3)
    kept = list(night.saved)
    later = Night(site, site.token, "later")
    with later.scoring():
        backup = site.run("backup").stdout.strip()
    night.play(2)
    night.check()
    everything = list(night.saved)

    notice = site.run("restore", backup).stderr
    night.saved = kept
    night.check()
    night.play(2)  # Reaches the versions from before the restore, with other scores.
    night.check()

    site.run("restore", notice.split("saved in ")[1].strip().removesuffix("."))
    night.saved = everything
    night.check()
    later.check()


def test_a_club_moves_from_sqlite_to_postgresql(tmp_path, postgres):
    with (
        Installation(tmp_path / "old") as old,
        Installation(tmp_path / "new", DATABASE_URL=postgres.new_database()) as new,
    ):
        server = old.serve("--demo")
        night = Night(old, old.add_superuser("ann"))
        night.play(3)
        server.kill()
        new.run("restore", old.run("backup").stdout.strip())
        assert contents(new) == contents(old)
        new.serve()
        night.site = new
        night.play(2)
        night.check()


def test_a_damaged_backup_changes_nothing_and_a_sound_one_replaces_a_damaged_database(tmp_path):
    site = Installation(tmp_path)
    site.add_superuser("ann")
    backup = Path(site.run("backup").stdout.strip())
    cut_short = tmp_path / "cut-short.sqlite3"
    cut_short.write_bytes(backup.read_bytes()[:20_000])
    assert "is damaged" in site.run("restore", cut_short, check=False).stderr
    assert site.run("token", "ann").stdout

    (site.home / "kibitz.sqlite3").write_bytes(b"no database" * 1000)
    site.run("restore", backup)
    assert site.run("token", "ann").stdout
    assert list(site.home.glob("backups/damaged-*.sqlite3"))
