"""Drawing a round for whoever has turned up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from scoring.formats.base import Draw, Format
from scoring.records import Stage


@dataclass(frozen=True)
class Turnout:
    """Entry ids. The rest are absent. Without `rested`, whoever asked to sit out is excused."""

    present: Sequence[int]
    rested: Sequence[int] | None = None


def check_takes_turnout(format_: Format) -> None:
    if format_.allows_resting:
        return
    if format_.has_draw:
        message = say(
            "bracket_has_no_turnout",
            "A bracket fixes who plays. Draw the round, and give a walkover where someone is away.",
        )
    else:
        message = say("no_rounds_to_attend", "This format has no rounds to be present for.")
    raise Conflict(message, "present")


def draw_for(format_: Format, stage: Stage, turnout: Turnout) -> Draw:
    """The format draws as if all who are away had asked to sit out."""
    check_takes_turnout(format_)
    due, present = format_.due(stage), set(turnout.present)
    _check_names(turnout, set(due))
    asked = (entrant.id for entrant in stage.entrants if entrant.resting)
    excused = set(asked if turnout.rested is None else turnout.rested)
    away = [entry for entry in due if entry not in present]
    entrants = tuple(replace(each, resting=each.id not in present) for each in stage.entrants)
    return format_.with_turnout(
        format_.draw(replace(stage, entrants=entrants)),
        [entry for entry in away if entry in excused],
        [entry for entry in away if entry not in excused],
    )


def _check_names(turnout: Turnout, due: set[int]) -> None:
    named: Counter[int] = Counter()
    for field, entries in (("present", turnout.present), ("rested", turnout.rested or ())):
        if extra := [Ref("entry", entry) for entry in entries if entry not in due]:
            message = say("not_due", "Not playing in this round: %(entries)s.", entries=extra)
            raise Refusal(message, field)
        named.update(entries)
        for entry in (entry for entry in entries if named[entry] > 1):
            message = say(
                "entry_twice",
                "%(entry)s (no. %(id)s) is named twice.",
                entry=Ref("entry", entry),
                id=entry,
            )
            raise Refusal(message, field)
