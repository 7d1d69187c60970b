"""Points or score taken off an entry, with a reason."""

from decimal import Decimal
from typing import Any

from games.base import MOST_POINTS
from games.errors import Refusal
from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm
from leagues.core.names import clean_name
from leagues.core.records import load_event
from leagues.core.validation import check_model
from leagues.core.versions import changing
from leagues.models import Entry, Penalty
from leagues.rounds.services.consequences import guarding_later_stages


def add_penalty(
    entry: Entry,
    actor: Actor,
    *,
    reason: str,
    points: Decimal | float = 0,
    score: int = 0,
    stage: int | None = None,
    confirm: Confirm = False,
) -> Penalty:
    """`stage` is a number; by default the last one the entry has reached. A minus is a bonus."""
    event = entry.event
    with changing(event), guarding_later_stages(event, actor, confirm):
        own = [each.row for each in load_event(event).begun if each.has(entry.pk)]
        chosen = [each for each in own if stage in (None, each.number)]
        named = Ref("entry", entry.pk)
        if not chosen:
            message = say("not_in_stage", "%(entry)s is not in that stage.", entry=named)
            raise Refusal(message, "stage")
        penalty = Penalty(
            stage=chosen[-1],
            entry=entry,
            points=str(points),
            score=score,
            reason=clean_name(reason),
        )
        check_model(penalty)
        if not (penalty.points or penalty.score) or abs(penalty.score) > MOST_POINTS:
            raise Refusal(say("empty_penalty", "Say how much to take off."), "points")
        penalty.save()
        summary = say("penalty_given", "Penalty for %(entry)s", entry=named)
        log.record(event, actor, summary, after=_amounts(penalty))
    return penalty


def remove_penalty(penalty: Penalty, actor: Actor, *, confirm: Confirm = False) -> None:
    event = penalty.entry.event
    with changing(event), guarding_later_stages(event, actor, confirm):
        if Penalty.objects.filter(pk=penalty.pk).delete()[0]:
            named = Ref("entry", penalty.entry_id)
            summary = say("penalty_lifted", "Penalty for %(entry)s lifted", entry=named)
            log.record(event, actor, summary, before=_amounts(penalty))


def _amounts(penalty: Penalty) -> dict[str, Any]:
    """Without the reason, which may name people."""
    return {"points": float(penalty.points), "score": penalty.score}
