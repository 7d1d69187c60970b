"""Whether play can reach the totals on a slip.

Only a result being entered is asked this, so that one stored earlier always opens.
"""

from collections.abc import Sequence

from games.base import Reach
from games.checks import past_the_target
from games.errors import Refusal
from games.messages import say
from games.rules import Rules


def check_reachable(
    rules: Rules, given: Sequence[int | None], *, decisive: bool = False, time_called: bool = False
) -> None:
    """`given` are one game's totals, with `None` for a side that did not play."""
    reach = rules.game.reach(rules.options)
    if reach is None:
        return
    totals = [total or 0 for total in given]
    target, deals = rules.options["target"], rules.deal_limit(len(totals))
    second, best = sorted(totals)[-2:]
    # Level leaders play on for any number of deals, but then finish within one deal of each other.
    is_close = best - second <= reach.most - reach.least
    plays_on = decisive or rules.options["tie"] == "play_on"
    if target and best >= target + reach.most and not (plays_on and is_close):
        raise past_the_target(totals, target, reach.most)
    # Or someone who had not played yet, and stood at 0, overtook them.
    is_newcomer = rules.game.come_and_go and best <= reach.most
    if deals and not (decisive and (is_close or is_newcomer)):
        _check_within_deals(totals, reach, deals)
    if deals and not time_called and not (target and best >= target):
        _check_all_played(totals, reach, deals)


def _check_within_deals(totals: Sequence[int], reach: Reach, deals: int) -> None:
    least, most = reach.least * deals, reach.most * deals
    for side, total in enumerate(totals):
        if not least <= total <= most:
            message = say(
                "total_out_of_reach",
                "With these deals a total lies between %(least)s and %(most)s. Check the totals.",
                least=least,
                most=most,
            )
            raise Refusal(message, "totals", side=side)
    if reach.together and sum(totals) > reach.together * deals:
        message = say(
            "too_many_points",
            "The totals add up to %(sum)s, but the deals give at most %(most)s. Check the totals.",
            sum=sum(totals),
            most=reach.together * deals,
        )
        raise Refusal(message, "totals")


def _check_all_played(totals: Sequence[int], reach: Reach, deals: int) -> None:
    if reach.shared_out and sum(totals) < reach.most * deals:
        message = say(
            "too_few_points",
            "The totals add up to %(sum)s instead of %(whole)s. Check them, or say that time was "
            "called.",
            sum=sum(totals),
            whole=reach.most * deals,
        )
        raise Refusal(message, "totals")
