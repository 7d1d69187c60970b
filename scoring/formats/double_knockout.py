"""Out after two losses."""

from collections.abc import Mapping
from typing import Any

from games.base import Game
from games.fields import Field
from games.messages import Message, say, term
from games.rules import Rules
from scoring.brackets.layout import Layout, double_elimination
from scoring.formats.bracket_format import BracketFormat, Plan, describe_byes, too_few_for_a_bracket
from scoring.formats.seeded import SEEDING
from scoring.records import Stage


class DoubleKnockout(BracketFormat):
    key = "double_knockout"
    name = term("Double knock-out")
    summary = term("A first loss sends you to the losers’ side; a second puts you out.")

    def suits(self, game: Game) -> bool:
        return 2 in game.table_sizes

    def options(self, game: Game) -> tuple[Field, ...]:
        return (SEEDING,)

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        if entries < 2:
            return [too_few_for_a_bracket(2)]
        return [
            say(
                "double_knockout_rounds",
                "%(entries)s entries: %(rounds)s rounds, and two losses put you out.",
                entries=entries,
                rounds=2 * (entries - 1).bit_length(),
            ),
            *describe_byes(entries),
            say("final_replayed", "If the unbeaten finalist loses, a second final decides."),
        ]

    def layout(self, stage: Stage, plan: Plan) -> Layout:
        return double_elimination(len(plan["lines"]))
