"""Any other game, and old score sheets: the points are the facts."""

from games.base import MOST_POINTS, DealScore, Facts, Game, Options, Preset
from games.errors import Refusal
from games.fields import Flag, PerSide
from games.messages import say, term


class Points(Game):
    key = "points"
    name = term("Any game (points only)")
    summary = term("Type in each side's points. For other games and old score sheets.")
    table_sizes = range(2, 13)
    usual_table_size = 4
    team_sizes = (1, 2, 3, 4)
    come_and_go = True
    facts = (PerSide("scores", term("Points"), -MOST_POINTS, MOST_POINTS, True, required=True),)
    own_options = (
        Flag("lowest_wins", term("The lowest total wins"), default=False),
        Flag("zero_sum", term("Every deal adds up to zero"), default=False),
    )
    presets = {"classic": Preset(term("One deal"), {"deals": 1})}

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        scores = facts["scores"]
        sat_out = frozenset(side for side in range(sides) if scores[side] is None)
        if sides - len(sat_out) < 2:
            raise Refusal(say("too_few_playing", "At least two sides play each deal."), "scores")
        points = tuple(score or 0 for score in scores)
        if options["zero_sum"] and sum(points):
            message = say(
                "not_zero_sum", "The points add up to %(sum)s instead of 0.", sum=sum(points)
            )
            raise Refusal(message, "scores")
        return DealScore(points, say("as_entered", "points as entered"), sat_out=sat_out)

    def lowest_wins(self, options: Options) -> bool:
        return bool(options["lowest_wins"])
