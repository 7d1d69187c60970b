"""Briscola for two or three players, or for two teams."""

from collections.abc import Sequence

from games.base import DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import BRISCOLA_VALUES, POINTS_IN_PACK, RANKS_40, pack
from games.checks import check_race, check_whole_deals
from games.decks import describe_ranks
from games.errors import Refusal
from games.families import BRISCOLA
from games.fields import Choice, PerSide
from games.messages import Message, say, term
from games.statistics import Tally, average, share
from games.sums import award, void_deal

NO_SINGLE_POINT = say(
    "single_point", "No card is worth 1, so no side can have exactly 1 point. Count again."
)


class Briscola(Game):
    key = "briscola"
    name = term("Briscola")
    summary = term("Two or three players, or two teams. 40 cards, and no need to follow suit.")
    family = BRISCOLA
    pattern = "italian"
    other_names = ("Brisca", "Briškula")
    table_sizes = range(2, 4)
    usual_table_size = 2
    team_sizes = (1, 2, 3)
    cards = pack(RANKS_40)
    facts = (PerSide("points", term("Card points"), 0, POINTS_IN_PACK, required=True),)
    own_options = (
        Choice(
            "scoring",
            term("Scoring"),
            {"deal": term("1 for winning the deal"), "points": term("Card points")},
            default="deal",
        ),
    )
    presets = {
        "best_of_three": Preset(term("Best of three"), {"target": 2}),
        "best_of_five": Preset(term("Best of five"), {"target": 3}),
        "five_deals": Preset(
            term("Card points over five deals"), {"scoring": "points", "deals": 5}
        ),
    }

    def table_sizes_for(self, team_size: int) -> range:
        return self.table_sizes if team_size == 1 else range(2, 3)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        points = facts["points"]
        if sum(points) != POINTS_IN_PACK:
            message = say(
                "wrong_card_points",
                "The points add up to %(sum)s instead of 120. Count again.",
                sum=sum(points),
            )
            raise Refusal(message, "points")
        if 1 in points:
            raise Refusal(NO_SINGLE_POINT, "points", side=points.index(1))
        if options["scoring"] == "points":
            return DealScore(tuple(points), term("card points"))
        most = max(points)
        if points.count(most) > 1:
            return void_deal(sides, term("level: the deal does not count"))
        reason = say("most_points", "%(most)s of 120", most=most)
        return award({points.index(most)}, sides, reason, 1)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        if options["scoring"] == "points":
            check_whole_deals(totals, POINTS_IN_PACK)
        else:
            check_race(totals, options, best_deal=1)

    def reach(self, options: Options) -> Reach:
        each_deal = POINTS_IN_PACK if options["scoring"] == "points" else 1
        return Reach(each_deal, together=each_deal, shared_out=True)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        points = [facts["points"] for facts, _ in deals]
        own = [each[side] for each in points]
        return [
            share("deals_won", term("Deals won"), (p[side] > sorted(p)[-2] for p in points)),
            average("card_points", term("Card points a deal"), own),
            Tally("cappotti", term("All 120 taken"), own.count(POINTS_IN_PACK)),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_40, pattern, BRISCOLA_VALUES),
            say(
                "rule_briscola_deal",
                "Deal three cards each and turn one up under the stock to show trumps. With three "
                "players, leave out one of the twos; with six, leave out all of them.",
            ),
            say(
                "rule_briscola_tricks",
                "Play any card you like. The best trump takes the trick, or else the best card of "
                "the suit led. Everyone then draws, starting with the winner, who leads.",
            ),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        if options["scoring"] == "points":
            return [say("rule_briscola_points", "Each side scores the card points it took.")]
        return [
            say(
                "rule_briscola_most",
                "The side with the most of the 120 card points scores 1. If two are level in "
                "front, the deal does not count.",
            )
        ]
