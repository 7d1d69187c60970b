"""How a deal for two with a stock ends, in Schnapsen, Sixty-Six and two-handed Snapszer."""

from collections.abc import Sequence

from games import bands
from games.bands import BAND_VALUES, BANDS, need_band
from games.base import Facts, Options, Scored
from games.cards import SCHNAPSEN_VALUES
from games.decks import describe_ranks, rank_name
from games.fields import Choice, Side, missing
from games.messages import Message, say, term, term_in
from games.statistics import Tally

ENDINGS = {
    "claim": term("Claimed 66"),
    "close_won": term("Closed and won"),
    "close_failed": term("Closed and failed"),
    "false_claim": term("False claim"),
    "played_out": term("Played out"),
    "revoke": term_in("card play", "Revoke"),
}
LOST_BY_ACTOR = ("close_failed", "false_claim", "revoke")
REVOKE_VALUE = 3

ENDING = Choice("ending", term("How it ended"), ENDINGS, required=True, preselected="claim")
BY = Side(
    "by",
    term("By whom"),
    nullable=True,
    help=term("Who claimed, closed, won the play-out or broke the rules."),
    nobody=None,
)
BAND_LABELS = (term("The opponent had"), term("The opponent’s points"))
FALSE_CLAIM = Choice(
    "false_claim",
    term("A false claim costs"),
    {
        "standard": term("2, or 3 against no trick"),
        "mirror": term("What it would have won"),
        "flat": term("Always 2"),
    },
    default="standard",
)

FALSE_CLAIM_VALUES = {
    "standard": {"33_up": 2, "under_33": 2, "no_trick": 3},
    "mirror": BAND_VALUES,
    "flat": dict.fromkeys(BANDS, 2),
}
FAILED_CLOSE_VALUES = FALSE_CLAIM_VALUES["standard"]
FALSE_CLAIM_RULES = {
    "standard": say(
        "rule_false_claim_standard",
        "A false claim gives the opponent 2, or 3 if the opponent has no trick yet.",
    ),
    "mirror": say(
        "rule_false_claim_mirror", "A false claim gives the opponent what it would have won."
    ),
    "flat": say("rule_false_claim_flat", "A false claim gives the opponent 2."),
}
STOCK_RULE = say(
    "rule_stock",
    "While there are cards to draw, play what you like. Whoever takes the trick draws first and "
    "leads. When the stock is closed or used up, you must win the trick in the suit led if you "
    "can, or else follow suit; with none of that suit you must trump if you can.",
)
FAILED_CLOSE_RULE = say(
    "rule_failed_close",
    "If you close and miss 66, or your opponent claims first, your opponent scores 2, "
    "or 3 if they had no trick when you closed.",
)
ENDINGS_RULE = say(
    "rule_schnapsen_endings",
    "After a close, what counts is what the opponent held at that moment. If nobody "
    "closes or claims, the last trick scores 1.",
)


def winner_of(facts: Facts) -> int:
    by: int | None = facts["by"]
    if by is None:
        raise missing(BY)
    return 1 - by if facts["ending"] in LOST_BY_ACTOR else by


def ending_value(ending: str, band: str | None, options: Options) -> tuple[Message, int]:
    if ending == "revoke":
        return term("revoke"), REVOKE_VALUE
    if ending == "played_out":
        return bands.LAST_TRICK_VALUE
    band = need_band(band)
    if ending == "claim":
        return BANDS[band], BAND_VALUES[band]
    if ending == "close_won":
        return say("close_won", "closed, %(band)s", band=BANDS[band]), BAND_VALUES[band]
    if ending == "close_failed":
        reason = say("close_failed", "failed close against %(band)s", band=BANDS[band])
        return reason, FAILED_CLOSE_VALUES[band]
    reason = say("false_claim", "false claim against %(band)s", band=BANDS[band])
    return reason, FALSE_CLAIM_VALUES[options["false_claim"]][band]


def tally_endings(deals: Sequence[Scored], side: int) -> list[Tally]:
    own = [facts["ending"] for facts, _ in deals if facts["by"] == side]
    return [
        bands.tally_deals_won(deals, side),
        Tally("closes_made", term("Closes made"), own.count("close_won")),
        Tally("closes_failed", term("Closes failed"), own.count("close_failed")),
        Tally("false_claims", term("False claims"), own.count("false_claim")),
    ]


def describe_stock_play(ranks: str, hand: int, lead: list[Message], pattern: str) -> list[Message]:
    """`lead` says when one may exchange and close."""
    return [
        describe_ranks(ranks, pattern, SCHNAPSEN_VALUES),
        say(
            "rule_schnapsen_deal",
            "Deal %(hand)s cards each and turn one up under the stock. It shows the trump "
            "suit and is the last to be drawn.",
            hand=hand,
        ),
        STOCK_RULE,
        bands.describe_marriage(rank_name("K", pattern), rank_name("Q", pattern)),
        *lead,
        bands.CLAIM_RULE,
    ]


def describe_faults(options: Options) -> list[Message]:
    return [
        FALSE_CLAIM_RULES[options["false_claim"]],
        say("rule_revoke", "Playing a card that is not allowed gives the opponent 3."),
    ]
