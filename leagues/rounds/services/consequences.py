"""What a changed result does to the matches drawn from it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import F

from games.errors import Conflict
from games.messages import Message, Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first
from leagues.core.records import EventRecord, StageRecord, load_event
from leagues.core.statements import select_often
from leagues.models import Decider, Event, Round, Scorecard, Stage
from leagues.models.rounds import RoundNames
from leagues.rounds.services import brackets, queue
from leagues.rounds.services.fixtures import with_boards
from leagues.rounds.services.seeding import seed_ahead
from scoring import records
from scoring.formats.registry import FORMATS
from scoring.outcome import Outcome
from scoring.standings import qualifiers

LATER_STAGES = (
    "SELECT s.id, s.format FROM leagues_stage s WHERE s.event_id = %s"
    " AND EXISTS (SELECT 1 FROM leagues_round r WHERE r.stage_id = s.id AND r.number > %s)"
)


@dataclass(frozen=True)
class Consequences:
    """`stages` go back to not begun, because other entries now qualify for them."""

    voided: Sequence[Voided] = ()
    stages: Sequence[Stage] = ()
    moves_byes: bool = False


def consequences_of(scorecard: Scorecard, outcome: Outcome | None) -> Consequences:
    """Call before storing the new outcome."""
    round_ = round_of(scorecard)
    later = select_often(LATER_STAGES, scorecard.event_id, round_.number)
    if all(pk == round_.stage_id and not FORMATS[format_].eliminates for pk, format_ in later):
        return Consequences()
    record = load_event(scorecard.event)
    stage = next(each for each in record.stages if each.row.pk == round_.stage_id)
    doomed = set(stage.format.undermined(stage.plain, scorecard.pk, outcome))
    reset = stages_upset(
        record, stage, stage.plain.with_outcome(scorecard.pk, outcome), bool(doomed)
    )
    voided = voided_scorecards(record, doomed | table_ids(reset))
    return Consequences(voided, [each.row for each in reset], stage.format.eliminates)


@contextmanager
def guarding_later_stages(event: Event, actor: Actor, confirm: Confirm) -> Iterator[None]:
    """Inside `changing`, around a change to standings that may alter who has qualified."""
    if not event.rounds.filter(stage__number__gt=1).exists():
        yield
        return
    before = load_event(event)
    yield
    for stage, changed in zip(before.begun, load_event(event).begun, strict=True):
        if reset := stages_upset(before, stage, changed.plain):
            voided = voided_scorecards(before, table_ids(reset))
            ask_first(NeedsConfirmation(voided), confirm)
            apply_consequences(event, Consequences(voided, [each.row for each in reset]), actor)
            return


def stages_upset(
    record: EventRecord, stage: StageRecord, changed: records.Stage, is_reopened: bool = False
) -> list[StageRecord]:
    """The later stages that have begun, if `changed` sends other entries on to them."""
    later = [each for each in record.begun if each.row.number > stage.row.number]
    if not later:
        return []
    places = len(later[0].row.lineup)
    same = set(qualifiers(stage.plain, places)) == set(qualifiers(changed, places))
    return [] if same and not is_reopened else later


def voided_scorecards(record: EventRecord, ids: set[int]) -> list[Voided]:
    numbers = {round_.pk: round_.number for round_ in record.rounds}
    tables = sorted(
        (table for table in record.tables if table.id in ids),
        key=lambda table: (numbers[table.round], table.table),
    )
    names, voided = RoundNames(record.event.pk), []
    for table in tables:
        number = numbers[table.round]
        plain = say("round_in_list", "round %(number)s", number=number)
        description = say(
            "later_match",
            "%(round)s, table %(table)s (%(entries)s)",
            round=names.title(number, table.slot) or plain,
            table=table.table,
            entries=[Ref("entry", entry) for entry in table.entries],
        )
        voided.append(Voided("scorecard", table.id, description, table.version))
    return voided


def apply_consequences(event: Event, consequences: Consequences, actor: Actor) -> None:
    if not (consequences.voided or consequences.stages or consequences.moves_byes):
        return
    reason = say("voided_by_correction", "Voided because an earlier result changed")
    void_scorecards(event, [each.key for each in consequences.voided], actor, reason)
    Round.objects.filter(stage__in=consequences.stages).delete()
    # Emptied last rounds go too, so that they can simply be drawn again.
    for round_ in event.rounds.order_by("-number"):
        if round_.scorecards.exists():
            break
        round_.delete()
    tidy_stages(event)
    if consequences.moves_byes:
        brackets.replace_voided_matches(event, actor)
    queue.call_waiting(event)


def tidy_stages(event: Event) -> None:
    """After rounds have gone: a stage left without any has not begun, and their rebuys go too."""
    last, reached = event.rounds.values_list("number", "stage__number").last() or (0, 1)
    unbegun = Stage.objects.filter(event=event, rounds=None)
    Decider.objects.filter(stage__in=unbegun).delete()
    unbegun.update(lineup=[], closed=False)
    if not last:
        seed_ahead(event)
    event.entries.filter(withdrawn_in__gt=reached).update(withdrawn_in=reached)
    event.entries.filter(rebuy_round__gt=last).update(extra_lives=0, rebuy_round=None)


def void_scorecards(event: Event, ids: Iterable[int], actor: Actor, reason: Message) -> None:
    """They keep their deals and their log, and no longer count or belong to a round."""
    scorecards = with_boards(ids)
    for pk, state, number in scorecards.values_list("pk", "state", "round__number"):
        log.record(
            event,
            actor,
            reason,
            before={"state": state, "round": number},
            after={"state": Scorecard.State.VOID},
            scorecard_id=pk,
        )
    scorecards.update(state=Scorecard.State.VOID, round=None, version=F("version") + 1)


def round_of(scorecard: Scorecard) -> Round:
    if scorecard.round is None:
        raise Conflict(say("scorecard_void", "This scorecard is void and cannot be changed."))
    return scorecard.round


def table_ids(stages: Iterable[StageRecord]) -> set[int]:
    return {table.id for each in stages for round_ in each.plain.rounds for table in round_.tables}


def log_voided_deal(event: Event, actor: Actor, scorecard: int, number: int, facts: object) -> None:
    summary = say("deal_voided", "Deal %(number)s voided", number=number)
    log.record(event, actor, summary, before={"facts": facts}, scorecard_id=scorecard)
