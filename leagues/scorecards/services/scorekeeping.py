"""Entering deals and results. Each function returns the scorecard as it now stands."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, term
from games.reach import check_reachable
from leagues.core import log
from leagues.core.actors import Actor, player_of
from leagues.core.names import clean_name
from leagues.core.records import load_event
from leagues.core.versions import changing
from leagues.models import LogEntry, Scorecard
from leagues.rounds.services.consequences import round_of, void_scorecards
from leagues.rounds.services.fixtures import follow_withdrawals
from leagues.rounds.services.tables import NewTable, open_tables
from leagues.scorecards.services.boards import keep_day_and_venue, open_board_again
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.leavers import check_leavers
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.reports import rights_of
from scoring.fixtures.score import fixture_sheet, is_beyond_the_boards
from scoring.match import check_deal_exists
from scoring.results import PLAYED_UNDER, RESULT_KINDS, games_of, read_result

LONGEST_REASON = 200
NOTHING_TO_CONFIRM = say("nothing_to_confirm", "No result is waiting to be confirmed.")
NOT_YOURS_TO_CONFIRM = say(
    "not_yours_to_confirm", "One side reports the result, and another confirms or disputes it."
)
ODD_GAMES = term("This fixture’s boards cannot come to that many games, or to that few.")
UNDOES_CLOSING = term(
    "This match was ended where it stood. Removing a deal opens it again, "
    "and it does not count until you end it once more."
)


def save_deal(scorecard: Scorecard, number: int, facts: object, change: Change) -> OpenScorecard:
    """Add the next deal, or correct an earlier one."""

    def edit(opened: OpenScorecard) -> Edited:
        if number == len(opened.deals) + 1:
            if opened.scorecard.has_outcome:
                message = say("match_over", "The match was over before this deal.")
                raise Refusal(message, deal=number)
            opened.deals.append(facts)
            summary = say("deal_added", "Deal %(number)s entered", number=number)
            return Edited(summary, after={"facts": facts}, check=partial(check_leavers, opened))
        check_deal_exists(opened.deals, number)
        before, opened.deals[number - 1] = opened.deals[number - 1], facts
        summary = say("deal_corrected", "Deal %(number)s corrected", number=number)
        return Edited(summary, {"facts": before}, {"facts": facts})

    return edit_scorecard(scorecard, change, ["deal", number, facts], edit)


def remove_deal(scorecard: Scorecard, number: int, change: Change) -> OpenScorecard:
    """Later deals move up. Undo is removing the last one."""

    def edit(opened: OpenScorecard) -> Edited:
        check_deal_exists(opened.deals, number)
        warning = UNDOES_CLOSING if opened.scorecard.closed else None
        opened.scorecard.closed = False
        summary = say("deal_removed", "Deal %(number)s removed", number=number)
        return Edited(summary, {"facts": opened.deals.pop(number - 1)}, warning=warning)

    return edit_scorecard(scorecard, change, ["remove", number], edit)


def save_result(scorecard: Scorecard, result: Mapping[str, Any], change: Change) -> OpenScorecard:
    """`result` is as `scoring.results` reads it, but `absent` lists entry ids.

    It replaces any deals, which needs confirmation. One absent entry forfeits for its whole side.
    """

    def edit(opened: OpenScorecard) -> Edited:
        before, stored = opened.scorecard.result, stored_result(opened, result)
        if "absent" in stored and player_of(change.actor):
            raise Conflict(say("walkover_by_staff", "Only staff award a walkover."), "absent")
        opened.scorecard.result, opened.scorecard.closed = stored, False
        summary = (
            say("walkover_entered", "Walkover entered")
            if "absent" in stored
            else say("result_entered", "Result entered")
        )
        warning = _doubt_about(opened.scorecard, change)
        return Edited(summary, before and {"result": before}, {"result": stored}, warning=warning)

    return edit_scorecard(scorecard, change, ["result", dict(result)], edit)


def _doubt_about(scorecard: Scorecard, change: Change) -> Message | None:
    """Only a page is asked, since a program makes no slips of the finger."""
    event, totals = scorecard.event, (scorecard.result or {}).get("totals")
    if not (scorecard.is_fixture and totals and isinstance(change.confirm, str)):
        return None
    return ODD_GAMES if is_beyond_the_boards(event.fixture_rules, event.rules, totals) else None


def stored_result(opened: OpenScorecard, result: Mapping[str, Any]) -> dict[str, Any]:
    """Check a result and give it as it would be stored. Forms use this to preview the winner."""
    stored = {kind: result[kind] for kind in RESULT_KINDS if result.get(kind) is not None}
    if result.get("time_called"):
        stored["time_called"] = True
    if isinstance(stored.get("absent"), list):
        stored["absent"] = _absent_sides(opened, stored["absent"])
    scorecard = opened.scorecard
    if scorecard.is_fixture:
        return _fixture_result(scorecard, stored)
    if limits := (scorecard.result or {}).get(PLAYED_UNDER):
        stored[PLAYED_UNDER] = limits
    match, _ = read_result(
        scorecard.event.rules, len(opened.sides), stored, decisive=scorecard.decisive
    )
    for totals in games_of(stored["totals"]) if "totals" in stored else ():
        check_reachable(
            match.rules,
            totals,
            decisive=scorecard.decisive,
            time_called="time_called" in stored,
        )
    return stored


def _fixture_result(scorecard: Scorecard, stored: dict[str, Any]) -> dict[str, Any]:
    if list(stored) not in (["totals"], ["absent"]):
        message = say("one_result", "Give exactly one of: %(kinds)s.", kinds=("totals", "absent"))
        raise Refusal(message, "totals")
    fixture_sheet(scorecard.event.fixture_rules, scorecard.event.rules, (), stored)
    return stored


def _absent_sides(opened: OpenScorecard, entries: list[Any]) -> list[int]:
    for entry in entries:
        if type(entry) is not int or entry not in opened.entries:
            named = Ref("entry", entry) if type(entry) is int else "?"
            message = say("not_at_table", "%(entry)s is not at this table.", entry=named)
            raise Refusal(message, "absent")
    if len(set(entries)) < len(entries):
        raise Refusal(say("side_twice", "A side is named twice."), "absent")
    return list(dict.fromkeys(opened.seats_with(entry)[0].side for entry in entries))


def close_match(scorecard: Scorecard, change: Change) -> OpenScorecard:
    """End the match where its deals stand: time is called, or it has no limit of its own."""

    def edit(opened: OpenScorecard) -> Edited:
        if opened.scorecard.has_outcome:
            raise Conflict(say("already_finished", "This match is already finished."))
        opened.scorecard.closed = True
        return Edited(say("match_closed", "Match closed"), {"closed": False}, {"closed": True})

    return edit_scorecard(scorecard, change, ["close"], edit)


def reopen_match(scorecard: Scorecard, change: Change) -> OpenScorecard:
    """Take back a handed-in result, or a closing."""

    def edit(opened: OpenScorecard) -> Edited:
        before = (
            {"result": opened.scorecard.result} if opened.scorecard.result else {"closed": True}
        )
        if not opened.scorecard.result and not opened.scorecard.closed:
            message = say("nothing_to_reopen", "There is no result or closing to take back.")
            raise Conflict(message)
        opened.scorecard.result, opened.scorecard.closed = None, False
        return Edited(say("match_reopened", "Match reopened"), before)

    return edit_scorecard(scorecard, change, ["reopen"], edit)


def confirm_result(scorecard: Scorecard, change: Change) -> OpenScorecard:
    """Let a result from the table or an opponent count. Staff also settle a dispute with it."""

    def edit(opened: OpenScorecard) -> Edited:
        held, player = opened.scorecard, player_of(change.actor)
        is_open_question = held.state == Scorecard.State.HANDED_IN or held.disputed_by is not None
        if not (is_open_question and held.has_outcome):
            raise Conflict(NOTHING_TO_CONFIRM)
        if player and not (rights := rights_of(player, held)).may_confirm:
            raise Conflict(rights.obstacle or NOT_YOURS_TO_CONFIRM)
        return confirmed(opened)

    return edit_scorecard(scorecard, change, ["confirm"], edit)


def confirmed(opened: OpenScorecard) -> Edited:
    """A fixture's boards are confirmed with it."""
    waiting = [each for each in opened.boards if each.scorecard.state == Scorecard.State.HANDED_IN]
    return Edited(say("result_accepted", "Result confirmed"), counts=True, boards=waiting)


def void_match(
    scorecard: Scorecard, change: Change, *, reason: str = "", replay: bool = True
) -> OpenScorecard:
    """The scorecard keeps its log and stops counting; with `replay`, the rematch gets a fresh one.

    Outside free play the draw needs this table, so there is always a rematch.
    """
    reason = clean_name(reason)[:LONGEST_REASON]

    def edit(opened: OpenScorecard) -> Edited:
        voided, round_ = opened.scorecard, round_of(opened.scorecard)
        before = {"state": voided.state, "round": round_.number}
        after: dict[str, Any] = {"state": Scorecard.State.VOID, "reason": reason}
        voided.state = Scorecard.State.VOID

        def open_rematch() -> None:
            if opened.boards:
                own_boards = [each.scorecard.pk for each in opened.boards]
                void_scorecards(voided.event, own_boards, change.actor, summary)
            if voided.part_of_id:
                fresh = open_board_again(opened)
            elif replay or round_.stage.kind.has_draw:
                if (kind := round_.stage.kind).takes_challenges:
                    kind.check_table(load_event(voided.event).stages[0].plain, opened.entries)
                table = NewTable(opened.sides, voided.slot, number=voided.table)
                (fresh,) = open_tables(round_, [table])
                if voided.is_fixture:
                    keep_day_and_venue(opened, fresh)
                follow_withdrawals(voided.event)
            else:
                return
            after["replay"] = fresh.pk
            opening = say("replay_opened", "Opened to replay a voided match")
            log.record(voided.event, change.actor, opening, scorecard=fresh)

        summary = say("match_voided", "Match voided")
        return Edited(summary, before, after, then=open_rematch)

    return edit_scorecard(scorecard, change, ["void", replay], edit)


def rematch_of(scorecard: Scorecard) -> int | None:
    """The id of the scorecard that took a voided one's place."""
    voiding = LogEntry.objects.filter(scorecard=scorecard, action="match_voided").first()
    return (voiding.after or {}).get("replay") if voiding else None


def set_time_of_play(scorecard: Scorecard, played_at: datetime, actor: Actor) -> None:
    """For a postponed match. Ratings follow the order of play."""
    with changing(scorecard.event):
        if scorecard.event.fixture:
            message = say("fixture_has_a_date", "In a team event, postpone or move the fixture.")
            raise Conflict(message, "played_at")
        scorecard.refresh_from_db(fields=["played_at"])
        before, scorecard.played_at = scorecard.played_at, played_at
        scorecard.save(update_fields=["played_at"])
        log.record(
            scorecard.event,
            actor,
            say("time_of_play_set", "Time of play changed"),
            before={"played_at": before.isoformat()},
            after={"played_at": played_at.isoformat()},
            scorecard=scorecard,
        )
