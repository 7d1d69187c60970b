"""Games in which a caller finds a new partner in every deal, or plays alone."""

from collections.abc import Sequence

from games.base import Facts, Scored
from games.errors import Refusal
from games.fields import Side
from games.messages import say, term
from games.statistics import Tally, share

PARTNER = Side(
    "partner",
    term("Partner"),
    nullable=True,
    help=term("None for a lone caller."),
    nobody=term("Alone"),
    other_than=("caller",),
)


def callers_side(facts: Facts) -> set[int]:
    return {facts["caller"], facts["partner"]} - {None}


def check_partner(facts: Facts) -> None:
    if facts["partner"] == facts["caller"]:
        message = say(
            "own_partner",
            "The caller cannot be the partner too. A lone caller has no partner. "
            "Choose another partner, or none.",
        )
        raise Refusal(message, "partner")


def tally_calls(deals: Sequence[Scored], side: int) -> list[Tally]:
    calls = [(facts, score.points[side] > 0) for facts, score in deals if facts["caller"] == side]
    alone = (won for facts, won in calls if facts["partner"] is None)
    return [
        share("calls_won", term("Calls won"), (won for _, won in calls)),
        share("won_alone", term("Won alone"), alone),
    ]


def tally_partners(deals: Sequence[Scored], side: int) -> list[Tally]:
    """Deals in which one of the two called the other."""
    results: dict[int, list[bool]] = {}
    for facts, score in deals:
        if side in callers_side(facts):
            for partner in callers_side(facts) - {side}:
                results.setdefault(partner, []).append(score.points[facts["caller"]] > 0)
    return [
        share("partner", term("Best partner"), won, partner) for partner, won in results.items()
    ]
