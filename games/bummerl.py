"""What a lost game costs: one Bummerl, two for a Schneider, four for a Retourschneider."""

from collections.abc import Sequence

from games.base import Course, Options
from games.fields import Flag
from games.messages import Message, say, term

SCHNEIDER_MARKS = 2
RETOURSCHNEIDER_MARKS = 4

SCHNEIDER = Flag("schneider_double", term("A game won to nothing counts twice"), default=False)
RETOURSCHNEIDER = Flag(
    "retourschneider",
    term("Retourschneider counts four times"),
    default=False,
    help=term("A game won from 0 when the others needed only one more point."),
)
COUNT_DOWN = Flag("count_down", term("Write the scores counting down to 0"), default=False)

COUNT_DOWN_RULE = say(
    "rule_bummerl",
    "Scores are written counting down to 0, and the loser of a game gets a Bummerl.",
)


def schneider_games(totals: Sequence[int], options: Options) -> int:
    is_schneider = options["schneider_double"] and min(totals) == 0 < max(totals)
    return SCHNEIDER_MARKS if is_schneider else 1


def is_retourschneider(course: Course, options: Options) -> bool:
    """The winner once had nothing, while everyone else was one short of the target."""
    target, final = options["target"], course[-1]
    if not options["retourschneider"] or not target or max(final) < max(target, 2):
        return False
    brink = tuple(0 if total >= target else target - 1 for total in final)
    return brink.count(0) == 1 and brink in map(tuple, course)


def describe_schneider(options: Options) -> list[Message]:
    rule = say("rule_schneider", "A game in which the loser scores nothing counts as two.")
    return [rule] if options["schneider_double"] else []


def describe_retourschneider(options: Options) -> list[Message]:
    if not options["retourschneider"] or not options["target"]:
        return []
    return [
        say(
            "rule_retourschneider",
            "Retourschneider: a game won from 0 when every opponent had %(brink)s points costs the "
            "losers four Bummerl. A slip with only the final score cannot show this.",
            brink=options["target"] - 1,
        )
    ]
