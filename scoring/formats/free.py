"""No draw at all: staff make tables as people sit down."""

from collections.abc import Mapping
from typing import Any

from games.base import Game
from games.errors import Conflict
from games.messages import Message, say, term
from games.rules import Rules
from scoring.formats.base import Draw, Format
from scoring.records import Stage


class Free(Format):
    key = "free"
    name = term("Free play")
    summary = term("Tables form as people sit down. Everyone plays as often as they like.")
    has_draw = False
    shares_sides = True
    allows_resting = False

    def check_entry(self, game: Game, options: Mapping[str, Any], players: int) -> None:
        """Someone who comes alone to a game for pairs finds a partner at the table."""
        super().check_entry(game, options, max(players, min(game.team_sizes)) if players else 0)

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
