"""Keeping a bracket moving between draws: late entries, early starts and byes."""

from collections.abc import Callable, Sequence

from games.messages import say, to_json
from leagues.core import log
from leagues.core.actors import COMMAND, Actor
from leagues.core.records import EventRecord, event_over, load_event
from leagues.core.versions import changing
from leagues.models import Event, Round, Scorecard, SitOut, Stage
from leagues.rounds.services.replacements import candidates, fill, vacancies
from leagues.rounds.services.seeding import seed_ahead
from leagues.rounds.services.tables import day_of_play, seat_pairings
from scoring.formats.base import Pairing


def ready_matches(record: EventRecord) -> list[tuple[int, Pairing]]:
    """Matches whose sides are known but that have no table yet, each with its round's number."""
    stage = record.current
    if record.is_over:
        return []
    ready = stage.format.ready(stage.plain)
    return [(stage.rounds[0].number + index, pairing) for index, pairing in ready]


def open_ready_matches(event: Event, actor: Actor) -> list[Scorecard]:
    """Give every ready match a table, without waiting for the rest of the round before."""
    with changing(event):
        if event.finished_at:
            raise event_over()
        return _open_matches(event, actor, lambda number, pairing: True)


def replace_voided_matches(event: Event, actor: Actor) -> None:
    """After a correction, fill the gaps in rounds that stay drawn. Call with the event locked."""
    voided = set(event.scorecards.filter(round=None).values_list("slot", flat=True))
    drawn = set(event.rounds.values_list("number", flat=True))
    _open_matches(event, actor, lambda number, pairing: number in drawn and pairing.slot in voided)


def _open_matches(
    event: Event, actor: Actor, is_wanted: Callable[[int, Pairing], bool]
) -> list[Scorecard]:
    opened: list[Scorecard] = []
    record = load_event(event)
    # A walkover is settled at once, and may make another match ready.
    while ready := [each for each in ready_matches(record) if is_wanted(*each)]:
        number = min(number for number, _ in ready)
        round_, _ = Round.objects.get_or_create(
            event=event,
            number=number,
            defaults={"stage": record.current.row, "date": day_of_play(event)},
        )
        opened += seat_pairings(record, round_, [each for n, each in ready if n == number])
        record = load_event(event)
    for scorecard in opened:
        log.record(event, actor, say("table_opened", "Table opened"), scorecard=scorecard)
    settle_byes(record)
    return opened


def admit_latecomers(stage: Stage, entries: Sequence[int], actor: Actor = COMMAND) -> None:
    """Call with the event locked. In a drawn bracket, each takes a leaver's seat or else a bye."""
    if stage.kind.has_own_order:
        seed_ahead(stage.event)
    if not stage.kind.has_bracket or not stage.rounds.exists():
        return
    for entry in entries:
        record = load_event(stage.event)
        plain, first = record.current.plain, record.current.rounds[0]
        if entry in plain.rounds[0].byes or any(entry in each.entries for each in record.tables):
            continue
        empty = (each for each in vacancies(record) if each.round == first)
        if vacancy := next((each for each in empty if entry in candidates(record, each)), None):
            fill(record, vacancy, entry, actor)
            continue
        draw = stage.kind.admit(plain, entry)
        (match,) = (pairing for pairing in draw.tables if entry in pairing.entries)
        first.plan = draw.plan
        first.warnings += to_json(draw.warnings)
        first.save(update_fields=["plan", "warnings"])
        first.sit_outs.filter(entry__in=match.entries).delete()
        seat_pairings(record, first, [match])


def settle_byes(record: EventRecord) -> None:
    """A bracket's later byes follow from results, so a correction or an early start moves them."""
    stage = record.current
    if not stage.format.has_bracket:
        return
    for index, round_ in enumerate(stage.rounds[1:], 1):
        due, stored = set(stage.format.byes(stage.plain, index)), stage.plain.rounds[index].byes
        gone = [
            entry for entry in stored if entry not in due and not record.entries[entry].withdrawn
        ]
        round_.sit_outs.filter(entry__in=gone).delete()
        SitOut.objects.bulk_create(
            (SitOut(round=round_, entry_id=e, kind=SitOut.Kind.BYE) for e in due - set(stored)),
            ignore_conflicts=True,
        )
