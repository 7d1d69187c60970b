"""Changing a round after its draw: undoing it, swapping seats, adding a table, a new date."""

from dataclasses import replace
from datetime import date

from django.db.models import F

from games.errors import Conflict, Refusal
from games.messages import Ref, from_json, say, term, to_json
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.records import EventRecord, StageRecord, TableRecord, event_over, load_event
from leagues.core.validation import check_model
from leagues.core.versions import changing
from leagues.models import UNFINISHED, Event, Round, Scorecard, Seat, SitOut, Substitute
from leagues.rounds.services import queue, replacements
from leagues.rounds.services.answers import restore_answers
from leagues.rounds.services.cautions import CAUTIONS
from leagues.rounds.services.consequences import tidy_stages, void_scorecards, voided_scorecards
from leagues.rounds.services.fixtures import clash_on, due_on, follow_new_teams, with_boards
from leagues.rounds.services.tables import seat_pairings, time_of_play
from scoring.formats.base import Draw
from scoring.formats.by_hand import with_places_swapped, with_table_added
from scoring.sides import Lineup


def undo_round(event: Event, number: int, actor: Actor, *, confirm: Confirm = False) -> None:
    """Take the last round back. Tables with anything entered are voided, once confirmed."""
    with changing(event):
        record = load_event(event)
        round_ = _last_round(record, number)
        tables = [table for table in record.tables if table.round == round_.pk]
        scored = {t.id for t in tables if t.has_begun and not _from_draw(t)}
        if scored:
            ask_first(NeedsConfirmation(voided_scorecards(record, scored)), confirm)
        with_log = scored | {table.id for table in tables if table.version > 1}
        reason = say("voided_by_undo", "Voided because its round was undone")
        void_scorecards(event, with_log, actor, reason)
        restore_answers(round_)
        round_.delete()
        tidy_stages(event)
        queue.call_waiting(event)
        log.record(event, actor, say("round_undone", "Round %(number)s undone", number=number))


def swap_seats(event: Event, number: int, one: int, other: int, actor: Actor) -> Round:
    """Two entries trade places in the last round. Either may have had a bye, or no place.

    In a bracket, an entry that is out can take the seat of one that has withdrawn, in any round.
    """
    with changing(event):
        record = load_event(event)
        if replaced_in := _replace_leaver(record, number, {one, other}, actor):
            return replaced_in
        round_, stage = _last_round(record, number), record.current
        if not stage.format.has_draw:
            raise Conflict(
                say("free_has_no_seats", "In free play, void the table and open another.")
            )
        seats = _seats_to_swap(round_, stage, one, other)
        swapped = with_places_swapped(stage.plain, one, other)
        own = [each for each in from_json(round_.warnings) if each.code not in CAUTIONS]
        swapped = replace(swapped, warnings=tuple(own))
        _restate(round_, stage.format.accept_swap(stage.plain, swapped, {one, other}))

        scorecards = Scorecard.objects.filter(pk__in=[seat.scorecard_id for seat in seats])
        Substitute.objects.filter(seat__in=seats).delete()
        for seat in seats:
            seat.entry_id = other if seat.entry_id == one else one
            seat.save(update_fields=["entry"])
        scorecards.update(version=F("version") + 1)
        follow_new_teams(event, [seat.scorecard_id for seat in seats])
        round_.sit_outs.filter(entry__in=(one, other)).delete()
        SitOut.objects.bulk_create(
            SitOut(round=round_, entry_id=entry, kind=kind)
            for kind, entries in SitOut.by_kind(swapped).items()
            for entry in {one, other}.intersection(entries)
        )
        if stage.row.tickets > 1:
            scorecards.update(state=Scorecard.State.WAITING)
            queue.call_waiting(event)
        summary = say(
            "seats_swapped",
            "%(one)s and %(other)s swapped places in round %(number)s",
            one=Ref("entry", one),
            other=Ref("entry", other),
            number=number,
        )
        log.record(event, actor, summary)
    return round_


def seat_latecomers(event: Event, lineup: Lineup) -> Scorecard:
    """One more table in the latest round of a draw. Call with the event locked."""
    record = load_event(event)
    stage = record.current
    if not stage.rounds:
        raise Conflict(say("not_free_play", "In this format the draw makes the tables."))
    if stage.is_over:
        raise Conflict(say("stage_over", "This stage is over, so it takes no more tables."))
    round_, grown = stage.rounds[-1], with_table_added(stage.plain, lineup)
    entries = grown.tables[-1].entries
    _restate(round_, stage.format.accept_table(stage.plain, grown, set(entries)))
    round_.sit_outs.filter(entry__in=entries).delete()
    (scorecard,) = seat_pairings(record, round_, grown.tables[-1:])
    return scorecard


def set_round_date(round_: Round, day: date, actor: Actor, *, confirm: Confirm = True) -> Round:
    """Matches that are still to be finished move with it. Fixtures ask first if they clash."""
    event = round_.event
    with changing(event):
        before, round_.date = round_.date, day
        check_model(round_)
        Round.objects.filter(pk=round_.pk).update(date=day)
        if event.fixture:
            fixtures = due_on(event, before).filter(scorecard__round=round_)
            if clash := clash_on(day, dict(fixtures.values_list("pk", "venue"))):
                question = term("Play the round on that day all the same?")
                ask_first(
                    NeedsConfirmation([], question=question, note=clash, basis=str(day)), confirm
                )
            moving = with_boards(fixtures.values_list("pk", flat=True))
            fixtures.update(date=day)
        else:
            moving = round_.scorecards.filter(state__in=UNFINISHED)
        moving.update(played_at=time_of_play(event, day))
        summary = say("round_moved", "Round %(number)s has a new date", number=round_.number)
        log.record(event, actor, summary, before={"date": str(before)}, after={"date": str(day)})
    return round_


def _replace_leaver(record: EventRecord, number: int, pair: set[int], actor: Actor) -> Round | None:
    """`None` unless the pair is a leaver and someone who is no longer in the bracket."""
    stage = record.current
    for vacancy in replacements.vacancies(record):
        if vacancy.round.number == number and vacancy.leaver in pair:
            seated = {e for t in record.tables if t.round == vacancy.round.pk for e in t.entries}
            for newcomer in pair - seated - stage.format.undecided(stage.plain):
                replacements.fill(record, vacancy, newcomer, actor)
                return vacancy.round
    return None


def _restate(round_: Round, changed: Draw) -> None:
    """A changed round has new warnings, and keeps the cautions that it was drawn under."""
    cautions = [each for each in from_json(round_.warnings) if each.code in CAUTIONS]
    round_.warnings = to_json([*cautions, *changed.warnings])
    round_.plan = round_.plan if changed.plan is None else changed.plan
    round_.save(update_fields=["warnings", "plan"])


def _from_draw(table: TableRecord) -> bool:
    """A walkover that the draw gave, which drawing again gives again."""
    return table.version == 1 and bool(table.sheet.outcome and table.sheet.outcome.is_walkover)


def _last_round(record: EventRecord, number: int) -> Round:
    if record.event.finished_at:
        raise event_over()
    if not record.rounds or record.rounds[-1].number != number:
        raise Conflict(say("not_last_round", "Only the latest round can be changed."), "number")
    return record.rounds[-1]


def _seats_to_swap(round_: Round, stage: StageRecord, one: int, other: int) -> list[Seat]:
    for entry in (one, other):
        if not stage.has(entry):
            message = say("not_in_round", "Not playing in this stage: no. %(id)s.", id=entry)
            raise Refusal(message, "entries")
    seats = list(
        Seat.objects.filter(scorecard__round=round_, entry__in=(one, other)).select_related(
            "scorecard"
        )
    )
    if one == other or not seats:
        message = say("swap_needs_two", "Choose two different entries, at least one with a seat.")
        raise Refusal(message, "entries")
    for scorecard in (seat.scorecard for seat in seats):
        if scorecard.result or scorecard.closed or scorecard.deals.exists():
            message = say(
                "table_has_begun", "Table %(table)s has begun to score.", table=scorecard.table
            )
            raise Conflict(message, "entries")
    return seats
