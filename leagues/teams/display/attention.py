"""What waits for a league's secretary."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from leagues.models import UNFINISHED, Entry, Event, Scorecard
from leagues.teams.display.fixtures import FixtureLine, by_date, fixture_lines

State = Scorecard.State


@dataclass
class Progress:
    teams: int = 0
    drawn: int = 0
    played: int = 0
    begun: int = 0


def progress(events: Sequence[Event]) -> dict[int, Progress]:
    """By event id."""
    found: dict[int, Progress] = defaultdict(Progress)
    entries = Entry.objects.filter(event__in=events, withdrawn_in=None).order_by()
    for event, teams in entries.values_list("event").annotate(Count("pk")):
        found[event].teams = teams
    fixtures = Scorecard.objects.matches().filter(event__in=events, round__isnull=False).order_by()
    counted = fixtures.exclude(state=State.CANCELLED).values_list("event", "state")
    for event, state, count in counted.annotate(Count("pk")):
        found[event].drawn += count
        found[event].played += count * (state == State.FINISHED)
        found[event].begun += count * (state != State.TO_PLAY)
    return found


def attention(among: QuerySet[Scorecard]) -> list[tuple[str, list[FixtureLine]]]:
    """Fixtures under headings, the most pressing first. Each is under one heading only."""
    unfinished = among.filter(state__in=UNFINISHED, event__finished_at=None)
    to_come = Q(state=State.TO_PLAY, fixture__date__gte=timezone.localdate())
    headings: dict[str, Callable[[FixtureLine], bool]] = {
        gettext("Disputed"): lambda line: line.is_disputed,
        gettext("Level, to be decided"): lambda line: line.needs_decision,
        gettext("To confirm"): lambda line: line.state == State.HANDED_IN,
        gettext("Overdue"): lambda line: line.is_overdue,
        gettext("Postponed, no new date yet"): lambda line: line.details.date is None,
    }
    found = defaultdict(list)
    for line in by_date(fixture_lines(unfinished.exclude(to_come))):
        found[next((name for name, holds in headings.items() if holds(line)), "")].append(line)
    return [(name, found[name]) for name in headings if found[name]]
