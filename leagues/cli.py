"""The `kibitz` command: Django's own, plus set-up on first use and failures as plain messages."""

import os
import sys
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError

from games.errors import Refusal
from leagues import home

NEEDS_NO_HOME = {"score", "referee", "seat", "check", "help", "version"}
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
    arguments = sys.argv[1:]
    if arguments[:1] == ["serve"]:
        os.environ["KIBITZ_SERVING"] = "1"  # The server's own processes inherit it.
    try:
        _prepare(arguments)
        execute_from_command_line(["kibitz", *arguments])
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


def _prepare(arguments: list[str]) -> None:
    django.setup()
    command = arguments[0] if arguments else "help"
    app = get_commands().get(command)
    if app is None or command in NEEDS_NO_HOME or {"-h", "--help"} & set(arguments):
        return
    from leagues.hosting import database  # Its models can load only after django.setup().

    if database.is_embedded():
        home.create(settings.KIBITZ_HOME)
    if command in DJANGO_COMMANDS_ON_DATA or (app == "leagues" and command not in PREPARES_ITSELF):
        database.prepare(upgrade=database.is_embedded())


def _fail(error: Exception) -> NoReturn:
    if isinstance(error, CommandError | ImproperlyConfigured | OSError | Refusal):
        sys.exit(f"kibitz: {error}")
    if isinstance(error, DatabaseError):
        sys.exit(f"kibitz: The database reported a fault: {str(error).strip()}")
    sys.exit(f"kibitz: Unexpected {type(error).__name__}: {error}\nAdd --traceback for details.")
