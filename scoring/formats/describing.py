"""How a stage is played and ranked, for rule sheets."""

from collections.abc import Mapping
from typing import Any

from games.match_rules import describe_level_match
from games.messages import Message, say
from games.rules import Rules
from scoring.fixtures.describing import LEVEL_CUP_TIE
from scoring.fixtures.rules import AS_A_MATCH
from scoring.formats.base import Format
from scoring.records import PointsScheme


def describe_format(
    format_: Format, rules: Rules, options: Mapping[str, Any], qualifiers: int | None
) -> list[Message]:
    paragraphs = [format_.summary, *format_.describe_draws(options)]
    if rules is not AS_A_MATCH:
        paragraphs.append(describe_level_match(rules, decisive=format_.eliminates))
    elif format_.eliminates:
        paragraphs.append(LEVEL_CUP_TIE)
    if qualifiers:
        text = say(
            "rule_qualifiers",
            "The best %(number)s of the stage before take part.",
            number=qualifiers,
        )
        paragraphs.insert(0, text)
    if format_.eliminates:
        paragraphs.append(say("rule_progress", "Entries are ranked by how far they got."))
    return paragraphs


def describe_scheme(scheme: PointsScheme, rules: Rules, side_size: int = 1) -> list[Message]:
    parts = [
        say(
            "rule_match_points",
            "Match points: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.",
            win=scheme.win,
            draw=scheme.draw,
            loss=scheme.loss,
        )
    ]
    if rules.game.table_sizes[-1] > 2 and side_size == 1:
        parts.append(
            say(
                "rule_larger_tables",
                "At a table of more than two you win, draw or lose against each of the others, "
                "and get the average.",
            )
        )
    parts += [
        say(
            "rule_place_points",
            "At a table of %(size)s, the places are worth instead: %(points)s.",
            size=size,
            points=points,
        )
        for size, points in sorted(scheme.place_points.items())
    ]
    if scheme.per_score:
        text = say(
            "rule_per_score",
            "For each unit of its score in a fixture, a team also gets %(points)s.",
            points=scheme.per_score,
        )
        parts.append(text)
    if rules is AS_A_MATCH and not scheme.bye:
        parts.append(say("rule_free_week", "A week without a fixture earns nothing."))
    elif scheme.bye is not None:
        parts.append(say("rule_bye", "A bye is worth %(bye)s.", bye=scheme.bye))
    return parts
