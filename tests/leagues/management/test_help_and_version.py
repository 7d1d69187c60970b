"""`released_flags.txt` lists every command of release 1.0, with its flags. Never edit it."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from leagues import cli
from leagues.__about__ import __version__

LINES = Path(__file__).with_name("released_flags.txt").read_text("utf-8").splitlines()
RELEASED = {name: flags for name, *flags in map(str.split, LINES)}
OURS = sorted({name for name, app in get_commands().items() if app == "leagues"} - {"makemessages"})


@pytest.fixture
def kibitz(monkeypatch, capsys):
    """Without the `db` fixture, so a command that touched the database would fail."""
    monkeypatch.setattr("os.environ", dict(cli.os.environ))
    monkeypatch.setattr("django.setup", lambda: None)  # Again, it would reset the logging.

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["kibitz", *arguments])
        try:
            cli.main()
        except SystemExit as stop:
            assert not stop.code
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("asked", ["--version", "version", *(f"{name} --version" for name in OURS)])
def test_the_version_is_kibitzs_own(kibitz, asked):
    assert kibitz(*asked.split()) == f"{__version__}\n"


@pytest.mark.parametrize("asked", ["", "help", "--help", "-h"])
def test_help_lists_kibitzs_commands_with_a_line_each(kibitz, asked):
    printed = kibitz(*asked.split())
    assert re.findall(r"^  (\w+)  +[A-Z].+\.$", printed, re.MULTILINE) == OURS
    assert "kibitz help --commands" in printed


def test_djangos_commands_are_still_listed_and_explained(kibitz):
    assert {"migrate", "createsuperuser", "serve"} <= set(kibitz("help", "--commands").split())
    assert "--fake" in kibitz("help", "migrate")


@pytest.mark.parametrize(("name", "flags"), RELEASED.items())
def test_a_released_command_keeps_its_flags(name, flags):
    usage = load_command_class("leagues", name).create_parser("kibitz", name).format_help()
    assert set(flags) <= set(re.findall(r"--[\w-]+", usage))
