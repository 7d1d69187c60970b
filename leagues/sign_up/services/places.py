"""Whether an event takes sign-ups, and how many places it has left."""

from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import say
from leagues.core.records import event_over, is_over
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Event, SignUp


def obstacle_to_sign_up(event: Event) -> Conflict | None:
    if event.sign_up == Event.SigningUp.OFF or not event.public:
        return Conflict(say("sign_up_off", "This event takes no sign-ups."))
    if has_ended(event):
        return event_over()
    if event.sign_up_closes and event.sign_up_closes <= timezone.now():
        return Conflict(say("sign_up_closed", "Sign-up has closed."))
    if not takes_latecomers(event):
        return Conflict(say("sign_up_closed", "Sign-up has closed, because play has begun."))
    return None


def has_ended(event: Event) -> bool:
    """Most sign-ups come before the first round, and need no replay under the lock."""
    return event.finished_at is not None or (event.rounds.exists() and is_over(event))


def takes_latecomers(event: Event) -> bool:
    """Whether someone can still be entered without staff having a look.

    Whoever signed up from home half way through a night would be drawn, and hold a table up.
    """
    latest = event.rounds.select_related("stage").last()
    if latest is None:
        return True
    stage = latest.stage
    if stage.number > 1 or stage.closed or stage.kind.eliminates or stage.kind.meets_everyone:
        return False
    is_kept_open = event.sign_up_closes is not None and event.sign_up_closes > timezone.now()
    return is_kept_open or not stage.kind.has_draw or stage.kind.expects_absences


def places_left(event: Event) -> int | None:
    """`None` where there is no limit. A sign-up that awaits approval holds a place."""
    return None if event.capacity is None else free_places(event)


def free_places(event: Event) -> int:
    held = event.sign_ups.filter(state=SignUp.State.PENDING).count()
    return max((event.capacity or MOST_ENTRIES) - playing(event) - held, 0)


def playing(event: Event) -> int:
    return event.entries.filter(withdrawn_in=None).count()


def most_tickets(event: Event) -> int:
    return event.stages.get(number=1).tickets


def entry_sizes(event: Event) -> list[int]:
    """How many people one entry can be."""
    sizes = []
    for size in range(1, max(event.rules.game.team_sizes) + 1):
        try:
            check_entry_size(event, size)
        except Refusal:
            continue
        sizes.append(size)
    return sizes


def check_entry_size(event: Event, size: int) -> None:
    for stage in event.stages.all():
        stage.kind.check_entry(event.rules.game, stage.format_options, size)
