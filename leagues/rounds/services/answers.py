"""Who has said that they come to the next round. A draw uses that up, and undoing it does not."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from leagues.models import Event, Round, SitOut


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
    drawn = round_.event.log.filter(action="round_drawn", summary__params__number=round_.number)
    ticks = drawn.values_list("before", flat=True).first() or {}
    here = Q(pk__in=ticks.get("coming", ())) & ~Q(
        pk__in=sit_outs.exclude(kind=SitOut.Kind.BYE).values("entry")
    )
    if sit_outs.filter(kind=SitOut.Kind.ABSENT).exists():
        here |= Q(pk__in=round_.scorecards.values("seats__entry"))
        here |= Q(pk__in=sit_outs.filter(kind=SitOut.Kind.BYE).values("entry"))
    entries.filter(here).update(coming=True, resting=False)
    rested = sit_outs.filter(kind=SitOut.Kind.RESTED)
    entries.filter(pk__in=rested.values("entry")).update(coming=False, resting=True)
