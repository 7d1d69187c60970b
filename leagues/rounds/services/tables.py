"""Opening scorecards in a round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import count
from typing import Any

from django.utils import timezone

from games.errors import Refusal
from games.messages import Ref, say, to_json
from leagues.core.inserting import insert_into_event, insert_rows, prepared
from leagues.core.records import EventRecord
from leagues.models import UNFINISHED, Entry, EntryPlayer, Event, Round, Scorecard, Seat, Stage
from leagues.rounds.services import queue
from leagues.rounds.services.fixtures import furnish_fixtures
from scoring.formats.base import Format, Pairing
from scoring.formats.by_hand import check_lineup, fixed_numbers
from scoring.sides import Lineup, sides_in


@dataclass(frozen=True)
class NewTable:
    """Entry ids, side by side. With `absent` entries it is a walkover from the start."""

    entries: Lineup
    slot: str = ""
    absent: Sequence[int] = ()
    number: int | None = None

    @property
    def result(self) -> dict[str, list[int]] | None:
        sides = enumerate(sides_in(self.entries))
        absent = [index for index, side in sides if any(entry in side for entry in self.absent)]
        return {"absent": absent} if absent else None


@dataclass(frozen=True, slots=True)
class Draft:
    """A scorecard to store. `round` is an id. With a `result` it is finished from the start."""

    round: int
    table: int
    sides: Lineup
    played_at: datetime
    result: Mapping[str, Any] | None = None
    slot: str = ""


def open_tables(round_: Round, tables: Sequence[NewTable]) -> list[Scorecard]:
    """Call with the event locked. Tables without a number take the lowest free ones."""
    event, stage = round_.event, round_.stage
    taken = set(round_.scorecards.values_list("table", flat=True))
    taken |= {table.number for table in tables if table.number}
    if stage.kind.eliminates:
        # Matches of the round before may still be going on.
        taken |= set(event.scorecards.filter(state__in=UNFINISHED).values_list("table", flat=True))
    free_numbers = (number for number in count(1) if number not in taken)
    day = day_of_play(event) if taken and not stage.kind.has_draw else round_.date
    played_at = time_of_play(event, max(day, round_.date))
    if stage.kind.takes_challenges:
        played_at = timezone.now()  # Its days run from now, whatever the event's date.
    # Nobody sits at a walkover, so real matches get the low table numbers.
    ordered = sorted(tables, key=lambda table: bool(table.absent))
    drafts = [
        Draft(
            round_.pk,
            table.number or next(free_numbers),
            table.entries,
            played_at,
            table.result,
            table.slot,
        )
        for table in ordered
    ]
    ids = store_scorecards(stage, drafts)
    if stage.tickets > 1:
        queue.call_waiting(event)
    opened = round_.scorecards.matches().filter(pk__gte=ids[0]).order_by("pk") if ids else ()
    for scorecard in opened:
        scorecard.event = event
    return list(opened)


def store_scorecards(stage: Stage, drafts: Sequence[Draft]) -> list[int]:
    """Every new scorecard is stored here, with its seats. Call with the event locked.

    In a team event each is a fixture, on the day of `played_at`, and comes with its boards.
    """
    opening = Scorecard.State.WAITING if stage.tickets > 1 else Scorecard.State.PLAYING
    if stage.event.fixture:
        opening = Scorecard.State.TO_PLAY
    moment = cache(lambda played_at: prepared(Scorecard, "played_at", played_at))
    names = ("round", "table", "slot", "played_at", "result", "state")
    rows = (
        (
            *(each.round, each.table, each.slot, moment(each.played_at)),
            prepared(Scorecard, "result", each.result),
            (Scorecard.State.FINISHED if each.result else opening).value,
        )
        for each in drafts
    )
    ids = insert_into_event(Scorecard, stage.event_id, names, rows, decisive=stage.kind.eliminates)
    seats = (
        (pk, entry, side, position)
        for pk, each in zip(ids, drafts, strict=True)
        for side, entries in enumerate(sides_in(each.sides))
        for position, entry in enumerate(entries)
    )
    insert_rows(Seat, ("scorecard", "entry", "side", "position"), seats)
    if ids and stage.event.fixture:
        furnish_fixtures(stage.event, ids)
    return ids


def seat_pairings(
    record: EventRecord, round_: Round, pairings: Sequence[Pairing]
) -> list[Scorecard]:
    """Open drawn tables, keeping entries with a fixed table at it where that can be done."""
    wishes = {pk: entry.fixed_table for pk, entry in record.entries.items()}
    taken = {table.table for table in record.tables if table.round == round_.pk}
    numbers, clashes = fixed_numbers(pairings, wishes, taken)
    tables = [
        NewTable(p.sides, p.slot, p.absent, n) for p, n in zip(pairings, numbers, strict=True)
    ]
    if clashes:
        round_.warnings += to_json(clashes)
        round_.save(update_fields=["warnings"])
    return open_tables(round_, tables)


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


def check_lineups(event: Event, format_: Format, tables: Sequence[Lineup], field: str) -> None:
    """Refuse sides that the game or the format cannot seat."""
    entries = {entry for table in tables for side in sides_in(table) for entry in side}
    sizes = Counter(EntryPlayer.objects.filter(entry__in=entries).values_list("entry", flat=True))
    if event.fixture:
        sizes = Counter(entries)
    try:
        for table in tables:
            check_lineup(format_, event.match_rules.game, table, sizes)
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from refusal


def day_of_play(event: Event) -> date:
    """Today, for a league that runs on; the event's date, for an old one being typed in."""
    zone = event.club.zone
    began = event.rounds.values_list("drawn_at", flat=True).first() or timezone.now()
    if began.astimezone(zone).date() > event.date + timedelta(days=1):
        return event.date
    return max(event.date, timezone.localdate(timezone=zone))


def day_of_next_round(event: Event) -> date:
    """A league's rounds may lie ahead, and then a further one keeps their rhythm."""
    day = day_of_play(event)
    latest = event.rounds.reverse().values_list("date", flat=True)[:2] if event.fixture else []
    if not (days := list(latest)) or days[0] < day or days[0] == days[-1] == day:
        return day
    gap = days[0] - days[1] if len(days) > 1 else timedelta(weeks=1)
    return days[0] + max(gap, timedelta(0))


def time_of_play(event: Event, day: date) -> datetime:
    zone = event.club.zone
    today = timezone.localdate(timezone=zone)
    if day == today:
        return timezone.now()
    return datetime.combine(day, (day < today and event.start_time) or time.min, zone)
