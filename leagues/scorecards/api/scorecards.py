"""Deals and results. Each write here carries the scorecard's `version`."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers as out
from rest_framework.permissions import SAFE_METHODS
from rest_framework.response import Response

from leagues.api.base import SCORECARD, ApiView, Decorator, operation
from leagues.api.declared import declared
from leagues.api.fields import (
    LARGEST_ID,
    LARGEST_SIDE,
    Checked,
    Flag,
    Id,
    ListOf,
    Moment,
    Text,
    Whole,
)
from leagues.api.shapes import Confirmable, ConfirmQuery, Input, Json, Shape
from leagues.core.statements import reading_ahead, select_often
from leagues.models import Role, Scorecard
from leagues.scorecards.api.answers import ScorecardDetails, describe_afresh, describe_scorecard
from leagues.scorecards.services import calling_off, disputes, scorekeeping, seats
from leagues.scorecards.services.editing import Change
from scoring.schema import list_of

KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text, new for each change. A retry with the same key changes nothing.",
)
WHOSE = (
    "SELECT event.id, event.club_id, event.public, staff.user_id, staff.role"
    " FROM leagues_event event JOIN leagues_scorecard s ON s.event_id = event.id"
    " LEFT JOIN leagues_membership staff ON staff.club_id = event.club_id WHERE s.id = %s"
)
GAME_TOTALS = list_of({"type": ["integer", "null"]})


@extend_schema_field({"anyOf": [GAME_TOTALS, list_of(GAME_TOTALS)]})
class Totals(Checked):
    pass


class ScorecardChange(Confirmable):
    version = Whole(0, LARGEST_ID, help_text="The one last read.")


class ChangeQuery(ConfirmQuery):
    version = out.IntegerField(min_value=0, max_value=LARGEST_ID, help_text="The one last read.")


class NewDeal(ScorecardChange):
    facts = declared("Facts")


class NewResult(ScorecardChange):
    """Give one of `totals`, `games`, `winners` and `absent`."""

    totals = Totals(required=False, allow_null=True, help_text="Counted up; a list for each game.")
    games = ListOf(Whole(0, 1000), required=False, allow_null=True, help_text="Won, by side.")
    winners = ListOf(Whole(0, 1000), required=False, allow_null=True, help_text="Sides.")
    absent = ListOf(
        Id(), required=False, allow_null=True, help_text="Entries, whose sides give a walkover."
    )
    time_called = Flag(required=False, help_text="Accept a result that does not end the match.")


class Voiding(ScorecardChange):
    reason = Text(scorekeeping.LONGEST_REASON, required=False, allow_blank=True)
    replay = Flag(required=False, help_text="Open a rematch. Only free play can do without one.")


class Dispute(ScorecardChange):
    reason = Text(scorekeeping.LONGEST_REASON)


class SeatChange(ScorecardChange):
    entry = Id()


class Joining(SeatChange):
    partners = ListOf(Id(), LARGEST_SIDE, required=False, help_text="Others on a newcomer's side.")
    unless_busy = Flag(default=False, help_text="Someone still at another table is then 409.")


class TimeOfPlay(Input):
    played_at = Moment()


class VoidedScorecard(ScorecardDetails):
    replay = out.IntegerField(allow_null=True, help_text="The scorecard that takes its place.")


def scorecard_write(
    summary: str,
    body: Shape | None = None,
    answer: Shape = ScorecardDetails,
    *,
    role: Role | None = Role.SCORER,
    players: bool = False,
) -> Decorator:
    """Without a body, `version` and `confirm` come in the query."""
    query = None if body else ChangeQuery
    return operation(
        summary, answer, body=body, query=query, parameters=[KEY], role=role, players=players
    )


@cache
def _kept_reader(shape: Shape, language: str) -> out.Serializer[Any]:
    """Making one copies all its fields. They keep their messages in the first language asked."""
    return shape()


class ScorecardWrite(ApiView):
    whose: Callable[[], list[Any]]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method in SAFE_METHODS:  # A read sees one moment, which has not begun yet.
            self.whose = lambda: select_often(WHOSE, kwargs["scorecard"])
            return super().dispatch(request, *args, **kwargs)
        with reading_ahead(WHOSE, kwargs["scorecard"]) as self.whose:  # Along with the token.
            return super().dispatch(request, *args, **kwargs)

    def locate(self) -> tuple[int, bool]:
        """Only enough to check the role: the service reads the rest once the event is locked."""
        if not (rows := self.whose()):
            raise Http404
        pk, (event_id, club_id, is_public, *_) = self.kwargs["scorecard"], rows[0]
        self.scorecard = Scorecard.from_db(DEFAULT_DB_ALIAS, ["id", "event_id"], [pk, event_id])
        roles = {user: Role(role) for *_, user, role in rows if role}
        self.role = roles.get(self.request.user.pk)
        return club_id, is_public

    def membership(self, club_id: int | None) -> Role | None:
        return self.role

    def reader(self, shape: Shape) -> out.Serializer[Any]:
        return _kept_reader(shape, get_language())

    def read(self, query: Shape | None, body: Shape | None) -> None:
        """Moves `version` and `confirm` into `self.change`."""
        super().read(query, body)
        given = self.body if body else self.query
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        self.change = Change(self.actor, given.pop("version"), key, given.pop("confirm"))


class DealView(ScorecardWrite, at=SCORECARD + "deals/<id:number>/"):
    @scorecard_write("Add the next deal, or correct an earlier one", NewDeal, players=True)
    def put(self) -> Json:
        number, facts = self.kwargs["number"], self.body["facts"]
        saved = scorekeeping.save_deal(self.scorecard, number, facts, self.change)
        return describe_scorecard(saved)

    @scorecard_write("Remove a deal; later ones move up", players=True)
    def delete(self) -> Json:
        number = self.kwargs["number"]
        return describe_scorecard(scorekeeping.remove_deal(self.scorecard, number, self.change))


class ScorecardView(ApiView, at=SCORECARD):
    @operation("Read a scorecard", ScorecardDetails)
    def get(self) -> Response:
        return self.cached(describe_afresh(self.scorecard))

    @operation(
        "Set the time of a postponed match", ScorecardDetails, body=TimeOfPlay, role=Role.SCORER
    )
    def patch(self) -> Json:
        scorekeeping.set_time_of_play(self.scorecard, self.body["played_at"], self.user)
        return describe_afresh(self.scorecard)


class ResultView(ScorecardWrite, at=SCORECARD + "result/"):
    @scorecard_write("Hand in only the result, or a walkover", NewResult, players=True)
    def put(self) -> Json:
        return describe_scorecard(scorekeeping.save_result(self.scorecard, self.body, self.change))


class CloseMatchView(ScorecardWrite, at=SCORECARD + "close/"):
    @scorecard_write("End the match where its deals stand", ScorecardChange, players=True)
    def post(self) -> Json:
        return describe_scorecard(scorekeeping.close_match(self.scorecard, self.change))


class ReopenMatchView(ScorecardWrite, at=SCORECARD + "reopen/"):
    @scorecard_write("Take back a result or a closing", ScorecardChange, players=True)
    def post(self) -> Json:
        return describe_scorecard(scorekeeping.reopen_match(self.scorecard, self.change))


class ConfirmResultView(ScorecardWrite, at=SCORECARD + "confirm/"):
    @scorecard_write("Let a result from the table count", ScorecardChange, players=True)
    def post(self) -> Json:
        return describe_scorecard(scorekeeping.confirm_result(self.scorecard, self.change))


class DisputeResultView(ScorecardWrite, at=SCORECARD + "dispute/"):
    @scorecard_write("Dispute what an opponent reported", Dispute, role=None, players=True)
    def post(self) -> Json:
        reason = self.body["reason"]
        return describe_scorecard(disputes.dispute_result(self.scorecard, reason, self.change))


class CallOffView(ScorecardWrite, at=SCORECARD + "call-off/"):
    @scorecard_write("Call off an unplayed challenge or quick game", ScorecardChange, players=True)
    def post(self) -> Json:
        return describe_scorecard(calling_off.call_off(self.scorecard, self.change))


class VoidMatchView(ScorecardWrite, at=SCORECARD + "void/"):
    @scorecard_write("Void the match and open its rematch", Voiding, VoidedScorecard)
    def post(self) -> Json:
        voided = scorekeeping.void_match(self.scorecard, self.change, **self.body)
        return describe_scorecard(voided) | {"replay": scorekeeping.rematch_of(self.scorecard)}


class JoinView(ScorecardWrite, at=SCORECARD + "join/"):
    @scorecard_write("Join the table between deals", Joining)
    def post(self) -> Json:
        entry, partners = self.body["entry"], self.body.get("partners", ())
        # Released programs send `confirm` false here, and expect no question.
        change = replace(self.change, confirm=self.change.confirm or not self.body["unless_busy"])
        return describe_scorecard(seats.join_table(self.scorecard, entry, change, partners))


class LeaveView(ScorecardWrite, at=SCORECARD + "leave/"):
    @scorecard_write("Leave the table between deals, with the whole side", SeatChange)
    def post(self) -> Json:
        return describe_scorecard(
            seats.leave_table(self.scorecard, self.body["entry"], self.change)
        )
