"""Kettes snapszer: Schnapsen in which a Snapszer may be announced and a deal doubled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games import bands, two_handed
from games.asking import refuse_unasked
from games.bands import band_fields, read_band
from games.base import Counting, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.bummerl import SCHNEIDER, describe_schneider, schneider_games
from games.cards import RANKS_20, RANKS_24, pack
from games.checks import check_race
from games.decks import rank_name
from games.doubling import KONTRA, allowed_doublings, tally_doubled
from games.errors import Refusal
from games.families import SNAPSZER
from games.fields import Choice, Field, Flag
from games.messages import Message, say, term
from games.snapszer import ENDINGS, SNAPSZER_VALUE, SNAPSZERS_WON, base_value, best_deal, caller_won
from games.statistics import Tally, games_won, share
from games.sums import award
from games.two_handed import BAND_LABELS, BY, FALSE_CLAIM

HAND = 5
ENDING = replace(two_handed.ENDING, choices={**two_handed.ENDINGS, "snapszer": ENDINGS["snapszer"]})
WON = Flag("won", term("The Snapszer was made"), nullable=True, only_if={"ending": ("snapszer",)})
WITHOUT_BAND = ("played_out", "revoke", "snapszer")
KONTRA_RULE = say(
    "rule_kontra_two", "A Kontra doubles the deal, however it ends. The steps are: %(ladder)s."
)


def ranks_of(options: Options) -> str:
    return RANKS_24 if options["nines"] else RANKS_20


class SnapszerTwo(Game):
    key = "snapszer_two"
    name = term("Snapszer for two")
    summary = term(
        "Two players, 20 cards, with Snapszer and Kontra. A Hungarian who says “snapszer” often "
        "means this game."
    )
    family = SNAPSZER
    pattern = "tell"
    other_names = ("kettes snapszer", "Snapszli")
    table_sizes = range(2, 3)
    usual_table_size = 2
    cards = pack(RANKS_20)
    counting = Counting(trick_size=2)
    facts = (
        ENDING,
        replace(BY, help=term("Who claimed, closed, announced, took the last trick or fouled.")),
        WON,
        *band_fields(*BAND_LABELS, unless={"ending": WITHOUT_BAND}),
        KONTRA.fact(),
    )
    own_options = (
        replace(SNAPSZER_VALUE, nullable=True, help=term("Leave it empty to forbid announcing.")),
        KONTRA.option(1),
        Choice(
            "failed_close",
            term("A failed close costs"),
            {"standard": term("2, or 3 against no trick"), "one": term("Always 1")},
            default="standard",
        ),
        FALSE_CLAIM,
        Flag("nines", term("24 cards, with the nines"), default=False),
        SCHNEIDER,
    )
    presets = {
        "classic": Preset(term("To 7, with Kontra"), {"target": 7}),
        "two_games": Preset(
            term("Two games to win, without Kontra"), {"target": 7, "wins": 2, "max_kontra": 0}
        ),
    }

    def traits_for(self, options: Options) -> Mapping[str, Any]:
        return {"cards": pack(ranks_of(options))}

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        facts = {fact.name: fact for fact in allowed_doublings(self.facts, options)}
        if options["snapszer_value"] is None:
            facts["ending"] = two_handed.ENDING
            del facts["won"]
        return tuple(facts.values())

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        ending, winner = facts["ending"], two_handed.winner_of(facts)
        refuse_unasked(self.facts, facts, sides, ("band", "points") if ending == "snapszer" else ())
        band = read_band(facts, pack(ranks_of(options)))
        if ending == "snapszer":
            check_announcing(options)
            winner = winner if caller_won(facts) else 1 - winner
            reason, value = base_value(facts, band, options)
        elif ending == "close_failed" and options["failed_close"] == "one":
            reason, value = term("failed close"), 1
        else:
            reason, value = two_handed.ending_value(ending, band, options)
        return award({winner}, sides, reason, value, [KONTRA.factor(facts["kontra"], options)])

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_race(totals, options, best_deal(options))

    def reach(self, options: Options) -> Reach:
        return Reach(best_deal(options), together=best_deal(options))

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        return schneider_games(totals, options)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        own = (facts for facts, _ in deals if facts["by"] == side)
        announced = (facts["won"] for facts in own if facts["ending"] == "snapszer")
        return [
            *two_handed.tally_endings(deals, side),
            share("snapszers_won", SNAPSZERS_WON, announced),
            tally_doubled(deals, side),
        ]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [games_won(games, side)]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        lead = say(
            "rule_snapszer_two_lead",
            "When it is your lead and three or more cards still lie face down, you may exchange "
            "the %(rank)s of trumps for the card turned up, and you may close the stock. The "
            "players take turns to deal.",
            rank=rank_name("J", pattern),
        )
        return [
            *two_handed.describe_stock_play(ranks_of(options), HAND, [lead], pattern),
            KONTRA.describe(options, KONTRA_RULE),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        return [
            bands.BAND_RULE,
            two_handed.ENDINGS_RULE,
            two_handed.FAILED_CLOSE_RULE
            if options["failed_close"] == "standard"
            else say("rule_failed_close_one", "If you close and miss 66, your opponent scores 1."),
            describe_announcing(options),
            *two_handed.describe_faults(options),
            *describe_schneider(options),
        ]

    def house_rules(self, options: Options) -> list[Message]:
        return [
            *[term("the value of a Snapszer")] * (options["snapszer_value"] is not None),
            term("the highest doubling"),
            term("what a close is worth"),
            term("the cost of a false claim or a revoke"),
            *[term("playing with the nines")] * options["nines"],
            *[term("counting a game won to nothing twice")] * options["schneider_double"],
        ]


def check_announcing(options: Options) -> None:
    if options["snapszer_value"] is None:
        message = say(
            "no_announcing",
            "These rules have no Snapszer. Choose another ending, or change the event’s rules.",
        )
        raise Refusal(message, "ending")


def describe_announcing(options: Options) -> Message:
    if options["snapszer_value"] is None:
        return say("rule_no_snapszer", "Nobody may announce a Snapszer.")
    return say(
        "rule_snapszer_two_announce",
        "On the first trick either player may announce a Snapszer: 66 before the opponent takes a "
        "trick. It is worth %(value)s, to that player if it is made and to the opponent if not.",
        value=options["snapszer_value"],
    )
