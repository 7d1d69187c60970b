import json

import pytest

from leagues.__about__ import __version__
from tests.processes import Installation, free_port

pytestmark = pytest.mark.slow


def test_scoring_and_seating_need_no_home_folder(tmp_path):
    site = Installation(tmp_path)
    match = {"game": "schnapsen", "sides": 2, "deals": []}
    assert json.loads(site.run("score", stdin=json.dumps(match)).stdout)["totals"] == [0, 0]
    seats = site.run("seat", "--players", 8, "--rounds", 1, "--format", "json")
    assert len(json.loads(seats.stdout)[0]) == 2
    assert not site.home.exists()


def test_help_and_the_version_need_no_home_folder(tmp_path):
    site = Installation(tmp_path)
    assert "  backup  " in site.run().stdout
    assert site.run("--version").stdout == site.run("backup", "--version").stdout
    assert site.run("version").stdout.strip() == __version__
    assert not site.home.exists()


def test_a_token_is_all_that_is_printed_even_on_a_new_installation(tmp_path):
    site = Installation(tmp_path, DJANGO_SUPERUSER_PASSWORD="a long password")
    site.run("createsuperuser", "--noinput", "--username", "ann", "--email", "ann@example.org")
    done = site.run("token", "ann")
    assert done.stdout.startswith("kbz_")
    assert (len(done.stdout.split()), done.stderr) == (1, "")


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({}, ["token", "nobody"], "no active user"),
        ({}, ["serve", "--port", "70000"], "from 1 to 65535"),
        ({}, ["restore", "missing.sqlite3"], "no file missing.sqlite3"),
        ({"DATABASE_URL": "nonsense"}, ["token", "ann"], "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://127.0.0.1:{port}/x"}, ["token", "ann"], "database reported"),
        ({"KIBITZ_HOME": "/dev/null/home"}, ["token", "ann"], "Not a directory"),
    ],
)
def test_a_failure_is_a_message_and_never_a_traceback(tmp_path, settings, arguments, cause):
    settings = {name: value.format(port=free_port()) for name, value in settings.items()}
    done = Installation(tmp_path, **settings).run(*arguments, check=False)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_settings_for_tls_pass_the_deployment_check(tmp_path):
    site = Installation(tmp_path, KIBITZ_URL="https://scores.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.mark.parametrize("chosen", ["", "1"])
def test_an_accented_name_is_served_and_preloading_is_a_choice(tmp_path, chosen):
    site = Installation(tmp_path, KIBITZ_URL="https://bücher.example", KIBITZ_HSTS_PRELOAD=chosen)
    policy = site.python(
        "from django.test import Client;"
        "page = Client().get('/', secure=True, HTTP_HOST='xn--bcher-kva.example');"
        "print(page.status_code, page['Strict-Transport-Security'])"
    )
    assert policy.startswith("200 max-age")
    assert ("preload" in policy) == bool(chosen)
