"""The demo club as release 1.0 stored it, and the figures that this release showed for it.

`python -m tests.leagues.hosting.released_demo CHECKOUT` wrote the files from a checkout of that
release. Leave them as they are.
"""

import json
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import Installation, eventually
from tests.servers import Postgres, _program

FOLDER = Path(__file__).with_name("released")
CLUB = "clubs/demo/"
# What the demo lacks: a private event, a substitute, a penalty, and free play cut by a season.
SHEET = "Date,Anna Acorn,Béla Bell,Al Other\n2023-12-30,3,1,2\n2024-01-05,0,4,1\n2024-02-01,2,2,5\n"


def read(name):
    return lzma.decompress((FOLDER / f"{name}.xz").read_bytes())


def shown(site, token):
    """Every standing, season, rating and career that the API gives the public, and staff."""
    eventually(lambda: b'"outdated": 0' in site.request("GET", "/healthz")[2])
    return {"public": _answers(site, None), "staff": _answers(site, token)}


def _answers(site, token):
    def get(path):
        status, answer = site.api("GET", CLUB + path, token=token)
        assert status == 200, (path, answer)
        return answer

    events = [f"events/{each['slug']}/" for each in get("events/")["results"]]
    paths = [f"{event}standings/" for event in events]
    paths += [
        f"{event}stages/{stage['number']}/standings/"
        for event in events
        for stage in get(f"{event}stages/")["results"]
    ]
    paths += [f"seasons/{each['slug']}/standings/" for each in get("seasons/")["results"]]
    answers = {path: get(path) for path in paths}
    for game in get("ratings/")["results"]:
        answers[game["game"]] = rated = get(f"ratings/{game['game']}/")
        for player in {row["player"] for row in rated["rows"]} - answers.keys():
            answers[player] = get(f"players/{player}/history/")
            # Release 1.0 listed games with equally many matches in no fixed order.
            answers[player]["games"].sort(key=lambda each: (-each["matches"], each["game"]))
    return {str(key): answer for key, answer in answers.items()}


def _start(site, *arguments):
    site.run("migrate")
    site.run("createsuperuser", "--noinput", "--username=ann", "--email=ann@example.org")
    server = site.serve(*arguments)
    return server, site.run("token", "ann").stdout.strip()


def _add_rarities(site, token):
    def send(method, path, **data):
        status, answer = site.api(method, path, data or None, token=token)
        assert status < 300, (path, answer)
        return answer

    (site.folder / "old.csv").write_text(SHEET, "utf-8")
    site.run("import_results", "old.csv", "--club=demo", "--event=archive")
    send("POST", f"{CLUB}seasons/", name="2024", slug="2024", starts="2024-01-01", basis="score")
    event = f"{CLUB}events/archive/"
    entry = send("GET", f"{event}entries/")["results"][0]
    send("POST", f"{event}penalties/", entry=entry["id"], points=0.25, reason="Late")
    scorecard = send("GET", f"{event}scorecards/")["results"][0]["id"]
    stand_in = send("POST", f"{CLUB}players/", name="Stan Din")["id"]
    regular = entry["players"][0]
    send("POST", f"scorecards/{scorecard}/substitutes/", replaces=regular, player=stand_in)


def _write(checkout, folder, postgres):
    def installation(name, **settings):
        command = [sys.executable, str(checkout / "manage.py")]
        return Installation(folder / name, command, PYTHONPATH=str(checkout), **settings)

    files, url = {}, postgres.new_database()
    with installation("first") as site:
        _, token = _start(site, "--demo")
        _add_rarities(site, token)
        figures = {"database": shown(site, token)}
        backup = site.run("backup").stdout.strip()
        files["backup.sqlite3"] = Path(backup).read_bytes()
        files["club.json"] = site.run("export_club", "demo").stdout.encode()
    with installation("hosted", DATABASE_URL=url) as site:
        site.run("restore", backup)
        site.serve()
        assert shown(site, token) == figures["database"]
        command = [_program("pg_dump"), "--no-owner", "--rows-per-insert=1000", url]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines(True)
        files["postgres.sql"] = b"".join(line for line in lines if not line.startswith(b"\\"))
    with installation("moved") as site:
        _, token = _start(site)
        (site.folder / "club.json").write_bytes(files["club.json"])
        site.run("import_club", "club.json")
        figures["club_file"] = shown(site, token)
    files["figures.json"] = json.dumps(figures).encode()
    FOLDER.mkdir(exist_ok=True)
    for name, content in files.items():
        (FOLDER / f"{name}.xz").write_bytes(lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Postgres() as server:
        _write(Path(sys.argv[1]).resolve(), Path(scratch), server)
