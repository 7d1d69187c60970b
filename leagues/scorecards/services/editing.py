"""The one way a scorecard changes: load, edit, replay, find consequences, confirm, store, log."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from games.errors import Conflict
from games.messages import Message, say, term
from leagues.core import log
from leagues.core.actors import TABLE_LINK, Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first, digest_of
from leagues.core.inserting import insert_rows, update_row
from leagues.core.loading import select
from leagues.core.records import is_over
from leagues.core.versions import lock_event
from leagues.decks import services as decks
from leagues.models import Deal, Event, Scorecard
from leagues.rounds.services import queue
from leagues.rounds.services.consequences import (
    Consequences,
    apply_consequences,
    consequences_of,
    log_voided_deal,
    round_of,
)
from leagues.scorecards.services.opening import OpenScorecard, open_scorecard
from scoring.sheet import Sheet

State = Scorecard.State
OPENS_AFTER_THE_END = term(
    "The event is finished. This change opens the match again, "
    "and it does not count until it has a result once more."
)


@dataclass(frozen=True)
class Change:
    """Who makes a change, and the scorecard's `version` as they last read it.

    A repeated `key` marks a retry.
    """

    actor: Actor
    version: int
    key: str = ""
    confirm: Confirm = False


class StaleVersion(Conflict):
    """Someone else saved first."""

    def __init__(self, current: int) -> None:
        super().__init__(
            say("version_conflict", "Someone else has changed this scorecard in the meantime."),
            "version",
        )
        self.current = current


class Unconfirmed(NeedsConfirmation):
    """The change would void something, or comes with a `warning`, or both."""

    def __init__(self, voided: list[Voided], warning: Message | None) -> None:
        super().__init__(voided, note=warning, basis=warning and warning.text)
        self.warning = warning
        self.message = replace(self.message, code="needs_confirmation")


@dataclass(frozen=True)
class Edited:
    """What an edit did, for the log.

    `check` may refuse the scorecard once it is replayed. `then` runs once it is stored.
    A `warning` has to be confirmed first.
    """

    summary: Message
    before: Any = None
    after: Any = None
    check: Callable[[Sheet], None] = lambda sheet: None
    then: Callable[[], None] = lambda: None
    warning: Message | None = None


def edit_scorecard(
    scorecard: Scorecard, change: Change, request: object, edit: Callable[[OpenScorecard], Edited]
) -> OpenScorecard:
    """`edit` changes the open scorecard in memory; `request` describes it, to recognise a retry."""
    key, digest = (digest_of(change.key), digest_of(request)) if change.key else ("", "")
    with transaction.atomic():
        lock_event(scorecard.event_id)
        opened = open_scorecard(scorecard.pk)
        scorecard, event, actor = opened.scorecard, opened.scorecard.event, change.actor
        if key and _is_retry(scorecard, key, digest):
            transaction.set_rollback(True)
            return opened
        _check_may_edit(scorecard, change)
        stored_deals, earlier_state = list(opened.deals), scorecard.state

        edited = edit(opened)
        surplus = _replay(opened, actor, edited)
        consequences = _consequences(opened, earlier_state)
        voided = [*map(_later_deal, surplus), *consequences.voided]
        warning = edited.warning or _reopening(scorecard, earlier_state, change)
        if voided or warning:
            ask_first(Unconfirmed(voided, warning), change.confirm)

        _store(opened, stored_deals, earlier_state)
        edited.then()
        apply_consequences(event, consequences, actor)
        _move_queue(scorecard, earlier_state)
        for number, facts in surplus.items():
            log_voided_deal(event, actor, scorecard.pk, number, facts)
        log.record(
            event,
            actor,
            edited.summary,
            before=edited.before,
            after=edited.after,
            scorecard=scorecard,
            request_key=key,
            request_digest=digest,
        )
    return opened


def _check_may_edit(scorecard: Scorecard, change: Change) -> None:
    if change.version != scorecard.version:
        raise StaleVersion(scorecard.version)
    round_of(scorecard)
    if change.actor is TABLE_LINK and scorecard.state == State.FINISHED:
        raise Conflict(say("result_confirmed", "This result is final. Ask at the desk."))


def _replay(opened: OpenScorecard, actor: Actor, edited: Edited) -> dict[int, Any]:
    """Set the new state. Deals that now come after the end are dropped, and given by number."""
    scorecard = opened.scorecard
    if scorecard.state == State.VOID:
        return {}
    sheet = opened.replay(stop_at_end=True)
    edited.check(sheet)
    kept = len(sheet.match.deals) if scorecard.result is None else 0
    surplus = dict(enumerate(opened.deals[kept:], kept + 1))
    del opened.deals[kept:]
    if sheet.outcome:
        at_once = scorecard.event.table_scoring == Event.TableScoring.AT_ONCE
        scorecard.state = State.HANDED_IN if actor is TABLE_LINK and not at_once else State.FINISHED
    elif opened.deals or scorecard.state != State.WAITING:
        scorecard.state = State.PLAYING
    return surplus


def _consequences(opened: OpenScorecard, earlier_state: str) -> Consequences:
    """Only a result that counts, or did, can have decided a later match."""
    counts = opened.scorecard.state == State.FINISHED
    if not counts and earlier_state != State.FINISHED:
        return Consequences()
    return consequences_of(opened.scorecard, opened.sheet.outcome if counts else None)


def _reopening(scorecard: Scorecard, earlier_state: str, change: Change) -> Message | None:
    """Of an event that simply ran out of matches only a page asks, since programs expect no 409."""
    if (earlier_state, scorecard.state) != (State.FINISHED, State.PLAYING):
        return None
    event, is_page = scorecard.event, isinstance(change.confirm, str)
    return OPENS_AFTER_THE_END if event.finished_at or (is_page and is_over(event)) else None


def _later_deal(number: int) -> Voided:
    return Voided("deal", number, say("later_deal", "deal %(number)s", number=number))


def _move_queue(scorecard: Scorecard, earlier_state: str) -> None:
    if (earlier_state, scorecard.state) == (State.FINISHED, State.PLAYING):
        decks.release_clashing(scorecard)
        queue.wait_if_busy(scorecard)
    elif scorecard.state not in (earlier_state, State.PLAYING):
        queue.call_waiting(scorecard.event)


def _store(opened: OpenScorecard, stored: list[Any], earlier_state: str) -> None:
    scorecard = opened.scorecard
    for number, facts in enumerate(opened.deals, 1):
        if number > len(stored):
            insert_rows(Deal, (), [()], scorecard=scorecard.pk, number=number, facts=facts)
        elif facts != stored[number - 1]:
            Deal.objects.filter(scorecard=scorecard, number=number).update(facts=facts)
    if len(stored) > len(opened.deals):
        Deal.objects.filter(scorecard=scorecard, number__gt=len(opened.deals)).delete()
    if scorecard.state == State.VOID:
        scorecard.round = None
    elif (earlier_state, scorecard.state) == (State.FINISHED, State.PLAYING):
        scorecard.link_serial += 1  # A link that died with the result stays dead.
    scorecard.version += 1
    update_row(scorecard, "version", "state", "result", "closed", "round_id", "link_serial")


def _is_retry(scorecard: Scorecard, key: str, digest: str) -> bool:
    sql = "SELECT request_digest FROM leagues_logentry WHERE scorecard_id = %s AND request_key = %s"
    digests = [each for (each,) in select(sql, scorecard.pk, key)]
    if digests and digest not in digests:
        raise Conflict(say("key_reused", "This idempotency key was used for a different change."))
    return bool(digests)
