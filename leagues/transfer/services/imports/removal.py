"""What undoing an import would remove, and what it would leave. Nothing here writes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from leagues.core.start_numbers import numbers_after_gaps
from leagues.models import (
    Entry,
    EntryPlayer,
    Event,
    Import,
    Penalty,
    Player,
    Round,
    Scorecard,
    Seat,
    SitOut,
    Substitute,
)


@dataclass
class Removal:
    """It holds for as long as the events have these `versions`, and the club these `imports`."""

    versions: dict[int, int]
    imports: list[int]
    whole_events: list[int] = field(default_factory=list)
    # Events that stay. The next five are of these.
    thinned_events: list[int] = field(default_factory=list)
    entries: list[int] = field(default_factory=list)
    start_numbers: dict[int, int] = field(default_factory=dict)
    rounds: list[int] = field(default_factory=list)
    shared_rounds: list[int] = field(default_factory=list)
    round_numbers: dict[int, int] = field(default_factory=dict)
    # By later import and kind of row: what it uses, so that undoing that one removes it.
    inherited: dict[tuple[int, str], set[int]] = field(default_factory=dict)


def scorecards_of(record: Import) -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(pk__in=record.matches.values("scorecard"))


def versions_of(events: QuerySet[Event]) -> dict[int, int]:
    return dict(events.values_list("pk", "version"))


def import_ids(club_id: int) -> list[int]:
    return list(Import.objects.filter(club=club_id).values_list("pk", flat=True))


def plan_removal(record: Import) -> Removal:
    made = _ids(record.new_events.all())
    entries = dict(record.new_entries.values_list("pk", "event"))
    touched = list(made | set(entries.values()) | _ids(scorecards_of(record), "event"))
    removal = Removal(versions_of(Event.objects.filter(pk__in=touched)), import_ids(record.club_id))
    others = Scorecard.objects.filter(event__in=touched).exclude(
        pk__in=record.matches.values("scorecard")
    )
    used = (
        _ids(Seat.objects.filter(scorecard__in=others.values("pk")), "entry")
        | _ids(SitOut.objects.filter(round__event__in=touched), "entry")
        | _ids(Penalty.objects.filter(stage__event__in=touched), "entry")
    )
    going = {entry: event for entry, event in entries.items() if entry not in used}
    staying = Counter(Entry.objects.filter(event__in=touched).values_list("event", flat=True))
    staying.subtract(going.values())
    whole = {event for event in made if not staying[event]}
    removal.whole_events = sorted(whole)
    removal.thinned_events = sorted(set(touched) - whole)
    removal.entries = [entry for entry, event in going.items() if event not in whole]
    removal.start_numbers = numbers_after_gaps({entry: going[entry] for entry in removal.entries})
    _plan_rounds(removal, record, others)
    _plan_inheritance(removal, record, made - whole, entries.keys() - going.keys())
    return removal


def _plan_rounds(removal: Removal, record: Import, others: QuerySet[Scorecard]) -> None:
    events = removal.thinned_events
    own = _ids(scorecards_of(record).filter(event__in=events), "round")
    used = _ids(others, "round") | _ids(SitOut.objects.filter(round__event__in=events), "round")
    last: defaultdict[int, int] = defaultdict(int)
    rounds = Round.objects.filter(event__in=events).values_list("pk", "event", "number")
    for pk, event, number in rounds:
        if pk in own and pk not in used:
            removal.rounds.append(pk)
            continue
        if pk in own:
            removal.shared_rounds.append(pk)
        # Rounds are numbered without gaps.
        last[event] += 1
        if number != last[event]:
            removal.round_numbers[pk] = last[event]


def _plan_inheritance(
    removal: Removal, record: Import, events: set[int], entries: set[int]
) -> None:
    players = _ids(record.new_players.all())
    for heir in Import.objects.filter(club=record.club_id, pk__gt=record.pk):
        seats = Seat.objects.filter(scorecard__in=heir.matches.values("scorecard"))
        members = EntryPlayer.objects.filter(entry__in=seats.values("entry"))
        for kind, left, users, has in (
            ("event", events, scorecards_of(heir), heir.new_events),
            ("entry", entries, seats, heir.new_entries),
            ("player", players, members, heir.new_players),
        ):
            if left and (uses := left & _ids(users, kind)):
                removal.inherited[heir.pk, kind] = uses - _ids(has.all())


def unused_players(record: Import) -> QuerySet[Player]:
    """Ask once its entries have left the club.

    Whoever was hidden, forgotten or renamed stays, or the next import would bring the name back.
    """
    club = record.club_id
    entered = EntryPlayer.objects.filter(entry__event__club=club)
    substitutes = Substitute.objects.filter(player__club=club)
    return record.new_players.filter(
        hidden=False, forgotten=False, former_names=None, links=None, sign_ups=None, signings=None
    ).exclude(Q(pk__in=entered.values("player")) | Q(pk__in=substitutes.values("player")))


def _ids(rows: QuerySet[Any], column: str = "pk") -> set[int]:
    return set(rows.order_by().values_list(column, flat=True).distinct())
