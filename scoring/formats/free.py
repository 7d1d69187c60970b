"""No draw at all: staff make tables as people sit down."""

from collections.abc import Mapping
from typing import Any

from games.errors import Conflict
from games.messages import Message, say, term
from games.rules import Rules
from scoring.formats.base import Draw, Format
from scoring.records import Stage


class Free(Format):
    key = "free"
    name = term("Free play")
    summary = term("Make tables as people sit down. Everyone plays as often as they like.")
    has_draw = False
    allows_resting = False

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        return [
            say(
                "free_plan",
                "There is no draw. You open a table whenever people sit down, "
                "and finish the event when play is over.",
            )
        ]

    def draw(self, stage: Stage) -> Draw:
        raise Conflict(say("no_draw", "Free play has no draw. Say who sits at each table."))

    def is_over(self, stage: Stage) -> bool:
        return False

    def due(self, stage: Stage) -> list[int]:
        return []
