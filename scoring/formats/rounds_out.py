"""What a round out is worth, in words."""

from games.messages import Message, say
from scoring.records import PointsScheme

ABSENCE_EARNS_NOTHING = say("rule_absent_nothing", "Any other absence earns nothing.")


def describe_rounds_out(scheme: PointsScheme) -> list[Message]:
    excused, absent = scheme.excused, scheme.absent
    words = [
        say("rule_excused_draw", "An excused round is worth a draw.")
        if excused.points is None
        else say("rule_excused", "An excused round is worth %(points)s.", points=excused.points)
    ]
    words += _limit(excused.limit)
    if not absent.points:
        return [*words, ABSENCE_EARNS_NOTHING]
    missed = say("rule_absent", "Any other absence is worth %(points)s.", points=absent.points)
    return [*words, missed, *_limit(absent.limit)]


def _limit(limit: int | None) -> list[Message]:
    if limit is None:
        return []
    return [say("rule_out_limit", "For each entry, at most %(limit)s of those count.", limit=limit)]
