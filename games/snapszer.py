"""Snapszer: Hungarian Schnapsen for four, with a called partner and Kontra."""

from collections.abc import Sequence
from dataclasses import replace

from games import bands
from games.bands import BAND_VALUES, BANDS, band_fields, need_band, read_band
from games.base import Counting, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_24, SCHNAPSEN_VALUES, in_order, pack
from games.checks import check_not_negative
from games.decks import describe_ranks, rank_name
from games.doubling import KONTRA, allowed_doublings, fully_doubled, tally_doubled
from games.errors import Refusal
from games.families import SNAPSZER
from games.fields import Choice, Field, Flag, Side, Whole, missing
from games.messages import Message, Ref, say, term
from games.partners import PARTNER, callers_side, check_partner, tally_calls, tally_partners
from games.statistics import Tally, share
from games.sums import DEALT_AGAIN, award, void_deal

PLAYERS = 4
THROWN_IN_VALUE = 2

ENDINGS = {
    "claim": term("Claimed 66"),
    "last_trick": term("Last trick"),
    "snapszer": term("Snapszer announced"),
    "early_claim": term("66 before the called card"),
    "thrown_in": term("Thrown in"),
    "redeal": term("Dealt again"),
}
# The edge names a card in the words of the table's deck.
CARDS = {
    card: Message("card", "%(card)s", {"card": Ref("card", card)}) for card in in_order(RANKS_24)
}

REDEAL = {"ending": ("redeal",)}
DETAILS = term("Called card and exact points")

CALLER = Side("caller", term("Caller"), nullable=True, nobody=None)
WON = Flag(
    "won",
    term("The caller’s side won"),
    nullable=True,
    only_if={"ending": ("claim", "last_trick", "snapszer")},
)
SITTING_OUT = Side(
    "sitting_out", term("Sitting out"), nullable=True, nobody=None, rests_before="caller"
)

SNAPSZER_VALUE = Whole("snapszer_value", term("Value of a Snapszer"), 1, 1000, default=6)
SOLO_FACTOR = Whole("solo_factor", term("Multiplier for a lone winner"), 1, 100, default=1)
SNAPSZERS_WON = term("Snapszers won")
FAULTS_RULE = say(
    "rule_snapszer_faults",
    "Giving up before play gives each opponent 2. A false claim or a card that is not "
    "allowed loses the deal, at the value the director sets.",
)
SERIES = Preset(term("Series: everyone calls twice"), {"circuits": 2})


class Snapszer(Game):
    key = "snapszer"
    name = term("Snapszer")
    summary = term("Four players, or five with the dealer out. A called card picks the partner.")
    family = SNAPSZER
    pattern = "tell"
    other_names = ("négyes snapszer", "Snapszli")
    table_sizes = range(4, 6)
    usual_table_size = 4
    cards = pack(RANKS_24)
    counting = Counting(trick_size=PLAYERS)
    facts = (
        CALLER,
        replace(PARTNER, other_than=("caller", "sitting_out"), unless=REDEAL),
        Choice("ending", term("How it ended"), ENDINGS, required=True, preselected="claim"),
        WON,
        *band_fields(
            *bands.LOSERS,
            only_if={"ending": ("claim", "last_trick", "early_claim")},
            folded_under=DETAILS,
        ),
        KONTRA.fact(unless=REDEAL),
        Choice(
            "called_card",
            term("Called card"),
            CARDS,
            nullable=True,
            unless=REDEAL,
            folded_under=DETAILS,
        ),
        SITTING_OUT,
    )
    # Most deals end in a claim, so the ending comes after the answers that need a tap.
    asked_first = ("caller", "sitting_out", "partner", "won", "band", "kontra", "called_card")
    own_options = (
        KONTRA.option(3),
        SNAPSZER_VALUE,
        SOLO_FACTOR,
        Choice(
            "doubling",
            term("Rekontra and above are said"),
            {
                "after_first_trick": term("After the first trick"),
                "before_play": term("Before the first card"),
            },
            default="after_first_trick",
        ),
    )
    presets = {
        "classic": Preset(term("To 24, up to Subkontra"), {"target": 24}),
        "long_ladder": Preset(term("To 24, all seven doublings"), {"target": 24, "max_kontra": 7}),
        "series": SERIES,
    }

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        facts = allowed_doublings(self.facts, options)
        return tuple(fact for fact in facts if fact is not SITTING_OUT or sides > PLAYERS)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        check_sitting_out(facts, sides)
        if facts["ending"] == "redeal":
            check_nothing_played(facts)
            return void_deal(sides, DEALT_AGAIN)
        if facts["caller"] is None:
            raise missing(CALLER)
        check_partner(facts)
        factors = [KONTRA.factor(facts["kontra"], options)]
        won = caller_won(facts)
        reason, base = base_value(facts, read_band(facts, self.cards), options)
        sat_out = frozenset({facts["sitting_out"]} - {None})
        if won and facts["partner"] is None:
            factors.append((term("alone"), options["solo_factor"]))
        if not won:
            winners = set(range(sides)) - callers_side(facts) - sat_out
        else:
            winners = {facts["caller"]} if facts["ending"] == "early_claim" else callers_side(facts)
        return replace(award(winners, sides, reason, base, factors), sat_out=sat_out)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_not_negative(totals)

    def reach(self, options: Options) -> Reach:
        best = best_deal(options)
        alone = best * options["solo_factor"]
        return Reach(alone, together=max(alone, best * (PLAYERS - 1)))

    def suggest(self, earlier: Sequence[Facts], sides: int) -> Facts:
        return next_call(earlier, sides, PLAYERS)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        announced = (
            facts["won"]
            for facts, _ in deals
            if facts["ending"] == "snapszer" and side in callers_side(facts)
        )
        return [
            *tally_calls(deals, side),
            tally_doubled(deals, side),
            share("snapszers_won", SNAPSZERS_WON, announced),
            *super().tally_deals(deals, side),
            *tally_partners(deals, side),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_24, pattern, SCHNAPSEN_VALUES),
            say(
                "rule_snapszer_call",
                "Four play, with six cards each; at a table of five the dealer rests. After "
                "seeing three cards, the caller names a card. That suit is trumps, and whoever "
                "has the card is the caller’s partner but does not say so. Calling one of your "
                "own cards means playing alone. The call moves on one seat with every deal.",
            ),
            say(
                "rule_snapszer_tricks",
                "The caller leads and play runs anticlockwise. You must follow suit; with none "
                "of that suit you must trump. If one of the cards allowed would take the lead in "
                "the trick, you must play such a card.",
            ),
            bands.describe_marriage(rank_name("K", pattern), rank_name("Q", pattern)),
            bands.CLAIM_RULE,
            say(
                "rule_snapszer_pooling",
                "Until the called card falls, everyone counts only their own tricks. After that, "
                "partners count together.",
            ),
            say(
                "rule_snapszer_announce",
                "Snapszer is a promise to reach 66 before the other side takes a trick. The "
                "caller says it before leading. The partner may say it while playing the called "
                "card to the first trick.",
            ),
            *describe_doubling(options),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        return [
            bands.BAND_RULE,
            say(
                "rule_snapszer_winners",
                "Each winner writes down the full value. If nobody claims, the last trick "
                "decides. A caller who reaches 66 before the called card falls scores alone, "
                "against the other three counted together.",
            ),
            describe_snapszer_value(options),
            FAULTS_RULE,
            *describe_solo(options),
        ]


def best_deal(options: Options) -> int:
    return fully_doubled(max(options["snapszer_value"] or 0, bands.BEST_BAND), options)


def next_call(earlier: Sequence[Facts], sides: int, players: int) -> Facts:
    """The call passes round the table. With a side more than `players`, the dealer sits out."""
    caller = 0
    for facts in earlier:
        if facts.get("caller") is not None:
            caller = facts["caller"]
        if facts["ending"] != "redeal":
            caller = (caller + 1) % sides
    dealer = {"sitting_out": (caller - 1) % sides} if sides > players else {}
    return {"caller": caller, **dealer}


def check_sitting_out(facts: Facts, sides: int) -> None:
    resting = facts["sitting_out"]
    if resting is None:
        if sides == PLAYERS or facts["ending"] == "redeal":
            return
        message = say("sitting_out_needed", "At a table of five, say who sits out.")
    elif sides == PLAYERS:
        message = say("nobody_sits_out", "At a table of four, nobody sits out. Leave that empty.")
    elif resting in callers_side(facts):
        message = say(
            "sitting_out_plays",
            "Whoever sits out is neither caller nor partner. Check who sat out.",
        )
    else:
        return
    raise Refusal(message, "sitting_out")


def check_nothing_played(facts: Facts) -> None:
    for name in ("partner", "won", "band", "points", "called_card", "kontra"):
        if facts[name] != (0 if name == "kontra" else None):
            message = say(
                "redeal_has_no_result", "When cards are dealt again, note only the caller."
            )
            raise Refusal(message, name)


# Release 1.0 offered it under this name.
check_kontra = KONTRA.check


def caller_won(facts: Facts) -> bool:
    won: bool | None = facts["won"]
    if facts["ending"] == "early_claim":
        if won is False:
            message = say(
                "early_claim_wins",
                "A caller who reaches 66 first has won the deal. "
                "Mark it as won, or choose another ending.",
            )
            raise Refusal(message, "won")
        return True
    if facts["ending"] == "thrown_in":
        if won:
            raise Refusal(
                say(
                    "thrown_in_loses",
                    "A caller who throws in has lost. Mark it as lost, or choose another ending.",
                ),
                "won",
            )
        return False
    if won is None:
        raise Refusal(say("winner_needed", "Say which side won."), "won")
    return won


def base_value(facts: Facts, band: str | None, options: Options) -> tuple[Message, int]:
    ending = facts["ending"]
    if ending == "thrown_in":
        if facts["kontra"]:
            message = say(
                "thrown_in_doubled",
                "A deal that is thrown in cannot be doubled. Choose “No Kontra”.",
            )
            raise Refusal(message, "kontra")
        return term("thrown in"), THROWN_IN_VALUE
    if ending == "snapszer":
        if facts["won"] and band not in (None, "no_trick"):
            message = say(
                "snapszer_not_made",
                "A Snapszer is made only if the others have no trick. "
                "If they took one, mark it as lost.",
            )
            raise Refusal(message, "band" if facts["band"] else "points")
        reason = term("Snapszer made") if facts["won"] else term("Snapszer failed")
        return reason, options["snapszer_value"]
    band = need_band(band)
    reasons = {
        "claim": BANDS[band],
        "last_trick": say("last_trick", "last trick, %(band)s", band=BANDS[band]),
        "early_claim": say("early_claim", "early claim, %(band)s", band=BANDS[band]),
    }
    return reasons[ending], BAND_VALUES[band]


def describe_snapszer_value(options: Options) -> Message:
    return say(
        "rule_snapszer_value",
        "A Snapszer is worth %(value)s, to the caller’s side if it is made and to the "
        "opponents if it is not.",
        value=options["snapszer_value"],
    )


def describe_solo(options: Options) -> list[Message]:
    factor = options["solo_factor"]
    rule = say("rule_solo", "A caller who wins alone scores ×%(factor)s.", factor=factor)
    return [rule] if factor > 1 else []


def describe_doubling(options: Options) -> list[Message]:
    rules = [KONTRA.describe(options)]
    if options["max_kontra"] > 1:
        rules.append(
            say("rule_doubling_before", "All doubling is over before the first card.")
            if options["doubling"] == "before_play"
            else say(
                "rule_doubling_after",
                "The caller says Rekontra after the first trick, and any further step follows "
                "straight away.",
            )
        )
    return rules
