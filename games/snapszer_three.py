"""Hármas snapszer: the caller names trumps and plays alone against the other two."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games import bands, snapszer
from games.asking import refuse_unasked
from games.bands import band_fields, read_band
from games.base import Counting, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_24, SCHNAPSEN_VALUES, pack
from games.checks import check_not_negative
from games.decks import describe_ranks, rank_name
from games.doubling import KONTRA, allowed_doublings, tally_doubled
from games.errors import Refusal
from games.families import SNAPSZER
from games.fields import Choice, Field, Flag, missing
from games.messages import Message, say, term
from games.snapszer import CALLER, SITTING_OUT, THROWN_IN_VALUE
from games.statistics import Tally, share
from games.sums import DEALT_AGAIN, award, void_deal

PLAYERS = 3
ENDINGS = {key: label for key, label in snapszer.ENDINGS.items() if key != "early_claim"}
HELD_ACE = Flag(
    "held_ace", term("The caller held an ace"), default=False, only_if={"ending": ("thrown_in",)}
)
DEALER_LEFT = Flag(
    "dealer_left",
    term("Has left the table, and scores nothing"),
    default=False,
    folded_under=SITTING_OUT.label,
)
# What a program may note with an ending, though the form does not ask.
MAY_BE_GIVEN = {"snapszer": ("band", "points"), "thrown_in": ("won",)}


class SnapszerThree(Game):
    key = "snapszer_three"
    name = term("Snapszer for three")
    summary = term("Three players, 24 cards. The caller names trumps and plays alone.")
    family = SNAPSZER
    pattern = "tell"
    other_names = ("hármas snapszer", "Snapszli")
    table_sizes = range(PLAYERS, PLAYERS + 2)
    usual_table_size = PLAYERS
    cards = pack(RANKS_24)
    counting = Counting(trick_size=PLAYERS)
    facts = (
        CALLER,
        Choice("ending", term("How it ended"), ENDINGS, required=True, preselected="claim"),
        replace(snapszer.WON, label=term("The caller won")),
        *band_fields(*bands.LOSERS, only_if={"ending": ("claim",)}),
        KONTRA.fact(unless={"ending": ("thrown_in", "redeal")}),
        HELD_ACE,
        replace(SITTING_OUT, scores_unless=DEALER_LEFT.name),
        DEALER_LEFT,
    )
    asked_first = ("caller", "sitting_out", "won", "band", "kontra")
    own_options = (
        snapszer.SNAPSZER_VALUE,
        KONTRA.option(3),
        Flag("ace_doubles", term("Throwing in with an ace costs double"), default=True),
        snapszer.SOLO_FACTOR,
        Flag(
            "dealer_shares",
            term("Allow tables of four"),
            default=False,
            help=term("The dealer sits out and scores whatever the caller scores."),
        ),
    )
    presets = {
        "classic": Preset(term("To 24, up to Subkontra"), {"target": 24}),
        "short": Preset(term("To 7, up to Subkontra"), {"target": 7}),
        "series": snapszer.SERIES,
    }

    def traits_for(self, options: Options) -> Mapping[str, Any]:
        return {"table_sizes": range(PLAYERS, PLAYERS + 1 + options["dealer_shares"])}

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        needed = dict.fromkeys(("sitting_out", "dealer_left"), sides > PLAYERS)
        needed["held_ace"] = options["ace_doubles"]
        facts = allowed_doublings(self.facts, options)
        return tuple(fact for fact in facts if needed.get(fact.name, True))

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        refuse_unasked(self.facts, facts, sides, MAY_BE_GIVEN.get(facts["ending"], ()))
        check_dealer(facts, options, sides)
        if facts["ending"] == "redeal":
            return void_deal(sides, DEALT_AGAIN)
        if facts["caller"] is None:
            raise missing(CALLER)
        factors = [KONTRA.factor(facts["kontra"], options)]
        winners = {facts["caller"], facts["sitting_out"]} - {None}
        if snapszer.caller_won(facts):
            factors.append((term("alone"), options["solo_factor"]))
        else:
            winners = set(range(sides)) - winners
        gone = frozenset({facts["sitting_out"]} - {None} if facts["dealer_left"] else ())
        score = award(winners - gone, sides, *self.value(facts, options), factors)
        return replace(score, sat_out=gone)

    def value(self, facts: Facts, options: Options) -> tuple[Message, int]:
        if facts["ending"] == "last_trick":
            return bands.LAST_TRICK_VALUE
        if facts["held_ace"] and options["ace_doubles"]:
            return term("thrown in with an ace"), 2 * THROWN_IN_VALUE
        return snapszer.base_value(facts, read_band(facts, self.cards), options)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_not_negative(totals)

    def reach(self, options: Options) -> Reach:
        alone = snapszer.best_deal(options) * options["solo_factor"]
        most = max(alone, THROWN_IN_VALUE * (1 + options["ace_doubles"]))
        return Reach(most, together=2 * most)

    def suggest(self, earlier: Sequence[Facts], sides: int) -> Facts:
        return snapszer.next_call(earlier, sides, PLAYERS)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        calls = [facts for facts, _ in deals if facts["caller"] == side]
        announced = (facts["won"] for facts in calls if facts["ending"] == "snapszer")
        played = [(facts, score) for facts, score in deals if facts["sitting_out"] != side]
        return [
            share("calls_won", term("Calls won"), (bool(facts["won"]) for facts in calls)),
            tally_doubled(played, side),
            share("snapszers_won", snapszer.SNAPSZERS_WON, announced),
            *super().tally_deals(played, side),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_24, pattern, SCHNAPSEN_VALUES),
            say(
                "rule_snapszer_three_call",
                "Deal eight cards each, four at a time. The player after the dealer is the caller, "
                "who names trumps on seeing four cards, leads, and plays alone. The other two "
                "count their tricks together. The call moves on one seat with every deal.",
            ),
            bands.STRICT_RULE,
            bands.describe_marriage(rank_name("K", pattern), rank_name("Q", pattern)),
            bands.CLAIM_RULE,
            say(
                "rule_snapszer_three_announce",
                "Only the caller may announce a Snapszer: 66 before the others take a trick.",
            ),
            KONTRA.describe(options),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [
            bands.BAND_RULE,
            say(
                "rule_snapszer_three_winners",
                "If the caller loses, each opponent writes down the full value. If nobody claims, "
                "the last trick scores 1.",
            ),
            snapszer.describe_snapszer_value(options),
            snapszer.FAULTS_RULE,
        ]
        if options["ace_doubles"]:
            rules.append(say("rule_held_ace", "Giving up with an ace in hand costs 4 instead."))
        rules += snapszer.describe_solo(options)
        if options["dealer_shares"]:
            rules.append(
                say(
                    "rule_dealer_shares",
                    "At a table of four the dealer sits out and scores whatever the caller scores.",
                )
            )
        return rules

    def house_rules(self, options: Options) -> list[Message]:
        return [
            term("the length of a game"),
            term("the cost of giving up"),
            *[term("the multiplier for a lone winner")] * (options["solo_factor"] > 1),
            *[term("the dealer’s share")] * options["dealer_shares"],
        ]


def check_dealer(facts: Facts, options: Options, sides: int) -> None:
    dealer = facts["sitting_out"]
    if sides == PLAYERS:
        if dealer is None:
            return
        message = say("nobody_sits_out", "At a table of three, nobody sits out. Leave that empty.")
    elif not options["dealer_shares"]:
        message = say(
            "no_table_of_four",
            "These rules have no tables of four. Seat three, or allow four in the event’s rules.",
        )
    elif dealer is None:
        if facts["ending"] == "redeal":
            return
        message = say("sitting_out_needed", "At a table of four, say who sits out.")
    elif dealer == facts["caller"]:
        message = say(
            "caller_sat_out", "The caller cannot be sitting out. Choose a caller who played."
        )
    else:
        return
    raise Refusal(message, "sitting_out")
