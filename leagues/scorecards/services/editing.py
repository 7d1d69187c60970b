"""The one way a scorecard changes: load, edit, replay, find consequences, confirm, store, log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db import transaction

from games.errors import Conflict
from games.messages import Message, say, term
from leagues.core import log
from leagues.core.actors import TABLE_LINK, Actor, is_staff, player_of
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first, digest_of
from leagues.core.inserting import insert_row, update_row
from leagues.core.records import is_over
from leagues.core.statements import atomic_in_few_trips, select_often
from leagues.core.versions import lock_event
from leagues.decks import services as decks
from leagues.models import Deal, Event, Scorecard
from leagues.rounds.services import challenges, queue
from leagues.rounds.services.consequences import (
    Consequences,
    apply_consequences,
    consequences_of,
    log_voided_deal,
    round_of,
)
from leagues.scorecards.services import boards
from leagues.scorecards.services.opening import OpenScorecard, open_scorecard
from leagues.scorecards.services.reports import IS_DISPUTED, IS_FINAL, Rights, rights_of
from scoring.sheet import Sheet

State = Scorecard.State
OPEN = (State.PLAYING, State.TO_PLAY)
WRITTEN = (
    "version", "state", "result", "closed", "round_id", "link_serial", "handed_in_by",
    "disputed_by", "reason",
)  # fmt: skip
IS_FINAL_IN_LEAGUE = say("result_confirmed", "This result is final. Ask the secretary.")
REACHES_FURTHER = say("affects_others", "This would change other matches. Ask at the desk.")
OPENS_AFTER_THE_END = term(
    "The event is finished. This change opens the match again, "
    "and it does not count until it has a result once more."
)


@dataclass(frozen=True)
class Change:
    """Who makes a change, and the scorecard's `version` as they last read it.

    A repeated `key` marks a retry. A captain acts as `TABLE_LINK`, for one `side` of a fixture.
    """

    actor: Actor
    version: int
    key: str = ""
    confirm: Confirm = False
    side: int | None = None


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
    A `warning` has to be confirmed first. `counts` says whether a result is final, where that
    does not follow from who acts. The edit of a fixture lists the `boards` that it changed.
    One that is `beside_the_score` neither confirms nor unconfirms a result that it leaves alone.
    """

    summary: Message
    before: Any = None
    after: Any = None
    check: Callable[[Sheet], None] = lambda sheet: None
    then: Callable[[], None] = lambda: None
    warning: Message | None = None
    counts: bool | None = None
    boards: Sequence[OpenScorecard] = ()
    beside_the_score: bool = False


class _Stored(NamedTuple):
    deals: list[Any]
    state: str
    result: Any
    is_disputed: bool
    is_final: bool
    has_outcome: bool

    @classmethod
    def of(cls, opened: OpenScorecard) -> "_Stored":
        scorecard = opened.scorecard
        is_disputed = scorecard.disputed_by is not None
        is_final = scorecard.state == State.FINISHED or boards.is_tied_by_staff(opened)
        return cls(
            list(opened.deals),
            scorecard.state,
            scorecard.result,
            is_disputed,
            is_final,
            scorecard.has_outcome,
        )


def edit_scorecard(
    scorecard: Scorecard, change: Change, request: object, edit: Callable[[OpenScorecard], Edited]
) -> OpenScorecard:
    """`edit` changes the open scorecard in memory; `request` describes it, to recognise a retry."""
    key, digest = (digest_of(change.key), digest_of(request)) if change.key else ("", "")
    with atomic_in_few_trips():
        lock_event(scorecard.event_id)
        opened = open_scorecard(scorecard.pk)
        scorecard, event, actor = opened.scorecard, opened.scorecard.event, change.actor
        rights = rights_of(player, scorecard) if (player := player_of(actor)) else None
        if key and _is_retry(scorecard, key, digest):
            transaction.set_rollback(True)
            return opened
        _check_may_edit(scorecard, change)
        match = boards.open_match(opened)
        earlier = {each: _Stored.of(each) for each in (*match.boards, match)}

        edited = _edit_within(rights, edit, opened)
        if event.fixture:
            involved, surplus = _replay_fixture(match, opened, earlier, change, edited)
        else:
            involved, surplus = boards.Involved(), {opened: _replay(opened, actor, edited)}
        _note_reports(list(surplus), rights, edited)
        consequences = _consequences(match, earlier[match].state, actor)
        later_deals = [_later_deal(number) for deals in surplus.values() for number in deals]
        voided = [*later_deals, *involved.voided, *consequences.voided]
        warning = edited.warning or involved.warning
        warning = warning or _reopening(match.scorecard, earlier[match].state, change)
        if voided or warning:
            ask_first(Unconfirmed(voided, warning), change.confirm)

        for each in surplus:
            _store(each, earlier[each].deals, earlier[each].state)
        if event.fixture:
            boards.store_details(match)
            boards.store_idle_states(match)
            boards.log_dropped(match, involved, actor)
        edited.then()
        apply_consequences(event, consequences, actor)
        for each, deals in surplus.items():
            if each.scorecard.round_id and each.scorecard.has_outcome != earlier[each].has_outcome:
                challenges.settle_time_of_play(each.scorecard)
            for number, facts in deals.items():
                log_voided_deal(event, actor, each.scorecard.pk, number, facts)
        entry = log.unsaved_entry(
            event,
            actor,
            edited.summary,
            before=edited.before,
            after=edited.after,
            scorecard=scorecard,
            side=change.side,
            request_key=key,
            request_digest=digest,
        )
        insert_row(entry)
        for each in surplus:  # Last, so that its question travels with the writes.
            _move_queue(each.scorecard, earlier[each].state)
    return opened


def _check_may_edit(scorecard: Scorecard, change: Change) -> None:
    if change.version != scorecard.version:
        raise StaleVersion(scorecard.version)
    round_of(scorecard)
    if change.actor is TABLE_LINK and scorecard.state == State.FINISHED:
        raise Conflict(IS_FINAL_IN_LEAGUE if scorecard.event.fixture else IS_FINAL)
    if (
        change.actor is TABLE_LINK
        and scorecard.disputed_by is not None
        and not scorecard.is_fixture
    ):
        raise Conflict(IS_DISPUTED)


def _edit_within(
    rights: Rights | None, edit: Callable[[OpenScorecard], Edited], opened: OpenScorecard
) -> Edited:
    """A verdict, which says whether the result `counts`, checks a player's rights itself."""
    edited = edit(opened)
    if rights and rights.obstacle and edited.counts is None:
        raise Conflict(rights.obstacle)
    return edited


def _note_reports(changed: list[OpenScorecard], rights: Rights | None, edited: Edited) -> None:
    """New figures or a confirmation end a dispute. `boards` does the same for a fixture."""
    for scorecard in (each.scorecard for each in changed if not each.scorecard.is_fixture):
        is_verdict = edited.counts is not None
        if scorecard.has_outcome and (edited.beside_the_score or edited.counts is False):
            continue
        is_report = scorecard.has_outcome and not is_verdict
        scorecard.handed_in_by = rights.side if rights and is_report else None
        scorecard.disputed_by, scorecard.reason = None, ""


def _replay_fixture(
    fixture: OpenScorecard,
    opened: OpenScorecard,
    earlier: dict[OpenScorecard, _Stored],
    change: Change,
    edited: Edited,
) -> tuple[boards.Involved, dict[OpenScorecard, dict[int, Any]]]:
    """As `_replay`, for each board that the change reaches, and then for their fixture."""
    before = earlier[fixture]
    changed = list(edited.boards) if opened is fixture else [opened]
    involved = boards.involve_boards(fixture, changed, before.result)
    if not is_staff(change.actor):
        if any(earlier[each].is_disputed for each in (*involved.boards, fixture)):
            raise Conflict(IS_DISPUTED)
        if any(earlier[each].is_final for each in (*involved.boards, fixture)):
            raise Conflict(IS_FINAL_IN_LEAGUE)
        if before.state == State.CANCELLED:
            raise Conflict(say("fixture_cancelled", "This fixture is cancelled."))
    surplus = {}
    for each in (*involved.boards, fixture):
        own = edited if each is opened else Edited(edited.summary, counts=edited.counts)
        if edited.beside_the_score and each.scorecard.result == earlier[each].result:
            own = replace(own, counts=earlier[each].state == State.FINISHED)
        surplus[each] = _replay(each, change.actor, own)
    boards.restate(fixture, involved.boards)
    if edited.beside_the_score and all(earlier[e].result == e.scorecard.result for e in surplus):
        if involved.boards:
            boards.note_new_players(fixture, change.side)
    elif involved.boards or fixture.scorecard.result != before.result:
        saw_it_all = opened is fixture and not edited.beside_the_score
        boards.note_new_figures(fixture, change.side, saw_it_all=saw_it_all)
    return involved, surplus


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
        counts = _counts_at_once(scorecard, actor) if edited.counts is None else edited.counts
        scorecard.state = State.FINISHED if counts else State.HANDED_IN
    elif opened.deals or scorecard.state != State.WAITING:
        scorecard.state = State.PLAYING
    return surplus


def _counts_at_once(scorecard: Scorecard, actor: Actor) -> bool:
    """A board that counts is final for all but staff, so one player's word is not enough."""
    event = scorecard.event
    if player_of(actor):
        return event.self_report == Event.SelfReport.AT_ONCE and not event.fixture
    return is_staff(actor) or event.table_scoring == Event.TableScoring.AT_ONCE


def _consequences(opened: OpenScorecard, earlier_state: str, actor: Actor) -> Consequences:
    """Only a result that counts, or did, can have decided a later match."""
    counts = opened.scorecard.state == State.FINISHED
    if opened.is_in_last_round or (not counts and earlier_state != State.FINISHED):
        return Consequences()
    found = consequences_of(opened.scorecard, opened.sheet.outcome if counts else None)
    if found.voided and player_of(actor):
        raise Conflict(REACHES_FURTHER)
    return found


def _reopening(scorecard: Scorecard, earlier_state: str, change: Change) -> Message | None:
    """Of an event that simply ran out of matches only a page asks, since programs expect no 409."""
    if not _is_reopened(scorecard, earlier_state):
        return None
    event, is_page = scorecard.event, isinstance(change.confirm, str)
    return OPENS_AFTER_THE_END if event.finished_at or (is_page and is_over(event)) else None


def _is_reopened(scorecard: Scorecard, earlier_state: str) -> bool:
    return earlier_state == State.FINISHED and scorecard.state in OPEN


def _later_deal(number: int) -> Voided:
    return Voided("deal", number, say("later_deal", "deal %(number)s", number=number))


def _move_queue(scorecard: Scorecard, earlier_state: str) -> None:
    if _is_reopened(scorecard, earlier_state):
        decks.release_clashing(scorecard)
        queue.wait_if_busy(scorecard)
    elif scorecard.state not in (earlier_state, State.PLAYING):
        queue.call_waiting(scorecard.event)


def _store(opened: OpenScorecard, stored: list[Any], earlier_state: str) -> None:
    scorecard = opened.scorecard
    for number, facts in enumerate(opened.deals, 1):
        if number > len(stored):
            insert_row(Deal(scorecard_id=scorecard.pk, number=number, facts=facts))
        elif facts != stored[number - 1]:
            Deal.objects.filter(scorecard=scorecard, number=number).update(facts=facts)
    if len(stored) > len(opened.deals):
        Deal.objects.filter(scorecard=scorecard, number__gt=len(opened.deals)).delete()
    if scorecard.state == State.VOID:
        scorecard.round = None
    elif _is_reopened(scorecard, earlier_state):
        scorecard.link_serial += 1  # A link that died with the result stays dead.
    scorecard.version += 1
    update_row(scorecard, *WRITTEN)


def _is_retry(scorecard: Scorecard, key: str, digest: str) -> bool:
    sql = "SELECT request_digest FROM leagues_logentry WHERE scorecard_id = %s AND request_key = %s"
    digests = [each for (each,) in select_often(sql, scorecard.pk, key)]
    if digests and digest not in digests:
        raise Conflict(say("key_reused", "This idempotency key was used for a different change."))
    return bool(digests)
