"""Django's extractor, taught the calls of `games.messages` and where this project's strings are."""

from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

SOURCES = ("games", "scoring", "leagues", "templates")


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=say:2",
        "--keyword=say_count:2,3",
        "--keyword=term",
        "--keyword=term_in:1c,2",
    ]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        others = [path.name for path in Path().iterdir() if path.name not in SOURCES]
        options |= {
            "ignore_patterns": [*others, *options["ignore_patterns"]],
            "all": options["all"] or not options["locale"],
            "add_location": "file",
            "no_obsolete": True,
        }
        super().handle(*args, **options)
