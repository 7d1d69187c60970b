"""The `kibitz` command: Django's own, plus set-up on first use and failures as plain messages."""

import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import django
import polib
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError

from games.errors import Refusal
from leagues.__about__ import __version__
from leagues.hosting import home
from leagues.management.base import overview

NEEDS_NO_HOME = {"score", "referee", "seat", "check"}
ESCAPES_ITS_OUTPUT = {"score", "referee"}
PREPARES_ITSELF = {"serve", "restore"}
DJANGO_COMMANDS_ON_DATA = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "shell",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leagues.settings")
    gc.set_threshold(50_000)  # Imports make many small records and no cycles.
    arguments = sys.argv[1:]
    if arguments[:1] == ["serve"]:
        os.environ["KIBITZ_SERVING"] = "1"  # The server's own processes inherit it.
    if ESCAPES_ITS_OUTPUT.isdisjoint(arguments[:1]):
        _print_any_letter()
    try:
        _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python must not flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except Exception as error:
        if "--traceback" in arguments:
            raise
        _fail(error)


def _print_any_letter() -> None:
    """Redirected output on Windows starts in a code page, which may have no “ő”."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    if arguments[:1] in (["version"], ["--version"]):
        print(__version__)
        return
    compile_translations()
    django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(overview())
        return
    _prepare(arguments)
    execute_from_command_line(["kibitz", *arguments])


def _prepare(arguments: list[str]) -> None:
    command = arguments[0]
    app = get_commands().get(command)
    if app is None or command in NEEDS_NO_HOME or {"-h", "--help", "--version"} & set(arguments):
        return
    from leagues.hosting import database  # Its models can load only after django.setup().

    if database.is_embedded():
        home.create(settings.KIBITZ_HOME)
    if command == "migrate" and not database.is_current():
        database.back_up_before_migrating()
    if command in DJANGO_COMMANDS_ON_DATA or (app == "leagues" and command not in PREPARES_ITSELF):
        database.prepare(upgrade=database.is_embedded())


def compile_translations() -> None:
    """Wheels come compiled. A checkout catches up here, with no need for GNU gettext."""
    if not Path(__file__).parent.with_name("manage.py").exists():
        return
    for source in Path(__file__).with_name("locale").rglob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            unfinished = source.with_suffix(f".{os.getpid()}.mo")
            with suppress(PermissionError):
                polib.pofile(str(source)).save_as_mofile(str(unfinished))
                unfinished.replace(compiled)


def _fail(error: Exception) -> NoReturn:
    if isinstance(error, CommandError | ImproperlyConfigured | OSError | Refusal):
        sys.exit(f"kibitz: {error}")
    if isinstance(error, DatabaseError):
        sys.exit(f"kibitz: The database reported a fault: {str(error).strip()}")
    sys.exit(f"kibitz: Unexpected {type(error).__name__}: {error}\nAdd --traceback for details.")
