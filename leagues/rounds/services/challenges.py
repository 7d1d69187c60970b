"""When a challenge is due, and when it counts as played. `rounds.add_table` opens one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils import timezone

from games.messages import say
from leagues.core import log
from leagues.core.actors import COMMAND
from leagues.models import Event, Scorecard, Stage
from leagues.rounds.services.consequences import round_of
from scoring.formats.ladder import last_day

ONE_SITTING = timedelta(hours=1)


@dataclass(frozen=True)
class Deadline:
    """`day` is the last on which to play, in the club's time zone."""

    day: date
    is_overdue: bool


def deadline(scorecard: Scorecard) -> Deadline | None:
    """`None` unless it is a challenge that is still to be played."""
    stage = scorecard.round and scorecard.round.stage
    if not stage or not stage.kind.takes_challenges or scorecard.has_outcome:
        return None
    return deadline_from(scorecard.event, stage, scorecard.played_at)


def deadline_from(event: Event, stage: Stage, opened: datetime) -> Deadline:
    zone = event.club.zone
    day = last_day(opened.astimezone(zone).date(), stage.format_options)
    return Deadline(day, timezone.localdate(timezone=zone) > day)


def count_overdue(event: Event, stage: Stage) -> int:
    unplayed = event.scorecards.filter(round__stage=stage, state=Scorecard.State.PLAYING)
    opened = unplayed.values_list("played_at", flat=True)
    return sum(deadline_from(event, stage, moment).is_overdue for moment in opened)


def settle_time_of_play(scorecard: Scorecard) -> None:
    """Call with the event locked, whenever a match gets an outcome or loses it.

    Until its first result, its time of play only starts its days. That result replaces it, unless
    staff have just dated the match back. The log tells a first result from one entered again; a
    club file brings no log, so taking a result back settles the time too.
    """
    if not round_of(scorecard).stage.kind.takes_challenges:
        return
    if scorecard.log.filter(action="challenge_played").exists():
        return
    before, now = scorecard.played_at, timezone.now()
    dated = scorecard.log.filter(action="time_of_play_set", at__gt=now - ONE_SITTING)
    if scorecard.has_outcome and not (before < now and dated.exists()):
        scorecard.played_at = now
        scorecard.save(update_fields=["played_at"])
    log.record(
        scorecard.event,
        COMMAND,
        say("challenge_played", "Time of play noted"),
        before={"played_at": before.isoformat()},
        after={"played_at": scorecard.played_at.isoformat()},
        scorecard=scorecard,
    )
