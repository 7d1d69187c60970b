"""What a player may do to a scorecard through their personal link.

Whoever gives a match its result has reported it for their side. Until an opponent or staff
confirms it, the scorecard names that side as `handed_in_by`, even where it counts at once.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.messages import Message, say
from leagues.models import UNFINISHED, Event, Player, Scorecard, Seat, Substitute
from leagues.models.backstage import on_show

State = Scorecard.State
# For a result that counted at once.
TIME_TO_MEND = timedelta(minutes=15)
TIME_TO_DISPUTE = timedelta(days=7)

IS_FINAL = say("result_confirmed", "This result is final. Ask at the desk.")
IS_DISPUTED = say("result_disputed", "This result is disputed. Staff will settle it.")
CAME_BY_LINK = say("handed_in_already", "This result is handed in. If it is wrong, dispute it.")
NO_REPORTING = say("no_self_report", "Players cannot report this match. Ask at the desk.")
NOT_YOUR_REPORT = say(
    "handed_in_already", "Your opponent has reported this. Confirm or dispute it."
)


@dataclass(frozen=True)
class Rights:
    """`obstacle` is why the player cannot change the figures, if they cannot."""

    side: int
    obstacle: Message | None = None
    may_confirm: bool = False
    may_dispute: bool = False


def seats_of(player: Player) -> QuerySet[Seat]:
    """Where they play themselves: in their entry's seat or for someone else, and never replaced."""
    stands_in = Substitute.objects.filter(player=player).values("seat")
    replaced = Substitute.objects.filter(replaces=player).values("seat")
    own = Q(entry__in=player.entries.values("pk")) & ~Q(pk__in=replaced)
    return Seat.objects.filter(own | Q(pk__in=stands_in), on_show("scorecard__event__club"))


def takes_reports(event: Event) -> bool:
    return event.self_report != Event.SelfReport.OFF and not event.finished_at


def rights_of(player: Player, scorecard: Scorecard) -> Rights:
    """Raises `PermissionDenied` for a match that they do not play in."""
    sides = list(seats_of(player).filter(scorecard=scorecard).values_list("side", flat=True))
    if not sides:
        raise PermissionDenied
    # With two tickets at one table, a player must not be their own witness.
    side = next((each for each in sides if each == scorecard.handed_in_by), sides[0])
    if not takes_reports(scorecard.event) or scorecard.state not in (*UNFINISHED, State.FINISHED):
        return Rights(side, NO_REPORTING)
    if scorecard.disputed_by is not None:
        return Rights(side, IS_DISPUTED)
    if scorecard.state == State.FINISHED:
        return _once_it_counts(scorecard, side)
    if scorecard.state != State.HANDED_IN or scorecard.handed_in_by == side:
        return Rights(side)
    if scorecard.handed_in_by is None:  # By a table's link or a captain's, so maybe their own.
        return Rights(side, CAME_BY_LINK, may_dispute=True)
    return Rights(side, NOT_YOUR_REPORT, may_confirm=True, may_dispute=True)


def _once_it_counts(scorecard: Scorecard, side: int) -> Rights:
    reports = scorecard.log.exclude(player=None).values_list("at", flat=True)
    if scorecard.handed_in_by is None or not (at := reports.first()):
        return Rights(side, IS_FINAL)
    age = timezone.now() - at
    if side != scorecard.handed_in_by:
        return Rights(side, IS_FINAL, may_dispute=age < TIME_TO_DISPUTE)
    is_drawn_on = scorecard.event.rounds.filter(pk__gt=scorecard.round_id or 0).exists()
    return Rights(side, None if age < TIME_TO_MEND and not is_drawn_on else IS_FINAL)
