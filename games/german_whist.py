"""German Whist: two players, first playing for cards and then for tricks."""

from collections.abc import Sequence
from dataclasses import replace

from games.base import DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_52, pack
from games.checks import check_race, check_whole_deals
from games.decks import describe_ranks
from games.errors import Refusal
from games.fields import Choice, Field, Named, PerSide
from games.messages import Message, say, term
from games.statistics import Tally, average, share
from games.sums import award, void_deal

TRICKS = PerSide("tricks", term("Tricks"), 0, 26, required=True)


class GermanWhist(Game):
    key = "german_whist"
    name = term("German Whist")
    summary = term("Two players, 52 cards. Win good cards from the stock, then win the tricks.")
    other_names = ("Honeymoon Whist",)
    table_sizes = range(2, 3)
    usual_table_size = 2
    cards = pack(RANKS_52)
    facts = (TRICKS,)
    own_options = (
        Named(
            "counted",
            term("Tricks that count"),
            13,
            26,
            {26: term("All 26"), 13: term("The last 13")},
            default=26,
        ),
        Choice(
            "scoring",
            term("Scoring"),
            {
                "deal": term("1 for winning the deal"),
                "tricks": term("1 for each trick"),
                "over_half": term("1 for each trick over half"),
            },
            default="deal",
        ),
    )
    presets = {
        "all_tricks": Preset(term("One deal, all tricks count"), {"target": 1}),
        "endgame": Preset(
            term("The last 13 tricks, to 50"), {"counted": 13, "scoring": "tricks", "target": 50}
        ),
    }

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        return (replace(TRICKS, most=options["counted"]),)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        tricks, counted = facts["tricks"], options["counted"]
        if sum(tricks) != counted:
            message = say(
                "wrong_trick_count",
                "The tricks add up to %(sum)s instead of %(counted)s. Count again.",
                sum=sum(tricks),
                counted=counted,
            )
            raise Refusal(message, "tricks")
        if options["scoring"] == "tricks":
            return DealScore(tuple(tricks), term("1 for each trick"))
        most, half = max(tricks), counted // 2
        if most == min(tricks):
            return void_deal(sides, term("level: the deal does not count"))
        winner = {tricks.index(most)}
        if options["scoring"] == "deal":
            reason = say("most_tricks", "%(most)s tricks of %(all)s", most=most, all=counted)
            return award(winner, sides, reason, 1)
        reason = say("over_half", "%(most)s tricks − %(half)s", most=most, half=half)
        return award(winner, sides, reason, most - half)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        if options["scoring"] == "tricks":
            check_whole_deals(totals, options["counted"])
        else:
            check_race(totals, options, self.reach(options).most)

    def reach(self, options: Options) -> Reach:
        counted, scoring = options["counted"], options["scoring"]
        most = {"deal": 1, "tricks": counted, "over_half": counted - counted // 2}[scoring]
        return Reach(most, together=most, shared_out=scoring != "over_half")

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        tricks = [facts["tricks"] for facts, _ in deals]
        own = [each[side] for each in tricks]
        return [
            share("deals_won", term("Deals won"), (each[side] > each[1 - side] for each in tricks)),
            Tally("tricks", term("Tricks taken"), sum(own), sum(map(sum, tricks)), "share"),
            average("tricks_a_deal", term("Tricks a deal"), own),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_52, pattern),
            say(
                "rule_whist_deal",
                "Deal 13 cards each and turn the top of the stock face up. That first card’s suit "
                "is trumps for the whole deal. Always follow suit if you can.",
            ),
            say(
                "rule_whist_draw",
                "Whoever wins a trick gets the face-up card and leads next; the other player gets "
                "the card under it. Turn up a new one each time. When the stock is gone, play out "
                "your hands.",
            ),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        counted = options["counted"]
        scoring = {
            "deal": say(
                "rule_whist_most", "More tricks than your opponent score 1. A tie does not count."
            ),
            "tricks": say("rule_whist_each", "Both players score 1 for each trick."),
            "over_half": say(
                "rule_whist_over",
                "The winner scores 1 for each trick above %(half)s. A tie does not count.",
                half=counted // 2,
            ),
        }
        return [
            say("rule_whist_all", "All 26 tricks count.")
            if counted == 26
            else say("rule_whist_endgame", "Only the 13 tricks after the stock is gone count."),
            scoring[options["scoring"]],
        ]
