"""What Kibitz's own commands share."""

from typing import Any

from django.core.management import BaseCommand, get_commands, load_command_class

from leagues.__about__ import __version__


class KibitzCommand(BaseCommand):
    """`kibitz --help` lists each of these with its `help`, so keep that to one line."""

    requires_system_checks: Any = []

    def get_version(self) -> str:
        return __version__


def overview() -> str:
    ours = sorted(name for name, app in get_commands().items() if app == "leagues")
    loaded = {name: load_command_class("leagues", name) for name in ours}
    width = max(map(len, ours))
    lines = "".join(
        f"  {name:{width}}  {command.help}\n"
        for name, command in loaded.items()
        if isinstance(command, KibitzCommand)
    )
    return (
        f"Usage: kibitz COMMAND [options]\n\n{lines}\n"
        "`kibitz COMMAND --help` explains one, and `kibitz --version` prints the version.\n"
        "Django's commands run too: `kibitz help --commands` lists them with these."
    )
