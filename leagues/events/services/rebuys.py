"""Buying back into an event with lives, and taking that back."""

from games.errors import Conflict
from games.messages import Ref, say, say_count
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.records import EventRecord, event_over, load_event
from leagues.core.versions import changing
from leagues.models import Entry, Event


def has_rebuys(event: Event) -> bool:
    return any(stage.kind.allows_rebuy(stage.format_options) for stage in event.stages.all())


def rebuy(entry: Entry, actor: Actor) -> Entry:
    """Once, for an entry that went out in the latest round."""
    with changing(entry.event):
        record = load_event(entry.event)
        if obstacle := obstacle_to_rebuy(record, entry.pk):
            raise obstacle
        stage = record.current
        entry.extra_lives = stage.format.rebuy_lives(stage.row.format_options)
        entry.rebuy_round = stage.rounds[-1].number
        entry.save(update_fields=["extra_lives", "rebuy_round"])
        summary = say_count(
            "rebuy",
            "%(entry)s bought %(count)s more life",
            "%(entry)s bought %(count)s more lives",
            entry.extra_lives,
            entry=Ref("entry", entry.pk),
        )
        log.record(entry.event, actor, summary)
    return entry


def take_back_rebuy(entry: Entry, actor: Actor) -> Entry:
    with changing(entry.event):
        if obstacle := obstacle_to_taking_back(load_event(entry.event), entry.pk):
            raise obstacle
        entry.extra_lives, entry.rebuy_round = 0, None
        entry.save(update_fields=["extra_lives", "rebuy_round"])
        named = Ref("entry", entry.pk)
        summary = say("rebuy_taken_back", "The rebuy of %(entry)s was taken back", entry=named)
        log.record(entry.event, actor, summary)
    return entry


def obstacle_to_rebuy(record: EventRecord, entry: int) -> Conflict | None:
    stage, named = record.current, Ref("entry", entry)
    if not stage.format.allows_rebuy(stage.row.format_options):
        return Conflict(say("no_rebuys", "This event has no rebuys."))
    if record.event.finished_at:
        return event_over()
    if _rebought_after(record, entry):
        return Conflict(say("rebought", "%(entry)s has already had a rebuy.", entry=named))
    out_in = stage.format.out_in(stage.plain).get(entry)
    if out_in is None:
        return Conflict(say("not_out", "%(entry)s has not just run out of lives.", entry=named))
    if record.entries[entry].withdrawn:
        return Conflict(say("entry_withdrawn", "%(entry)s has withdrawn.", entry=named))
    if out_in != record.rounds[-1].number:
        message = say(
            "rebuy_too_late",
            "It is too late for a rebuy: %(entry)s went out in round %(round)s, "
            "and the next round has been drawn.",
            entry=named,
            round=out_in,
        )
        return Conflict(message)
    if stage.is_over:
        return Conflict(say("rebuy_after_end", "It is too late for a rebuy: the winner is known."))
    return None


def obstacle_to_taking_back(record: EventRecord, entry: int) -> Conflict | None:
    named, out_in = Ref("entry", entry), _rebought_after(record, entry)
    if not record.entries[entry].extra_lives:
        return Conflict(say("not_rebought", "%(entry)s has had no rebuy.", entry=named))
    if record.event.finished_at:
        return event_over()
    if out_in and out_in != record.rounds[-1].number:
        message = say(
            "rebuy_in_use",
            "To take this rebuy back, first undo the rounds after round %(round)s.",
            round=out_in,
        )
        return Conflict(message)
    return None


def has_lapsed_rebuy(record: EventRecord, entry: int) -> bool:
    """It bought lives for a loss that has since been corrected."""
    return bool(record.entries[entry].extra_lives) and not _rebought_after(record, entry)


def _rebought_after(record: EventRecord, entry: int) -> int | None:
    """The round that the entry went out in, if a rebuy has brought it back from there."""
    for stage in record.begun:
        if entry in stage.format.rebought(stage.plain):
            return stage.format.out_in(stage.plain)[entry]
    return None
