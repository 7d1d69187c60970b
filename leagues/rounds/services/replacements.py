"""Giving the bracket seat of an entry that has withdrawn to someone else."""

from dataclasses import dataclass, replace

from django.db.models import F

from games.errors import Conflict
from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.records import EventRecord, TableRecord, entrant
from leagues.models import Round, Scorecard, Seat, Stage, Substitute
from leagues.rounds.services import queue
from leagues.rounds.services.fixtures import follow_new_teams
from scoring.brackets.replacements import plan_with_replacement, replacements
from scoring.standings import qualifiers


@dataclass(frozen=True)
class Vacancy:
    """The seat of a `leaver` at a table that has scored nothing."""

    leaver: int
    table: TableRecord
    round: Round


def vacancies(record: EventRecord) -> list[Vacancy]:
    stage = record.current
    if not stage.format.has_bracket or record.event.finished_at:
        return []
    rounds = {round_.pk: round_ for round_ in stage.rounds}
    return [
        Vacancy(entry, table, rounds[table.round])
        for table in record.tables
        if table.round in rounds and not table.has_begun
        for entry in table.entries
        if record.entries[entry].withdrawn
    ]


def candidates(record: EventRecord, vacancy: Vacancy) -> list[int]:
    """Those who are out. A later stage's first round also takes those who missed it, best first."""
    stage, plain = record.current, record.current.plain
    if stage.row.number > 1 and vacancy.round == stage.rounds[0]:
        earlier = record.begun[-2].plain
        people = {each.id: each.people for each in earlier.entrants}
        missed = (
            entrant(record.entries[entry], stage.row, people[entry])
            for entry in qualifiers(earlier, len(people))
            if not stage.has(entry)
        )
        plain = replace(plain, entrants=(*plain.entrants, *missed))
    return replacements(stage.format, plain, vacancy.table.plain())


def fill(record: EventRecord, vacancy: Vacancy, newcomer: int, actor: Actor) -> None:
    """Call with the event locked."""
    stage, round_, leaver = record.current, vacancy.round, vacancy.leaver
    named = {"entry": Ref("entry", newcomer), "leaver": Ref("entry", leaver)}
    if newcomer not in candidates(record, vacancy):
        message = say(
            "no_replacement",
            "%(entry)s cannot replace %(leaver)s. Choose one of those offered on the Rounds page.",
            **named,
        )
        raise Conflict(message, "entries")
    seat = Seat.objects.get(scorecard=vacancy.table.id, entry=leaver)
    Substitute.objects.filter(seat=seat).delete()
    Seat.objects.filter(pk=seat.pk).update(entry=newcomer, gone=False)
    round_.sit_outs.filter(entry=newcomer).delete()
    if round_ == stage.rounds[0]:
        round_.plan = plan_with_replacement(round_.plan, leaver, newcomer)
        round_.save(update_fields=["plan"])
    if not stage.has(newcomer):
        lineup = [newcomer if entry == leaver else entry for entry in stage.row.lineup]
        Stage.objects.filter(pk=stage.row.pk).update(lineup=lineup)
    scorecard = Scorecard.objects.filter(pk=vacancy.table.id)
    scorecard.update(version=F("version") + 1)
    follow_new_teams(record.event, [vacancy.table.id])
    queue.wait_if_busy(scorecard.get())
    summary = say("entry_replaced", "%(entry)s took the place of %(leaver)s", **named)
    log.record(record.event, actor, summary, scorecard_id=vacancy.table.id)
