"""How the games of the Schnapsen family value a deal by what the other side took."""

from collections.abc import Sequence
from typing import Any

from games.base import Facts, Game, Scored
from games.errors import Refusal
from games.fields import Choice, Condition, Field, Whole
from games.messages import Message, say, term
from games.statistics import Tally, share

WINNING_POINTS = 66
HALF_WAY = 33
MARRIAGE = 20
TRUMP_MARRIAGE = 40
LAST_TRICK = 10
MOST_CARD_POINTS = 230

BANDS = {"33_up": term("33 or more"), "under_33": term("under 33"), "no_trick": term("no trick")}
BAND_VALUES = {"33_up": 1, "under_33": 2, "no_trick": 3}
BEST_BAND = max(BAND_VALUES.values())
LAST_TRICK_VALUE = term("last trick"), 1
LOSERS = term("The losers had"), term("The losers’ points")
EXACT_POINTS = term("Exact points")


def band_fields(
    band_label: Message,
    points_label: Message,
    *,
    only_if: Condition | None = None,
    unless: Condition | None = None,
    folded_under: Message = EXACT_POINTS,
) -> tuple[Field, Field]:
    """The band, and the exact points that may stand in for it."""
    both: dict[str, Any] = {"nullable": True, "only_if": only_if or {}, "unless": unless or {}}
    return (
        Choice("band", band_label, BANDS, **both),
        Whole("points", points_label, 0, MOST_CARD_POINTS, folded_under=folded_under, **both),
    )


def counted_fact(game: Game) -> Field | None:
    """The fact that the card counter fills in, for a game that has one."""
    return next(fact for fact in game.facts if fact.name == "points") if game.counting else None


def band_for(points: int, has_trick: bool) -> str:
    if not has_trick:
        return "no_trick"
    return "33_up" if points >= HALF_WAY else "under_33"


def read_band(facts: Facts, cards: frozenset[str]) -> str | None:
    """The band that `band` and `points` agree on, in a game played with these cards."""
    band: str | None = facts["band"]
    points = facts["points"]
    if points is None:
        return band
    has_nines = "9S" in cards
    cheapest_trick = 2 if has_nines else 4  # A jack with nines, or two jacks.
    if 0 < points < cheapest_trick:
        message = say(
            "impossible_points", "No trick adds up to %(points)s. Count again.", points=points
        )
        raise Refusal(message, "points")
    counted = band_for(points, has_trick=points > 0 or (has_nines and band == "under_33"))
    if band not in (None, counted):
        message = say(
            "band_disagrees",
            "A count of %(points)s means “%(counted)s”, not “%(band)s”. Correct one of the two.",
            points=points,
            counted=BANDS[counted],
            band=BANDS[band],
        )
        raise Refusal(message, "band")
    return counted


def need_band(band: str | None) -> str:
    if band is None:
        message = say(
            "band_needed", "Say what the other side took: 33 or more, under 33, or no trick."
        )
        raise Refusal(message, "band")
    return band


def tally_deals_won(deals: Sequence[Scored], side: int) -> Tally:
    return share("deals_won", term("Deals won"), (score.points[side] > 0 for _, score in deals))


def describe_marriage(king: Message, queen: Message) -> Message:
    return say(
        "rule_marriage",
        "%(king)s and %(queen)s of one suit make a marriage. Show both when it is your lead and "
        "lead one of them: it is worth 20, or 40 in trumps, as soon as your side has a trick.",
        king=king,
        queen=queen,
    )


CLAIM_RULE = say(
    "rule_claim",
    "The aim is 66 points, counted in your head. Claim them right after you take a trick or show "
    "a marriage.",
)
BAND_RULE = say(
    "rule_bands",
    "A won deal scores 1 if the losers have 33 or more, 2 if they have less, and 3 if they have "
    "no trick.",
)
STRICT_RULE = say(
    "rule_strict",
    "You must follow suit; with none of that suit you must trump. If one of the cards allowed "
    "would take the lead in the trick, you must play such a card.",
)
