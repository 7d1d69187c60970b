"""The game of docs/adding-a-game.md. Importing this module does not register it."""

from games.base import DealScore, Facts, Game, Options, Preset
from games.cards import RANKS_52, pack
from games.errors import Refusal
from games.fields import Choice, Flag, PerSide, Side
from games.messages import say, term


class Hearts(Game):
    key = "hearts"
    name = term("Hearts")
    summary = term("Four players avoid hearts and the queen of spades.")
    table_sizes = range(4, 5)
    usual_table_size = 4
    cards = pack(RANKS_52)
    facts = (
        PerSide("taken", term("Penalty points"), 0, 26, required=True),
        Choice(
            "play",
            term("Play was"),
            {"fair": term("Fair"), "foul": term("Foul")},
            preselected="fair",
        ),
        Side(
            "offender",
            term("Who revoked"),
            nullable=True,
            nobody=term("Not known"),
            only_if={"play": ("foul",)},
        ),
    )
    own_options = (Flag("moon", term("Shooting the moon"), default=True),)
    presets = {"classic": Preset(term("To 100"), {"target": 100})}

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        taken = facts["taken"]
        if sum(taken) != 26:
            raise Refusal(say("not_26", "The penalty points must add up to 26."), "taken")
        if facts["play"] == "foul":
            points = tuple(26 * (side == facts["offender"]) for side in range(sides))
            return DealScore(points, term("revoke"))
        if options["moon"] and 26 in taken:
            return DealScore(tuple(26 - each for each in taken), term("shot the moon"))
        return DealScore(tuple(taken), term("penalty points"))

    def lowest_wins(self, options: Options) -> bool:
        return True
