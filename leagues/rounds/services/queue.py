"""With several tickets a person, a match waits until its people are free."""

from collections import defaultdict

from leagues.core.statements import select_often
from leagues.models import Event, Scorecard, Seat

State = Scorecard.State
ANY_WAITING = (
    f"SELECT 1 FROM leagues_scorecard WHERE event_id = %s AND state = '{State.WAITING}' LIMIT 1"
)


def call_waiting(event: Event) -> list[int]:
    """Start every waiting match whose people are at no other table, earliest round first."""
    if not select_often(ANY_WAITING, event.pk):
        return []
    waiting = _people_by_scorecard(event, State.WAITING)
    busy = set().union(*_people_by_scorecard(event, State.PLAYING).values())
    called = []
    for scorecard, people in waiting.items():
        if busy.isdisjoint(people):
            busy |= people
            called.append(scorecard)
    # Raising the version would get a slip that is already being typed refused as stale.
    Scorecard.objects.filter(pk__in=called).update(state=State.PLAYING)
    return called


def wait_if_busy(scorecard: Scorecard) -> None:
    """A match that a correction reopens goes back into the queue."""
    if scorecard.round and scorecard.round.stage.tickets > 1:
        Scorecard.objects.filter(pk=scorecard.pk).update(state=State.WAITING)
        if scorecard.pk not in call_waiting(scorecard.event):
            scorecard.state = State.WAITING


def _people_by_scorecard(event: Event, state: str) -> dict[int, set[int]]:
    seats = Seat.objects.filter(scorecard__event=event, scorecard__state=state)
    people = defaultdict(set)
    for scorecard, player in seats.order_by(
        "scorecard__round__number", "scorecard__table"
    ).values_list("scorecard", "entry__members__player"):
        people[scorecard].add(player)
    return people
