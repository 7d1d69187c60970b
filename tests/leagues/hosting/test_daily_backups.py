import os
import sqlite3
from contextlib import closing

from leagues.hosting import backups


def test_one_backup_is_made_a_day_and_only_the_oldest_daily_ones_go(club, settings, tmp_path):
    settings.KIBITZ_HOME = tmp_path
    folder = backups.folder()
    for name in ["kibitz-2001-01-01", *(f"daily-2001-01-{day:02}" for day in range(1, 31))]:
        (folder / f"{name}.sqlite3").touch()
        os.utime(folder / f"{name}.sqlite3", (0, 0))

    backups.make_daily()
    backups.make_daily()

    kept = sorted(folder.iterdir())
    assert len(kept) == 31
    assert (kept[0].stem, kept[-1].stem) == ("daily-2001-01-02", "kibitz-2001-01-01")
    with closing(sqlite3.connect(kept[-2])) as newest:
        assert newest.execute("SELECT slug FROM leagues_club").fetchall() == [(club.slug,)]
