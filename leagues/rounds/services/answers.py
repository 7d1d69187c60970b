"""Who has said that they come to the next round. A draw uses that up, and undoing it does not."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q

from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.versions import changing
from leagues.models import Event, Round, SitOut


def save_answers(event: Event, answers: Mapping[int, bool | None], actor: Actor) -> None:
    """By entry: here, excused (`False`), or neither. Other entries keep what they have said."""
    if not answers:
        return
    with changing(event):
        for answer in (True, False, None):
            ticked = event.entries.filter(pk__in=[e for e in answers if answers[e] is answer])
            ticked.update(coming=answer is True, resting=answer is False)
        log.record(event, actor, say("turnout_ticked", "Ticked who is here"))


def clear_answers(event: Event, present: Sequence[int] | None) -> dict[str, Any] | None:
    """Returns what the log of the draw must keep, as `before`, for `restore_answers`."""
    answered = event.entries.filter(Q(coming=True) | Q(resting=True))
    if present is None:
        present = list(answered.filter(coming=True).values_list("pk", flat=True))
    answered.update(coming=False, resting=False)
    return {"coming": sorted(present)} if present else None


def restore_answers(round_: Round) -> None:
    """Call before the round is deleted. Whoever got a table after the draw was there too."""
    entries, sit_outs = round_.event.entries, round_.sit_outs
    away = sit_outs.exclude(kind=SitOut.Kind.BYE).values("entry")
    drawn = round_.event.log.filter(action="round_drawn", summary__params__number=round_.number)
    ticks = drawn.values_list("before", flat=True).first() or {}
    here = Q(pk__in=ticks.get("coming", ()))
    if sit_outs.filter(kind=SitOut.Kind.ABSENT).exists():
        here |= Q(pk__in=round_.scorecards.values("seats__entry"))
        here |= Q(pk__in=sit_outs.values("entry"))
    entries.filter(here).exclude(pk__in=away).update(coming=True, resting=False)
    rested = sit_outs.filter(kind=SitOut.Kind.RESTED)
    entries.filter(pk__in=rested.values("entry")).update(coming=False, resting=True)
