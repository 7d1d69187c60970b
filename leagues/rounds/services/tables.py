"""Opening scorecards in a round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count

from django.utils import timezone

from games.errors import Refusal
from games.messages import Message, Ref, say, to_json
from leagues.core.records import EventRecord
from leagues.models import Entry, Event, Round, Scorecard, Seat
from leagues.models.scorecards import UNFINISHED
from leagues.rounds.services import queue
from scoring.formats.base import Pairing
from scoring.formats.registry import FORMATS


@dataclass(frozen=True)
class NewTable:
    """Entry ids in seat order. With `absent` entries it is a walkover from the start."""

    entries: Sequence[int]
    slot: str = ""
    absent: Sequence[int] = ()
    number: int | None = None


def open_tables(round_: Round, tables: Sequence[NewTable]) -> list[Scorecard]:
    """Call with the event locked. Tables without a number take the lowest free ones."""
    event, stage = round_.event, round_.stage
    taken = set(round_.scorecards.values_list("table", flat=True))
    taken |= {table.number for table in tables if table.number}
    if FORMATS[stage.format].eliminates:
        # Matches of the round before may still be going on.
        taken |= set(event.scorecards.filter(state__in=UNFINISHED).values_list("table", flat=True))
    free_numbers = (number for number in count(1) if number not in taken)
    day = day_of_play(event) if stage.format == "free" and taken else round_.date
    played_at = time_of_play(event, max(day, round_.date))
    has_queue = queue.has_tickets(stage)
    opening_state = Scorecard.State.WAITING if has_queue else Scorecard.State.PLAYING
    # Walkovers need no furniture, so they take the last numbers.
    ordered = sorted(tables, key=lambda table: bool(table.absent))
    scorecards = Scorecard.objects.bulk_create(
        Scorecard(
            event=event,
            round=round_,
            table=table.number or next(free_numbers),
            slot=table.slot,
            decisive=FORMATS[stage.format].eliminates,
            state=Scorecard.State.FINISHED if table.absent else opening_state,
            result={"absent": [table.entries.index(entry) for entry in table.absent]}
            if table.absent
            else None,
            played_at=played_at,
        )
        for table in ordered
    )
    Seat.objects.bulk_create(
        Seat(scorecard=scorecard, entry_id=entry, side=side)
        for scorecard, table in zip(scorecards, ordered, strict=True)
        for side, entry in enumerate(table.entries)
    )
    if has_queue:
        queue.call_waiting(event)
    return scorecards


def seat_pairings(
    record: EventRecord, round_: Round, pairings: Sequence[Pairing]
) -> list[Scorecard]:
    """Open drawn tables, keeping entries with a fixed table at it where that can be done."""
    tables, clashes = _with_fixed_tables(record, round_, pairings)
    if clashes:
        round_.warnings += to_json(clashes)
        round_.save(update_fields=["warnings"])
    return open_tables(round_, tables)


def _with_fixed_tables(
    record: EventRecord, round_: Round, pairings: Sequence[Pairing]
) -> tuple[list[NewTable], list[Message]]:
    taken = {table.table for table in record.tables if table.round == round_.pk}
    tables, clashes = [], []
    for pairing in pairings:
        number = None
        for entry in () if pairing.absent else pairing.entries:
            wanted = record.entries[entry].fixed_table
            if wanted and number is None and wanted not in taken:
                number = wanted
                taken.add(wanted)
            elif wanted and wanted != number:
                clashes.append(
                    say(
                        "fixed_table_clash",
                        "%(entry)s could not stay at table %(table)s.",
                        entry=Ref("entry", entry),
                        table=wanted,
                    )
                )
        tables.append(NewTable(pairing.entries, pairing.slot, pairing.absent, number))
    return tables, clashes


def check_can_play(event: Event, entries: Sequence[int], field: str) -> None:
    """Refuse an entry named twice, one of another event, or one that has withdrawn."""
    known = dict(Entry.objects.filter(event=event).values_list("pk", "withdrawn_in"))
    for entry, times in Counter(entries).items():
        named = Ref("entry", entry)
        if entry not in known:
            message = say("unknown_entry", "%(entry)s is not in this event.", entry=named)
        elif times > 1:
            message = say(
                "entry_twice", "%(entry)s (no. %(id)s) is named twice.", entry=named, id=entry
            )
        elif known[entry] is not None:
            message = say("entry_withdrawn", "%(entry)s has withdrawn.", entry=named)
        else:
            continue
        raise Refusal(message, field)


def day_of_play(event: Event) -> date:
    """Today, for a league that runs on; the event's date, for an old one being typed in."""
    zone = event.club.zone
    began = event.rounds.values_list("drawn_at", flat=True).first() or timezone.now()
    if began.astimezone(zone).date() > event.date + timedelta(days=1):
        return event.date
    return max(event.date, timezone.localdate(timezone=zone))


def time_of_play(event: Event, day: date) -> datetime:
    zone = event.club.zone
    today = timezone.localdate(timezone=zone)
    if day == today:
        return timezone.now()
    return datetime.combine(day, (day < today and event.start_time) or time.min, zone)
