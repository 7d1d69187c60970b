"""The round clock. It only informs: staff call time at each table themselves."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from games.fields import Whole
from games.messages import say, term
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.versions import changing
from leagues.models import Round

MINUTES = Whole("minutes", term("Minutes"), 1, 24 * 60)


def start_clock(round_: Round, minutes: int, actor: Actor) -> Round:
    """A running clock is set anew."""
    MINUTES.check(minutes, 0)
    return _set(round_, minutes, actor)


def stop_clock(round_: Round, actor: Actor) -> Round:
    return _set(round_, None, actor)


def _set(round_: Round, minutes: int | None, actor: Actor) -> Round:
    if minutes is None:
        summary = say("clock_stopped", "Clock of round %(number)s stopped", number=round_.number)
    else:
        summary = say(
            "clock_started",
            "Clock of round %(number)s set to %(minutes)s min",
            number=round_.number,
            minutes=minutes,
        )
    with changing(round_.event):
        round_.clock_ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
        if not Round.objects.filter(pk=round_.pk).update(clock_ends_at=round_.clock_ends_at):
            raise Http404
        log.record(round_.event, actor, summary)
    return round_
