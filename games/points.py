"""Any other game, and old score sheets: the points are the facts."""

from collections.abc import Sequence

from games.base import MOST_POINTS, QUICK_PLAY, DealScore, Facts, Game, Options, Preset
from games.checks import check_zero_sum, sides_sitting_out
from games.fields import Flag, PerSide
from games.messages import Message, say, term


class Points(Game):
    key = "points"
    name = term("Any game (points only)")
    summary = term("Type in each side’s points. For other games and old score sheets.")
    table_sizes = range(2, 13)
    usual_table_size = 4
    team_sizes: tuple[int, ...] = (1, 2, 3, 4)
    come_and_go = True
    facts = (PerSide("scores", term("Points"), -MOST_POINTS, MOST_POINTS, True, required=True),)
    own_options = (
        Flag("lowest_wins", term("The lowest total wins"), default=False),
        Flag("zero_sum", term("Every deal adds up to zero"), default=False),
    )
    presets = {
        "classic": Preset(term("One deal"), {"deals": 1}),
        "running": Preset(term("Deal after deal, until you end it"), {}),
    }

    def preset_for(self, format_key: str) -> str:
        return "running" if format_key == QUICK_PLAY else super().preset_for(format_key)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        scores = facts["scores"]
        sat_out = sides_sitting_out(scores, "scores")
        points = tuple(score or 0 for score in scores)
        if options["zero_sum"]:
            check_zero_sum(points, "scores")
        return DealScore(points, say("as_entered", "points as entered"), sat_out=sat_out)

    def lowest_wins(self, options: Options) -> bool:
        return bool(options["lowest_wins"])

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        if options["zero_sum"]:
            check_zero_sum(totals, "totals")

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [say("rule_any_game", "Play by the rules that the director announces.")]

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [say("rule_points", "After each deal, write down every side’s points.")]
        if options["zero_sum"]:
            rules.append(say("rule_zero_sum", "The points of a deal must add up to 0."))
        return rules
