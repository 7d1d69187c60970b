"""Formats whose director chooses what orders the entries at the start."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.base import Game
from games.fields import Choice, Field
from games.messages import term
from scoring.formats.base import Format

SEEDING = Choice(
    "seeding",
    term("Seeding"),
    {
        "lot": term("By lot"),
        "rating": term("By rating"),
        "previous_stage": term("By the previous stage"),
        "entry_order": term("In order of entry"),
    },
    default="lot",
)
# Where the first order is itself the table, staff expect the one that they typed.
FIRST_ORDER = replace(SEEDING, label=term("First order"), default="entry_order")


class SeededFormat(Format):
    def resolve_later_options(self, game: Game, given: object, tickets: int) -> dict[str, Any]:
        is_chosen = isinstance(given, dict) and "seeding" in given
        usual = {} if is_chosen else {"seeding": "previous_stage"}
        return self.resolve_options(game, given) | usual

    def options_to_ask(self, game: Game, *, is_first: bool) -> list[Field]:
        ways = {key: name for key, name in SEEDING.choices.items() if key != "previous_stage"}
        return [
            replace(option, choices=ways)
            if is_first and isinstance(option, Choice) and option.name == SEEDING.name
            else option
            for option in super().options_to_ask(game, is_first=is_first)
        ]

    def seeding(self, options: Mapping[str, Any], *, is_first: bool) -> str:
        return options.get("seeding") or super().seeding(options, is_first=is_first)
