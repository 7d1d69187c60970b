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
from leagues.core.versions import consistent_read, lock_event
from leagues.decks import services as decks
from leagues.models import Deal, LogEntry, Scorecard, Seat, User
from leagues.rounds.services import queue
from leagues.rounds.services.consequences import (
    Casualty,
    Fallout,
    NeedsConfirmation,
    apply_fallout,
    card_round,
    fallout_of,
)
from leagues.scorecards.services.loading import read_card, read_facts, read_seats
from scoring.match import play_to_end
from scoring.rescoring import readable_part
from scoring.sheet import Sheet, read_sheet

State = Scorecard.State


@dataclass(frozen=True)
class Change:
    """Who makes a change, and the scorecard's `version` as they last read it.

    A repeated `key` marks a retry. `from_table` is a player's phone, with no account.
    """

    user: User | None
    version: int
    key: str = ""
    confirm: bool = False
    from_table: bool = False


class StaleVersion(Conflict):
    """Someone else saved first."""

    def __init__(self, current: int) -> None:
        super().__init__(
            say("version_conflict", "Someone else has changed this scorecard in the meantime."),
            "version",
        )
        self.current = current


@dataclass
class OpenCard:
    """A scorecard with its seats and the facts of its deals."""

    card: Scorecard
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
        card, rules, sides = self.card, self.card.event.rules, len(self.seats)
        try:
            self._sheet = read_sheet(
                rules, sides, self.deals, card.result, closed=card.closed, decisive=card.decisive
            )
        except Refusal:
            if card.state != State.VOID:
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


def open_card(scorecard_id: int) -> OpenCard:
    with consistent_read():
        return OpenCard(read_card(scorecard_id), read_seats(scorecard_id), read_facts(scorecard_id))


def edit_card(
    card: Scorecard, change: Change, request: object, edit: Callable[[OpenCard], Edited]
) -> OpenCard:
    """`edit` changes the open card in memory; `request` describes it, to recognise a retry."""
    key, digest = (digest_of(change.key), digest_of(request)) if change.key else ("", "")
    with transaction.atomic():
        lock_event(card.event_id)
        opened = open_card(card.pk)
        if key and _is_retry(card, key, digest):
            transaction.set_rollback(True)
            return opened
        if change.version != opened.card.version:
            raise StaleVersion(opened.card.version)
        card_round(opened.card)
        if change.from_table and opened.card.state == State.FINISHED:
            raise Conflict(say("result_confirmed", "This result is final. Ask at the desk."))
        edited = _apply(opened, change, edit)
        log.record(
            opened.card.event,
            change.user,
            edited.summary,
            before=edited.before,
            after=edited.after,
            scorecard=opened.card,
            from_table=change.from_table,
            request_key=key,
            request_digest=digest,
        )
    return opened


def _apply(opened: OpenCard, change: Change, edit: Callable[[OpenCard], Edited]) -> Edited:
    card = opened.card
    stored_deals, earlier_state = list(opened.deals), card.state
    counted = opened.sheet.outcome if earlier_state == State.FINISHED else None
    edited = edit(opened)
    if card.state == State.VOID:
        surplus, outcome = {}, None
    else:
        surplus = _cut_surplus(opened)
        card.state = _state_after(opened, change, earlier_state)
        outcome = opened.sheet.outcome if card.state == State.FINISHED else None
    fallout = fallout_of(card, outcome) if counted != outcome else Fallout()
    casualties = [
        *(Casualty("deal", n, say("later_deal", "deal %(number)s", number=n)) for n in surplus),
        *fallout.casualties,
    ]
    if casualties and not change.confirm:
        raise NeedsConfirmation(casualties)
    for number, facts in surplus.items():
        summary = say("deal_voided", "Deal %(number)s voided", number=number)
        log.record(card.event, change.user, summary, before={"facts": facts}, scorecard=card)
    is_reopened = earlier_state == State.FINISHED and card.state == State.PLAYING
    if is_reopened:
        card.link_serial += 1  # A link that died with the result stays dead.
    _store(opened, stored_deals)
    apply_fallout(card.event, fallout, change.user)
    if is_reopened:
        decks.release_clashing(card)
        queue.wait_if_busy(card)
    elif card.state not in (earlier_state, State.PLAYING):
        queue.call_waiting(card.event)
    return edited


def _cut_surplus(opened: OpenCard) -> dict[int, Any]:
    """Drop the deals that now come after the end, and return them by number."""
    card = opened.card
    kept = 0
    if card.result is None:
        match = play_to_end(
            card.event.rules, len(opened.seats), opened.deals, decisive=card.decisive
        )
        kept = len(match.deals)
    surplus = dict(enumerate(opened.deals[kept:], kept + 1))
    del opened.deals[kept:]
    opened.replay()
    return surplus


def _state_after(opened: OpenCard, change: Change, earlier: str) -> str:
    event = opened.card.event
    if opened.sheet.outcome is None:
        return State.WAITING if earlier == State.WAITING and not opened.deals else State.PLAYING
    waits_for_staff = change.from_table and event.table_scoring != event.TableScoring.AT_ONCE
    return State.HANDED_IN if waits_for_staff else State.FINISHED


def _store(opened: OpenCard, stored: list[Any]) -> None:
    card = opened.card
    for number, facts in enumerate(opened.deals, 1):
        if number > len(stored):
            Deal.objects.create(scorecard=card, number=number, facts=facts)
        elif facts != stored[number - 1]:
            Deal.objects.filter(scorecard=card, number=number).update(facts=facts)
    if len(stored) > len(opened.deals):
        Deal.objects.filter(scorecard=card, number__gt=len(opened.deals)).delete()
    if card.state == State.VOID:
        card.round = None
    card.version += 1
    card.save(update_fields=["version", "state", "result", "closed", "round", "link_serial"])


def _is_retry(card: Scorecard, key: str, digest: str) -> bool:
    saved = LogEntry.objects.filter(scorecard=card, request_key=key)
    digests = list(saved.values_list("request_digest", flat=True))
    if digests and digest not in digests:
        raise Conflict(say("key_reused", "This idempotency key was used for a different change."))
    return bool(digests)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
