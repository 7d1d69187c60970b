"""When a challenge is due, and when it counts as played. `rounds.add_table` opens one."""

from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone

from games.messages import say
from leagues.core import log
from leagues.core.actors import COMMAND
from leagues.models import Event, Scorecard, Stage
from leagues.rounds.services.consequences import round_of
from scoring.formats.ladder import last_day

TIME_IS_SET = ("time_of_play_set", "challenge_played")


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

    Until its first result, its time of play is when it was opened. The log tells whether that
    time has been settled since, by staff or by a result that was then taken back. A club file
    brings no log, so taking a result back settles it too.
    """
    stage = round_of(scorecard).stage
    if not stage.kind.takes_challenges or scorecard.log.filter(action__in=TIME_IS_SET).exists():
        return
    before = scorecard.played_at
    if scorecard.has_outcome:
        scorecard.played_at = timezone.now()
        scorecard.save(update_fields=["played_at"])
    log.record(
        scorecard.event,
        COMMAND,
        say("challenge_played", "Time of play noted"),
        before={"played_at": before.isoformat()},
        after={"played_at": scorecard.played_at.isoformat()},
        scorecard=scorecard,
    )
