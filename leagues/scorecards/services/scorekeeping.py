"""Entering deals and results. Each function returns the scorecard as it now stands."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from games.errors import Conflict, Refusal
from games.fields import PerSide
from games.messages import Ref, say
from leagues.core import log
from leagues.core.names import clean_name
from leagues.core.versions import changing
from leagues.models import LogEntry, Scorecard, User
from leagues.rounds.services.consequences import (
    Fallout,
    NeedsConfirmation,
    apply_fallout,
    card_round,
    fallout_of,
)
from leagues.rounds.services.tables import NewTable, open_tables
from leagues.scorecards.services.editing import Change, Edited, OpenCard, edit_card
from scoring.match import Match
from scoring.results import RESULT_KINDS, read_result

LONGEST_REASON = 200


def save_deal(card: Scorecard, number: int, facts: object, change: Change) -> OpenCard:
    """Add the next deal, or correct an earlier one."""

    def edit(opened: OpenCard) -> Edited:
        if number == len(opened.deals) + 1:
            _check_next_deal(opened, facts)
            opened.deals.append(facts)
            summary = say("deal_added", "Deal %(number)s entered", number=number)
            return Edited(summary, after={"facts": facts})
        _check_exists(opened, number)
        before, opened.deals[number - 1] = opened.deals[number - 1], facts
        summary = say("deal_corrected", "Deal %(number)s corrected", number=number)
        return Edited(summary, {"facts": before}, {"facts": facts})

    return edit_card(card, change, ["deal", number, facts], edit)


def remove_deal(card: Scorecard, number: int, change: Change) -> OpenCard:
    """Later deals move up. Undo is removing the last one."""

    def edit(opened: OpenCard) -> Edited:
        _check_exists(opened, number)
        opened.card.closed = False
        summary = say("deal_removed", "Deal %(number)s removed", number=number)
        return Edited(summary, {"facts": opened.deals.pop(number - 1)})

    return edit_card(card, change, ["remove", number], edit)


def save_result(card: Scorecard, result: Mapping[str, Any], change: Change) -> OpenCard:
    """`result` is as `scoring.results` reads it, but `absent` lists entry ids.

    It replaces any deals, which needs confirmation.
    """

    def edit(opened: OpenCard) -> Edited:
        before, stored = opened.card.result, stored_result(opened, result)
        opened.card.result, opened.card.closed = stored, False
        summary = (
            say("walkover_entered", "Walkover entered")
            if "absent" in stored
            else say("result_entered", "Result entered")
        )
        return Edited(summary, before and {"result": before}, {"result": stored})

    return edit_card(card, change, ["result", dict(result)], edit)


def stored_result(opened: OpenCard, result: Mapping[str, Any]) -> dict[str, Any]:
    """Check a result and give it as it would be stored. Forms use this to preview the winner."""
    stored = {kind: result[kind] for kind in RESULT_KINDS if result.get(kind) is not None}
    if result.get("time_called"):
        stored["time_called"] = True
    if isinstance(stored.get("absent"), list):
        for entry in stored["absent"]:
            if type(entry) is not int or entry not in opened.entries:
                named = Ref("entry", entry) if type(entry) is int else "?"
                message = say("not_at_table", "%(entry)s is not at this table.", entry=named)
                raise Refusal(message, "absent")
        stored["absent"] = [opened.entries.index(entry) for entry in stored["absent"]]
    card = opened.card
    read_result(card.event.rules, len(opened.seats), stored, decisive=card.decisive)
    return stored


def close_match(card: Scorecard, change: Change) -> OpenCard:
    """End the match where its deals stand: time is called, or it has no limit of its own."""

    def edit(opened: OpenCard) -> Edited:
        if opened.sheet.outcome:
            raise Conflict(say("already_finished", "This match is already finished."))
        opened.card.closed = True
        return Edited(say("match_closed", "Match closed"), {"closed": False}, {"closed": True})

    return edit_card(card, change, ["close"], edit)


def reopen_match(card: Scorecard, change: Change) -> OpenCard:
    """Take back a handed-in result, or a closing."""

    def edit(opened: OpenCard) -> Edited:
        before = {"result": opened.card.result} if opened.card.result else {"closed": True}
        if not opened.card.result and not opened.card.closed:
            message = say("nothing_to_reopen", "There is no result or closing to take back.")
            raise Conflict(message)
        opened.card.result, opened.card.closed = None, False
        return Edited(say("match_reopened", "Match reopened"), before)

    return edit_card(card, change, ["reopen"], edit)


def confirm_result(card: Scorecard, change: Change) -> OpenCard:
    """Let a result from the table count."""

    def edit(opened: OpenCard) -> Edited:
        if opened.card.state != Scorecard.State.HANDED_IN:
            raise Conflict(say("nothing_to_confirm", "No result is waiting to be confirmed."))
        return Edited(say("result_accepted", "Result confirmed"))

    return edit_card(card, change, ["confirm"], edit)


def void_match(
    card: Scorecard, change: Change, *, reason: str = "", replay: bool = True
) -> OpenCard:
    """The scorecard keeps its history and stops counting; a replay gets a fresh one.

    Outside free play the draw needs this table, so there is always a replay.
    """
    reason = clean_name(reason)[:LONGEST_REASON]

    def edit(opened: OpenCard) -> Edited:
        voided, round_ = opened.card, card_round(opened.card)
        before = {"state": voided.state, "round": round_.number}
        after: dict[str, Any] = {"state": Scorecard.State.VOID, "reason": reason}
        # Asked before the replay exists: in the same slot, it would hide what hangs on this match.
        counted = voided.state == Scorecard.State.FINISHED
        fallout = fallout_of(voided, None) if counted else Fallout()
        if fallout.casualties and not change.confirm:
            raise NeedsConfirmation(fallout.casualties)
        # The bracket moves on only once this match is stored as void.
        apply_fallout(voided.event, replace(fallout, moves_byes=False), change.user)
        voided.state = Scorecard.State.VOID
        if replay or round_.stage.format != "free":
            table = NewTable(opened.entries, voided.slot, number=voided.table)
            (fresh,) = open_tables(round_, [table])
            after["replay"] = fresh.pk
            opening = say("replay_opened", "Opened to replay a voided match")
            log.record(voided.event, change.user, opening, scorecard=fresh)
        return Edited(say("match_voided", "Match voided"), before, after)

    return edit_card(card, change, ["void", replay], edit)


def replay_of(card: Scorecard) -> int | None:
    """The id of the scorecard that took a voided one's place."""
    voiding = LogEntry.objects.filter(scorecard=card, action="match_voided").first()
    return (voiding.after or {}).get("replay") if voiding else None


def set_time_of_play(card: Scorecard, played_at: datetime, user: User | None) -> None:
    """For a postponed match. Ratings follow the order of play."""
    with changing(card.event):
        card.refresh_from_db(fields=["played_at"])
        before, card.played_at = card.played_at, played_at
        card.save(update_fields=["played_at"])
        log.record(
            card.event,
            user,
            say("time_of_play_set", "Time of play changed"),
            before={"played_at": before.isoformat()},
            after={"played_at": played_at.isoformat()},
            scorecard=card,
        )


def _check_exists(opened: OpenCard, number: int) -> None:
    if not 1 <= number <= len(opened.deals):
        message = say(
            "no_such_deal",
            "There is no deal %(number)s. The next deal is number %(next)s.",
            number=number,
            next=len(opened.deals) + 1,
        )
        raise Refusal(message, "number")


def _check_next_deal(opened: OpenCard, facts: Any) -> None:
    match: Match = opened.sheet.match
    number = len(opened.deals) + 1
    if opened.sheet.outcome:
        raise Refusal(say("match_over", "The match was over before this deal."), deal=number)
    match.add(facts)
    for side, seat in enumerate(opened.seats):
        if seat.gone and side not in match.deals[-1].score.sat_out:
            column = next(each for each in match.rules.game.facts if isinstance(each, PerSide))
            message = say(
                "has_left", "%(entry)s has left this table.", entry=Ref("entry", seat.entry_id)
            )
            raise Refusal(message, column.name, deal=number, side=side)
