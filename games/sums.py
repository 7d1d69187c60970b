"""The arithmetic behind a deal's points, written out: "under 33: 2 × Rekontra 4 = 8"."""

from collections.abc import Collection, Sequence
from math import prod

from games.base import DealScore
from games.messages import Message, term

Factor = tuple[Message, int]

DEALT_AGAIN = term("dealt again: the deal does not count")


def worked_sum(reason: Message, base: int, factors: Sequence[Factor] = ()) -> Message:
    # These patterns hold no words, so there is nothing in them to translate.
    steps = Message("value", "%(reason)s: %(base)s", {"reason": reason, "base": base})
    total = base
    for name, factor in factors:
        if factor != 1:
            params = {"steps": steps, "name": name, "factor": factor}
            steps = Message("times", "%(steps)s × %(name)s %(factor)s", params)
            total *= factor
    if total == base:
        return steps
    return Message("worked_sum", "%(steps)s = %(total)s", {"steps": steps, "total": total})


def award(
    winners: Collection[int],
    sides: int,
    reason: Message,
    base: int,
    factors: Sequence[Factor] = (),
) -> DealScore:
    """Every winner gets the whole value, and the others nothing."""
    multiplier = prod(factor for _, factor in factors)
    points = tuple(base * multiplier if side in winners else 0 for side in range(sides))
    return DealScore(points, worked_sum(reason, base, factors), multiplier)


def void_deal(sides: int, explanation: Message) -> DealScore:
    return DealScore((0,) * sides, explanation, void=True)
