"""Splitting a shared rank, for a prize or a place in the next stage."""

from collections.abc import Sequence
from secrets import SystemRandom

from games.errors import Conflict
from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm
from leagues.core.records import load_event
from leagues.core.versions import changing
from leagues.models import Decider, Event, Stage
from leagues.rounds.services.consequences import guarding_later_stages
from scoring.standings.ties import level_rows


def split_rank(
    stage: Stage,
    entries: Sequence[int],
    actor: Actor,
    *,
    by_lot: bool = False,
    confirm: Confirm = False,
) -> list[int]:
    """Order all who share a rank: as given, after a play-off, or by lot. Returns the order."""
    event, order = stage.event, list(entries)
    with changing(event), guarding_later_stages(event, actor, confirm):
        record = next(each for each in load_event(event).stages if each.row == stage)
        tied = {tuple(sorted(row.entry for row in rows)): rows for rows in level_rows(record.plain)}
        rows = tied.get(tuple(sorted(order)))
        if rows is None:
            message = say("not_a_tie", "Name each entry that shares the rank once, and no other.")
            raise Conflict(message, "entries")
        if by_lot:
            SystemRandom().shuffle(order)
        stage.deciders.filter(entry__in=order).delete()
        Decider.objects.bulk_create(
            Decider(stage=stage, entry_id=entry, place=place)
            for place, entry in enumerate(order, rows[0].rank)
        )
        named = [Ref("entry", entry) for entry in order]
        summary = (
            say("split_by_lot", "Order by lot: %(entries)s", entries=named)
            if by_lot
            else say("split_by_play_off", "Order by play-off: %(entries)s", entries=named)
        )
        log.record(event, actor, summary)
    return order


def share_rank(
    stage: Stage, entries: Sequence[int], actor: Actor, *, confirm: Confirm = False
) -> None:
    """Take a split back."""
    with changing(stage.event), guarding_later_stages(stage.event, actor, confirm):
        split = stage.deciders.filter(entry__in=entries)
        if named := [Ref("entry", decider.entry_id) for decider in split]:
            split.delete()
            summary = say("rank_shared", "Sharing a rank again: %(entries)s", entries=named)
            log.record(stage.event, actor, summary)


def undecided_entries(event: Event) -> set[int]:
    """Those whose final place is open. Only the last stage can settle one before the end."""
    record = load_event(event)
    stage = record.current
    if stage is record.stages[-1]:
        return stage.format.undecided(stage.plain) - stage.plain.guests
    return {each.id for each in stage.plain.entrants if not each.guest}
