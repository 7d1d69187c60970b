"""What can be shown of docker/ without a Docker engine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.night import Night
from tests.processes import ROOT, Installation, eventually

SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]


def test_the_files_hold_no_default_secret_and_nothing_runs_as_root_or_unwatched():
    recipe = (ROOT / "docker" / "Dockerfile").read_text()
    assert "\nUSER 10001\n" in recipe
    assert "\nHEALTHCHECK " in recipe
    for name, service in SERVICES.items():
        assert "healthcheck" in service or name == "web"
        secrets = [text for key, text in service.get("environment", {}).items() if "PASS" in key]
        assert all(text.startswith("${POSTGRES_PASSWORD:?") for text in secrets)


@pytest.mark.slow
def test_its_commands_run_a_night_as_plain_processes(tmp_path, postgres, redis):
    settings = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": redis.url()}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with Installation(tmp_path, PATH=path, PYTHONPATH=str(ROOT), **settings) as site:

        def here(text):
            text = text.replace("/tmp/", f"{tmp_path}/").replace("$$", "$")
            return {"0.0.0.0": "127.0.0.1", "8000": str(site.port)}.get(text, text)

        site.serve(*map(here, SERVICES["web"]["command"][2:]))
        night = Night(site, site.add_superuser("ann"))
        for name in ("worker", "history-worker", "beat"):
            site.start(list(map(here, SERVICES[name]["command"])))
        night.play(3)
        night.check()
        eventually(lambda: b'"outdated": 0' in site.request("GET", "/healthz")[2])
        for name in ("worker", "beat"):
            check = here(SERVICES[name]["healthcheck"]["test"][1])
            assert subprocess.run(check, shell=True, env=site.env, cwd=tmp_path).returncode == 0
