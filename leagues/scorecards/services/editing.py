"""The one way a scorecard changes: lock, check the version, replay, store, log."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import Message, say
from leagues.core import log
from leagues.core.actors import TABLE_LINK, Actor
from leagues.core.versions import consistent_read, lock_event
from leagues.decks import services as decks
from leagues.models import Deal, LogEntry, Scorecard, Seat
from leagues.rounds.services import queue
from leagues.rounds.services.consequences import (
    Consequences,
    NeedsConfirmation,
    Voided,
    apply_consequences,
    consequences_of,
    round_of,
)
from leagues.scorecards.services.loading import read_facts, read_scorecard, read_seats
from scoring.match import play_to_end
from scoring.rescoring import readable_part
from scoring.sheet import Sheet, read_sheet

State = Scorecard.State


@dataclass(frozen=True)
class Change:
    """Who makes a change, and the scorecard's `version` as they last read it.

    A repeated `key` marks a retry.
    """

    actor: Actor
    version: int
    key: str = ""
    confirm: bool = False


class StaleVersion(Conflict):
    """Someone else saved first."""

    def __init__(self, current: int) -> None:
        super().__init__(
            say("version_conflict", "Someone else has changed this scorecard in the meantime."),
            "version",
        )
        self.current = current


@dataclass
class OpenScorecard:
    """A scorecard with its seats and the facts of its deals."""

    scorecard: Scorecard
    seats: list[Seat]
    deals: list[Any]
    _sheet: Sheet | None = field(default=None, repr=False)

    @property
    def entries(self) -> list[int]:
        return [seat.entry_id for seat in self.seats]

    @property
    def sheet(self) -> Sheet:
        return self._sheet or self.replay()

    def replay(self) -> Sheet:
        scorecard, rules, sides = self.scorecard, self.scorecard.event.rules, len(self.seats)
        try:
            self._sheet = read_sheet(
                rules,
                sides,
                self.deals,
                scorecard.result,
                closed=scorecard.closed,
                decisive=scorecard.decisive,
            )
        except Refusal:
            if scorecard.state != State.VOID:
                raise
            # The rules may have changed since it was voided.
            self._sheet = readable_part(rules, sides, self.deals)
        return self._sheet


@dataclass(frozen=True)
class Edited:
    """What an edit did, for the log."""

    summary: Message
    before: Any = None
    after: Any = None


def open_scorecard(scorecard_id: int) -> OpenScorecard:
    with consistent_read():
        return OpenScorecard(
            read_scorecard(scorecard_id), read_seats(scorecard_id), read_facts(scorecard_id)
        )


def edit_scorecard(
    scorecard: Scorecard, change: Change, request: object, edit: Callable[[OpenScorecard], Edited]
) -> OpenScorecard:
    """`edit` changes the open scorecard in memory; `request` describes it, to recognise a retry."""
    key, digest = (digest_of(change.key), digest_of(request)) if change.key else ("", "")
    with transaction.atomic():
        lock_event(scorecard.event_id)
        opened = open_scorecard(scorecard.pk)
        if key and _is_retry(scorecard, key, digest):
            transaction.set_rollback(True)
            return opened
        if change.version != opened.scorecard.version:
            raise StaleVersion(opened.scorecard.version)
        round_of(opened.scorecard)
        if change.actor is TABLE_LINK and opened.scorecard.state == State.FINISHED:
            raise Conflict(say("result_confirmed", "This result is final. Ask at the desk."))
        edited = _apply(opened, change, edit)
        log.record(
            opened.scorecard.event,
            change.actor,
            edited.summary,
            before=edited.before,
            after=edited.after,
            scorecard=opened.scorecard,
            request_key=key,
            request_digest=digest,
        )
    return opened


def _apply(
    opened: OpenScorecard, change: Change, edit: Callable[[OpenScorecard], Edited]
) -> Edited:
    scorecard = opened.scorecard
    stored_deals, earlier_state = list(opened.deals), scorecard.state
    counted = opened.sheet.outcome if earlier_state == State.FINISHED else None
    edited = edit(opened)
    if scorecard.state == State.VOID:
        surplus, outcome = {}, None
    else:
        surplus = _cut_surplus(opened)
        scorecard.state = _state_after(opened, change, earlier_state)
        outcome = opened.sheet.outcome if scorecard.state == State.FINISHED else None
    consequences = consequences_of(scorecard, outcome) if counted != outcome else Consequences()
    voided = [
        *(Voided("deal", n, say("later_deal", "deal %(number)s", number=n)) for n in surplus),
        *consequences.voided,
    ]
    if voided and not change.confirm:
        raise NeedsConfirmation(voided)
    for number, facts in surplus.items():
        summary = say("deal_voided", "Deal %(number)s voided", number=number)
        log.record(
            scorecard.event, change.actor, summary, before={"facts": facts}, scorecard=scorecard
        )
    is_reopened = earlier_state == State.FINISHED and scorecard.state == State.PLAYING
    if is_reopened:
        scorecard.link_serial += 1  # A link that died with the result stays dead.
    _store(opened, stored_deals)
    apply_consequences(scorecard.event, consequences, change.actor)
    if is_reopened:
        decks.release_clashing(scorecard)
        queue.wait_if_busy(scorecard)
    elif scorecard.state not in (earlier_state, State.PLAYING):
        queue.call_waiting(scorecard.event)
    return edited


def _cut_surplus(opened: OpenScorecard) -> dict[int, Any]:
    """Drop the deals that now come after the end, and return them by number."""
    scorecard = opened.scorecard
    kept = 0
    if scorecard.result is None:
        match = play_to_end(
            scorecard.event.rules, len(opened.seats), opened.deals, decisive=scorecard.decisive
        )
        kept = len(match.deals)
    surplus = dict(enumerate(opened.deals[kept:], kept + 1))
    del opened.deals[kept:]
    opened.replay()
    return surplus


def _state_after(opened: OpenScorecard, change: Change, earlier: str) -> str:
    event = opened.scorecard.event
    if opened.sheet.outcome is None:
        return State.WAITING if earlier == State.WAITING and not opened.deals else State.PLAYING
    waits_for_staff = (
        change.actor is TABLE_LINK and event.table_scoring != event.TableScoring.AT_ONCE
    )
    return State.HANDED_IN if waits_for_staff else State.FINISHED


def _store(opened: OpenScorecard, stored: list[Any]) -> None:
    scorecard = opened.scorecard
    for number, facts in enumerate(opened.deals, 1):
        if number > len(stored):
            Deal.objects.create(scorecard=scorecard, number=number, facts=facts)
        elif facts != stored[number - 1]:
            Deal.objects.filter(scorecard=scorecard, number=number).update(facts=facts)
    if len(stored) > len(opened.deals):
        Deal.objects.filter(scorecard=scorecard, number__gt=len(opened.deals)).delete()
    if scorecard.state == State.VOID:
        scorecard.round = None
    scorecard.version += 1
    scorecard.save(update_fields=["version", "state", "result", "closed", "round", "link_serial"])


def _is_retry(scorecard: Scorecard, key: str, digest: str) -> bool:
    saved = LogEntry.objects.filter(scorecard=scorecard, request_key=key)
    digests = list(saved.values_list("request_digest", flat=True))
    if digests and digest not in digests:
        raise Conflict(say("key_reused", "This idempotency key was used for a different change."))
    return bool(digests)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
