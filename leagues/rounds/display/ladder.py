"""A ladder for reading: its places, the open challenges, and why anyone has moved."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.http import Http404
from django.utils.translation import gettext

from leagues.core.naming import entry_names
from leagues.core.records import TableRecord, load_for_ranking
from leagues.models import Event
from leagues.rounds.services.challenges import deadline_from
from scoring.formats.ladder import Step, steps
from scoring.outcome import Outcome


@dataclass(frozen=True)
class Rung:
    """A guest has no `place`."""

    entry: int
    name: str
    place: int | None
    is_busy: bool


@dataclass(frozen=True)
class Challenge:
    """`due` is `None` once a result waits to be confirmed."""

    scorecard: int
    version: int
    challenger: Rung
    defender: Rung
    due: date | None
    is_overdue: bool


@dataclass(frozen=True)
class Shift:
    entry: int
    name: str
    before: int
    after: int


@dataclass(frozen=True)
class Move:
    scorecard: int
    played_at: datetime | None
    challenger: int
    defender: int
    has_climbed: bool
    result: str
    effect: str
    shifts: list[Shift]


class LadderDisplay:
    """Raises `Http404` for an event that does not begin with a ladder."""

    def __init__(self, event: Event, *, public: bool) -> None:
        if not event.stages.get(number=1).kind.takes_challenges:
            raise Http404
        self.event, self.record = event, load_for_ranking(event)
        self.stage = self.record.stages[0]
        self.names = entry_names(event, public=public)
        rounds = {round_.pk for round_ in self.stage.rounds}
        self._open = [t for t in self.record.tables if t.round in rounds and not t.counts]

    @property
    def is_closed(self) -> bool:
        return self.record.is_over or self.stage.row.closed

    @cached_property
    def rungs(self) -> list[Rung]:
        plain = self.stage.plain
        active, guests = {entrant.id for entrant in plain.active}, plain.guests
        placing = self.stage.format.placing(plain)
        order = [entry for entry in (placing.order if placing else ()) if entry in active]
        members = (entry for entry in order if entry not in guests)
        places = {entry: place for place, entry in enumerate(members, 1)}
        busy = {entry for table in self._open for entry in table.entries}
        return [Rung(entry, self.names[entry], places.get(entry), entry in busy) for entry in order]

    @cached_property
    def challenges(self) -> list[Challenge]:
        """The oldest first."""
        return list(map(self._challenge, sorted(self._open, key=lambda table: table.played_at)))

    def defenders(self, challenger: int) -> list[Rung]:
        allowed = (
            [] if self.is_closed else self.stage.format.defenders(self.stage.plain, challenger)
        )
        return list(map(self.rung, allowed))

    def moves(self) -> list[Move]:
        """The latest first."""
        return [_move(step, self.names) for step in steps(self.stage.plain)][::-1]

    def rung(self, entry: int) -> Rung:
        """Someone who has withdrawn has no place either."""
        return self._by_entry.get(entry) or Rung(entry, self.names[entry], None, is_busy=True)

    @cached_property
    def _by_entry(self) -> dict[int, Rung]:
        return {rung.entry: rung for rung in self.rungs}

    def _challenge(self, table: TableRecord) -> Challenge:
        challenger, defender = map(self.rung, table.entries)
        deadline = deadline_from(self.event, self.stage.row, table.played_at)
        due = None if table.sheet.outcome else deadline.day
        is_overdue = bool(due) and deadline.is_overdue and not self.is_closed
        return Challenge(table.id, table.version, challenger, defender, due, is_overdue)


def _move(step: Step, names: Mapping[int, str]) -> Move:
    table, outcome = step.table, step.table.outcome
    assert outcome
    challenger, defender = table.entries
    named = {"challenger": names[challenger], "defender": names[defender]}
    shifts = [
        Shift(entry, names[entry], step.before[entry], after)
        for entry, after in step.after.items()
        if after != step.before[entry]
    ]
    if shifts:
        effect = ""
    elif step.has_climbed:
        effect = gettext("Guests take no place, so no member moves.")
    elif outcome.has_won(0):
        effect = gettext("The challenger was above already, so nobody moves.")
    else:
        effect = gettext("Nobody moves.")
    result = _result(outcome) % named
    return Move(
        table.id, table.played_at, challenger, defender, step.has_climbed, result, effect, shifts
    )


def _result(outcome: Outcome) -> str:
    if outcome.has_won(0):
        if outcome.is_walkover:
            return gettext("%(challenger)s challenged %(defender)s and won by walkover.")
        return gettext("%(challenger)s challenged %(defender)s and won.")
    if outcome.has_won(1):
        if outcome.is_walkover:
            return gettext("%(challenger)s challenged %(defender)s and lost by walkover.")
        return gettext("%(challenger)s challenged %(defender)s and lost.")
    return gettext("%(challenger)s challenged %(defender)s, and neither won.")
