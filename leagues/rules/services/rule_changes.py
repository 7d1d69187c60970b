"""Changing an event's rules: what it would do to the matches played, and then doing it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F

from games.errors import Conflict, Refusal
from games.messages import say
from games.rules import Rules
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first, digest_of
from leagues.core.records import EventRecord, StageRecord, TableRecord, load_event
from leagues.core.versions import changing, consistent_read
from leagues.decks import services as decks
from leagues.models import Deal, Event, Scorecard
from leagues.rounds.services import queue
from leagues.rounds.services.consequences import (
    Consequences,
    apply_consequences,
    log_voided_deal,
    stages_upset,
    table_ids,
    voided_scorecards,
)
from leagues.rounds.services.fixtures import follow_rescoring
from scoring import records
from scoring.fixtures.rules import resolve_fixture
from scoring.fixtures.score import fixture_sheet
from scoring.rescoring import Rescored, rescore, restated
from scoring.standings import rank_event

State = Scorecard.State


@dataclass(frozen=True)
class TableChange:
    round: int
    before: TableRecord
    after: Rescored
    # Of a fixture: one of its boards has yet to be confirmed.
    waits: bool = False

    @property
    def state(self) -> str:
        if self.after.sheet.outcome is None:
            return State.WAITING if self.before.state == State.WAITING else State.PLAYING
        waits = self.waits or self.before.state == State.HANDED_IN
        return State.HANDED_IN if waits else State.FINISHED

    @property
    def record(self) -> TableRecord:
        return replace(self.before, sheet=self.after.sheet, state=self.state)

    @property
    def voided_deals(self) -> range:
        return range(len(self.after.sheet.match.deals) + 1, len(self.before.facts) + 1)


@dataclass(frozen=True)
class RankChange:
    entry: int
    before: int
    after: int


@dataclass(frozen=True)
class RulesPreview:
    """`tables` are only those that would read differently."""

    before: Rules
    after: Rules
    tables: Sequence[TableChange]
    consequences: Consequences
    ranks: Sequence[RankChange]

    @property
    def voided(self) -> list[Voided]:
        deals = [
            Voided(
                "deal",
                number,
                say(
                    "deal_at_table",
                    "round %(round)s, table %(table)s, deal %(number)s",
                    round=change.round,
                    table=change.before.table,
                    number=number,
                ),
            )
            for change in self.tables
            for number in change.voided_deals
        ]
        return [*deals, *self.consequences.voided]

    @property
    def fingerprint(self) -> str:
        """Names the rules, winners and losses shown. Play that alters none of them keeps it."""
        winners = [
            (each.before.id, each.after.sheet.winners)
            for each in self.tables
            if each.after.sheet.winners != each.before.sheet.winners
        ]
        options = [sorted(rules.options.items()) for rules in (self.before, self.after)]
        return digest_of([options, winners, repr(self.voided)])


class RulesNeedConfirmation(NeedsConfirmation):
    def __init__(self, preview: RulesPreview) -> None:
        super().__init__(preview.voided)
        self.preview, self.fingerprint = preview, preview.fingerprint
        self.message = say(
            "needs_confirmation",
            "The new rules would change matches that have been played. Confirm to go ahead.",
        )


def preview_rules(event: Event, rules: Rules | Callable[[Rules], Rules]) -> RulesPreview:
    """Raises `Conflict` if something already recorded cannot happen under the new rules."""
    with consistent_read():
        event.refresh_from_db()
        record = load_event(event)
        stored = {
            scorecard["pk"]: scorecard
            for scorecard in event.scorecards.values("pk", "result", "closed")
        }
    rules = rules(event.rules) if callable(rules) else rules
    _check_table_sizes(record, rules)
    if event.fixture:
        resolve_fixture(event.fixture, rules)
    numbers = {round_.pk: round_.number for round_ in record.rounds}
    changes = [
        change
        for table in sorted(record.tables, key=lambda each: (numbers[each.round], each.table))
        for change in _match_changes(event, table, numbers[table.round], rules, stored)
    ]
    changed = {change.before.id: change.record.plain() for change in changes}
    consequences = _consequences(record, rules, changed)
    doomed = {each.key for each in consequences.voided}
    stages = [
        restated(stage.plain, rules, changed, doomed)
        for stage in record.begun
        if stage.row not in consequences.stages
    ]
    earlier = {row.entry: row.rank for row in rank_event([s.plain for s in record.begun]).rows}
    ranks = [
        RankChange(row.entry, earlier[row.entry], row.rank)
        for row in rank_event(stages).rows
        if row.rank != earlier[row.entry]
    ]
    doomed |= {board.id for each in record.tables if each.id in doomed for board in each.boards}
    standing = [change for change in changes if change.before.id not in doomed]
    return RulesPreview(event.rules, rules, standing, consequences, ranks)


def change_rules(
    event: Event, rules: Rules | Callable[[Rules], Rules], actor: Actor, *, confirm: Confirm = False
) -> RulesPreview:
    """A change to played matches needs `confirm`: true, or the fingerprint of its preview.

    To keep what someone else saves meanwhile, give a function from the stored rules to the new.
    """
    preview = preview_rules(event, rules)
    version = event.version
    with changing(event):
        if event.version != version + 1:
            preview = preview_rules(event, rules)
        if preview.tables or preview.ranks:
            ask_first(RulesNeedConfirmation(preview), confirm)
        before = {"preset": event.preset, "options": event.options}
        event.preset, event.options = preview.after.preset, dict(preview.after.options)
        event.save(update_fields=["preset", "options"])
        after = {"preset": event.preset, "options": event.options}
        log.record(event, actor, say("rules_changed", "Rules changed"), before=before, after=after)
        for change in preview.tables:
            _store(event, change, actor)
        follow_rescoring(event, [change.before.id for change in preview.tables])
        apply_consequences(event, preview.consequences, actor)
        queue.call_waiting(event)
    return preview


def _check_table_sizes(record: EventRecord, rules: Rules) -> None:
    planned = {stage.row.table_size for stage in record.stages}
    for size in planned | {table.side_count for table in record.tables}:
        if size and size not in rules.game.table_sizes:
            message = say(
                "rules_refuse_table_size",
                "The new rules have no tables of %(size)s, but this event has. Keep allowing them, "
                "or change its tables first.",
                size=size,
            )
            raise Conflict(message, "options")


def _match_changes(
    event: Event, table: TableRecord, number: int, rules: Rules, stored: Mapping[int, Any]
) -> list[TableChange]:
    """A fixture changes with its boards, and with what a walkover is worth."""
    played = table.boards if event.fixture else [table]
    found = (_table_change(each, number, rules, stored[each.id]) for each in played)
    changes = [each for each in found if each]
    if not event.fixture:
        return changes
    boards = {each.id: each for each in (*played, *(change.record for change in changes))}.values()
    outcomes, result = [each.sheet.outcome for each in boards], stored[table.id]["result"]
    try:
        sheet = fixture_sheet(
            event.fixture_rules, rules, outcomes, result, decisive=table.sheet.match.decisive
        )
    except Refusal as refusal:
        raise Conflict(refusal.message, "options") from refusal
    was = table.sheet
    if changes or (sheet.outcome, sheet.match.totals) != (was.outcome, was.match.totals):
        waits = any(each.state == State.HANDED_IN for each in boards)
        changes.append(TableChange(number, table, Rescored(sheet, result, closed=False), waits))
    return changes


def _table_change(
    table: TableRecord, number: int, rules: Rules, stored: Mapping[str, Any]
) -> TableChange | None:
    try:
        after = rescore(table.sheet, rules, table.facts, stored["result"], closed=stored["closed"])
    except Refusal as refusal:
        where = {"round": number, "table": table.table, "reason": refusal.message}
        message = (
            say(
                "rules_refuse_deal",
                "Correct deal %(deal)s at table %(table)s of round %(round)s first. %(reason)s",
                deal=refusal.deal,
                **where,
            )
            if refusal.deal
            else say(
                "rules_refuse_result",
                "Correct the result at table %(table)s of round %(round)s first. %(reason)s",
                **where,
            )
        )
        raise Conflict(message, "options") from refusal
    is_same = (after.result, after.closed) == (stored["result"], stored["closed"])
    return None if is_same and after.reads_like(table.sheet) else TableChange(number, table, after)


def _consequences(
    record: EventRecord, rules: Rules, changed: Mapping[int, records.Table]
) -> Consequences:
    doomed: set[int] = set()
    reset: list[StageRecord] = []
    moves_byes = False
    for stage in record.begun:
        for table in (table for round_ in stage.plain.rounds for table in round_.tables):
            outcome = changed.get(table.id, table).outcome
            if table.outcome and table.outcome.places != (outcome and outcome.places):
                doomed.update(stage.format.undermined(stage.plain, table.id, outcome))
                moves_byes |= stage.format.eliminates
        reset = stages_upset(
            record, stage, restated(stage.plain, rules, changed, doomed), bool(doomed)
        )
        if reset:
            break
    voided = voided_scorecards(record, doomed | table_ids(reset))
    return Consequences(voided, [stage.row for stage in reset], moves_byes)


def _store(event: Event, change: TableChange, actor: Actor) -> None:
    table, after = change.before, change.after
    for number in change.voided_deals:
        log_voided_deal(event, actor, table.id, number, table.facts[number - 1])
    Deal.objects.filter(scorecard=table.id, number__gte=change.voided_deals.start).delete()
    Scorecard.objects.filter(pk=table.id).update(
        state=change.state, result=after.result, closed=after.closed, version=F("version") + 1
    )
    log.record(event, actor, say("rescored", "Scored again under new rules"), scorecard_id=table.id)
    if change.state == State.PLAYING != table.state:
        scorecard = Scorecard.objects.get(pk=table.id)
        decks.release_clashing(scorecard)
        queue.wait_if_busy(scorecard)
