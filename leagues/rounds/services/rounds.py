"""Drawing rounds."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import OperationalError, transaction

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, to_json
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, ask_first
from leagues.core.records import EventRecord, StageRecord, entrant, event_over, load_event
from leagues.core.versions import changing, consistent_read
from leagues.models import Event, Round, Scorecard, SitOut, Stage
from leagues.models.events import new_seed
from leagues.rounds.services.answers import clear_answers
from leagues.rounds.services.cautions import (
    cautions_for_draw,
    question_before_draw,
    question_before_seating,
    still_playing_elsewhere,
)
from leagues.rounds.services.round_changes import seat_latecomers
from leagues.rounds.services.seeding import seeded
from leagues.rounds.services.tables import (
    NewTable,
    check_can_play,
    check_lineups,
    day_of_next_round,
    day_of_play,
    open_tables,
    seat_pairings,
)
from leagues.rounds.services.turns import turn_to_draw
from scoring.formats.base import Draw, Pairing
from scoring.formats.by_hand import check_names_those_due
from scoring.formats.turnout import Turnout, draw_for
from scoring.sides import Lineup
from scoring.standings import qualifiers

logger = logging.getLogger(__name__)

ATTEMPTS = 3
MOST_ROUNDS_IN_EVENT = 1000


@dataclass(frozen=True)
class HandDraw:
    """Entry ids; each table side by side, in seat order."""

    tables: Sequence[Lineup]
    byes: Sequence[int] = ()
    absent: Sequence[int] = ()
    rested: Sequence[int] = ()


def draw_round(
    event: Event,
    number: int,
    actor: Actor,
    by_hand: HandDraw | None = None,
    *,
    turnout: Turnout | None = None,
    seed: int | None = None,
    confirm: Confirm = True,
) -> Round:
    """Draw round `number`. Naming it makes two directors pressing at once draw it only once.

    The draw is worked out with no row locked, and saved only if its inputs still hold.
    The `seed` of an earlier draw repeats it. Unless `confirm` is true, cautions are asked about.
    With a `turnout`, only those present are seated.
    """
    if by_hand and turnout:
        message = say("turnout_or_tables", "Give either the tables or who is present, not both.")
        raise Refusal(message, "present")
    seed = new_seed() if seed is None else seed
    with turn_to_draw(event):
        return _draw(event, number, actor, by_hand or turnout, seed, confirm)


def _draw(
    event: Event,
    number: int,
    actor: Actor,
    given: HandDraw | Turnout | None,
    seed: int,
    confirm: Confirm,
) -> Round:
    for _ in range(ATTEMPTS):
        with consistent_read():
            event.refresh_from_db()
            record = load_event(event)
        version = event.version
        stage = stage_to_draw(record)
        stage = replace(stage, plain=replace(stage.plain, seed=seed))
        _check_number(record, number)
        if cautions := cautions_for_draw(record, by_hand=given is not None):
            ask_first(question_before_draw(cautions), confirm)
        draw = _work_out(event, stage, given)
        draw = replace(draw, warnings=(*cautions, *draw.warnings))
        try:
            with changing(event):
                if event.version == version + 1 or _same_inputs(record, load_event(event)):
                    return _save(record, stage, number, draw, actor, given)
                transaction.set_rollback(True)
        except OperationalError as error:
            logger.exception("Round %s of event %s could not be saved", number, event.pk)
            message = say(
                "draw_not_saved",
                "The database was busy or out of reach. Nothing was saved, so draw again.",
            )
            raise Conflict(message) from error
    raise Conflict(say("draw_overtaken", "Results kept changing during the draw. Draw again."))


def stage_to_draw(record: EventRecord) -> StageRecord:
    """The stage of the next round, with its lineup seeded if it has not begun."""
    if record.is_over:
        raise event_over()
    stage, earlier = record.coming, record.current
    ranked = [each.id for each in earlier.plain.entrants]
    people = {each.id: each.people for each in record.stages[0].plain.entrants}
    if stage is not earlier:
        ranked = qualifiers(earlier.plain, stage.row.qualifiers or len(ranked))
    if stage.rounds:
        return stage
    ranked = seeded(record, stage.row, ranked)
    entrants = tuple(entrant(record.entries[each], stage.row, people[each]) for each in ranked)
    return replace(stage, plain=replace(stage.plain, entrants=entrants))


def next_round_number(record: EventRecord) -> int:
    """A bracket round that the queue has begun is completed under its own number."""
    stage = record.current
    if stage.rounds and not stage.is_over:
        return stage.rounds[0].number + stage.format.next_round_index(stage.plain)
    return len(record.rounds) + 1


def add_table(
    event: Event, entries: Lineup, actor: Actor, *, confirm: Confirm = True, field: str = "entries"
) -> Scorecard:
    """One more table: in free play, as a challenge, or for those who have none in the latest draw.

    Unless `confirm` is true, anyone who is still at another table is asked about.
    Faulty `entries` are refused under the name `field`.
    """
    seated = Pairing.of(entries).entries
    with changing(event):
        round_ = event.rounds.select_related("stage").last()
        stage = round_.stage if round_ else event.stages.get(number=1)
        if event.finished_at or stage.closed:
            raise event_over()
        check_can_play(event, seated, field)
        check_lineups(event, stage.kind, [entries], field)
        if stage.kind.has_draw:
            scorecard = seat_latecomers(event, entries)
        else:
            if stage.kind.takes_challenges:
                stage.kind.check_table(load_event(event).current.plain, seated)
            round_ = round_ or Round.objects.create(
                event=event, stage=stage, number=1, date=day_of_play(event), by_hand=True
            )
            (scorecard,) = open_tables(round_, [NewTable(entries)])
        if confirm is not True and (busy := still_playing_elsewhere(scorecard, seated)):
            ask_first(question_before_seating(busy), confirm)
        log.record(event, actor, _opening(stage, seated), scorecard=scorecard)
    return scorecard


def _opening(stage: Stage, entries: Sequence[int]) -> Message:
    if not stage.kind.takes_challenges:
        return say("table_opened", "Table opened")
    challenger, defender = (Ref("entry", entry) for entry in entries)
    return say(
        "table_opened",
        "%(challenger)s challenged %(defender)s",
        challenger=challenger,
        defender=defender,
    )


def _check_number(record: EventRecord, number: int) -> None:
    expected = next_round_number(record)
    if expected > MOST_ROUNDS_IN_EVENT:
        most = MOST_ROUNDS_IN_EVENT
        raise Conflict(say("too_many_rounds", "An event has at most %(most)s rounds.", most=most))
    if number != expected and 1 <= number <= len(record.rounds):
        message = say("round_exists", "Round %(number)s has already been drawn.", number=number)
        raise Conflict(message, "number")
    if number != expected:
        message = say("round_not_next", "The next round is number %(number)s.", number=expected)
        raise Conflict(message, "number")


def _work_out(event: Event, stage: StageRecord, given: HandDraw | Turnout | None) -> Draw:
    if isinstance(given, HandDraw):
        return _accept(event, stage, given)
    if given is None:
        return stage.format.draw(stage.plain)
    check_can_play(event, given.present, "present")
    check_can_play(event, given.rested or (), "rested")
    return draw_for(stage.format, stage.plain, given)


def _accept(event: Event, stage: StageRecord, by_hand: HandDraw) -> Draw:
    format_, active = stage.format, [entrant.id for entrant in stage.plain.active]
    due = set(format_.due(stage.plain) if format_.has_draw else active)
    # Marking as absent someone who has left or is out is harmless, and is not stored.
    gone = set(event.entries.values_list("pk", flat=True)) - due
    draw = Draw(
        tuple(map(Pairing.of, by_hand.tables)),
        byes=tuple(by_hand.byes),
        rested=tuple(by_hand.rested),
        absent=tuple(entry for entry in by_hand.absent if entry not in gone),
    )
    check_can_play(event, draw.entries, "tables")
    check_lineups(event, format_, by_hand.tables, "tables")
    if format_.has_draw:
        check_names_those_due(draw, due)
    return format_.accept(stage.plain, draw)


def _same_inputs(earlier: EventRecord, now: EventRecord) -> bool:
    plain = [[stage.plain for stage in record.stages] for record in (earlier, now)]
    return plain[0] == plain[1] and not now.is_over


def _save(
    record: EventRecord,
    stage: StageRecord,
    number: int,
    draw: Draw,
    actor: Actor,
    given: HandDraw | Turnout | None,
) -> Round:
    event = record.event
    if not stage.rounds:
        lineup = [each.id for each in stage.plain.entrants]
        Stage.objects.filter(pk=stage.row.pk).update(lineup=lineup)
    round_, _ = Round.objects.get_or_create(
        event=event,
        number=number,
        defaults={
            "stage": stage.row,
            "date": day_of_next_round(event),
            "seed": stage.plain.seed,
            "by_hand": isinstance(given, HandDraw),
        },
    )
    round_.plan = round_.plan if draw.plan is None else draw.plan
    round_.warnings += to_json(draw.warnings)
    round_.save(update_fields=["plan", "warnings"])
    seat_pairings(record, round_, draw.tables)
    kinds = SitOut.by_kind(draw)
    SitOut.objects.bulk_create(
        (
            SitOut(round=round_, entry_id=entry, kind=kind)
            for kind in kinds
            for entry in kinds[kind]
        ),
        ignore_conflicts=True,
    )
    ticks = clear_answers(event, given.present if isinstance(given, Turnout) else None)
    summary = say("round_drawn", "Round %(number)s drawn", number=number)
    log.record(event, actor, summary, before=ticks)
    return round_
