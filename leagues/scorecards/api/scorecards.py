"""Deals and results. Each write here carries the scorecard's `version`."""

from collections.abc import Callable
from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import SCORECARD, ApiView, Method, operation
from leagues.api.declared import declared, list_of
from leagues.api.fields import (
    LARGEST_ID,
    Checked,
    Confirmable,
    ConfirmQuery,
    Flag,
    Id,
    Input,
    ListOf,
    Moment,
    Text,
    Whole,
)
from leagues.models import Role, Scorecard
from leagues.scorecards.api.answers import Card, describe_scorecard
from leagues.scorecards.services import scorekeeping, seats
from leagues.scorecards.services.editing import Change, open_scorecard

KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text, new for each change. A retry with the same key changes nothing.",
)
GAME_TOTALS = list_of({"type": ["integer", "null"]})


@extend_schema_field({"anyOf": [GAME_TOTALS, list_of(GAME_TOTALS)]})
class Totals(Checked):
    pass


class CardChange(Confirmable):
    version = Whole(0, LARGEST_ID, help_text="The one last read.")


class CardChangeQuery(ConfirmQuery):
    version = out.IntegerField(min_value=0, max_value=LARGEST_ID, help_text="The one last read.")


class NewDeal(CardChange):
    facts = declared("Facts")


class NewResult(CardChange):
    """Give one of `totals`, `games`, `winners` and `absent`."""

    totals = Totals(required=False, allow_null=True, help_text="Counted up; a list for each game.")
    games = ListOf(Whole(0, 1000), required=False, allow_null=True, help_text="Won, by side.")
    winners = ListOf(Whole(0, 1000), required=False, allow_null=True, help_text="Sides.")
    absent = ListOf(Id(), required=False, allow_null=True, help_text="Entries, for a walkover.")
    time_called = Flag(required=False, help_text="Accept a result that does not end the match.")


class Voiding(CardChange):
    reason = Text(scorekeeping.LONGEST_REASON, required=False, allow_blank=True)
    replay = Flag(required=False, help_text="Only free play can do without one.")


class SeatChange(CardChange):
    entry = Id()


class TimeOfPlay(Input):
    played_at = Moment()


class VoidCard(Card):
    replay = out.IntegerField(allow_null=True, help_text="The scorecard that takes its place.")


def scorecard_write(
    summary: str, body: type[Input] | None = None, answer: Any = Card
) -> Callable[[Method], Method]:
    query: list[Any] = [KEY] if body else [KEY, CardChangeQuery]
    return operation(summary, answer, body=body, query=query, role=Role.SCORER)


class ScorecardWrite(ApiView):
    def read(self, body: type[CardChange] | None) -> tuple[Scorecard, Change, dict[str, Any]]:
        """The scorecard, the change, and the rest of the body. Without one, the query is read."""
        # Only enough to check the role: the service reads it all, once the event is locked.
        row = Scorecard.objects.values_list("pk", "event", "event__club", "event__public")
        pk, event_id, club_id, is_public = row.get(pk=self.kwargs["scorecard"])
        self.admit(club_id, Role.SCORER, is_public=is_public)
        scorecard = Scorecard.from_db(row.db, ["id", "event_id"], [pk, event_id])
        given = self.body(body) if body else self.query(CardChangeQuery)
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        return scorecard, Change(self.user, given.pop("version"), key, given.pop("confirm")), given


class ScorecardView(ApiView):
    @operation("Read a scorecard", Card)
    def get(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard()
        return self.cached(describe_scorecard(open_scorecard(scorecard.pk)), scorecard.event)

    @operation("Set the time of a postponed match", Card, body=TimeOfPlay, role=Role.SCORER)
    def patch(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard(Role.SCORER)
        scorekeeping.set_time_of_play(scorecard, self.body(TimeOfPlay)["played_at"], self.user)
        return Response(describe_scorecard(open_scorecard(scorecard.pk)))


class DealView(ScorecardWrite):
    @scorecard_write("Add the next deal, or correct an earlier one", NewDeal)
    def put(self, request: Request, number: int, **_: Any) -> Response:
        scorecard, change, given = self.read(NewDeal)
        return Response(
            describe_scorecard(scorekeeping.save_deal(scorecard, number, given["facts"], change))
        )

    @scorecard_write("Remove a deal; later ones move up")
    def delete(self, request: Request, number: int, **_: Any) -> Response:
        scorecard, change, _given = self.read(None)
        return Response(describe_scorecard(scorekeeping.remove_deal(scorecard, number, change)))


class ResultView(ScorecardWrite):
    @scorecard_write("Hand in only the result, or a walkover", NewResult)
    def put(self, request: Request, **_: Any) -> Response:
        scorecard, change, result = self.read(NewResult)
        return Response(describe_scorecard(scorekeeping.save_result(scorecard, result, change)))


class CloseMatchView(ScorecardWrite):
    @scorecard_write("End the match where its deals stand", CardChange)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, _given = self.read(CardChange)
        return Response(describe_scorecard(scorekeeping.close_match(scorecard, change)))


class ReopenMatchView(ScorecardWrite):
    @scorecard_write("Take back a result or a closing", CardChange)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, _given = self.read(CardChange)
        return Response(describe_scorecard(scorekeeping.reopen_match(scorecard, change)))


class ConfirmResultView(ScorecardWrite):
    @scorecard_write("Let a result from the table count", CardChange)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, _given = self.read(CardChange)
        return Response(describe_scorecard(scorekeeping.confirm_result(scorecard, change)))


class VoidMatchView(ScorecardWrite):
    @scorecard_write("Void the match and open its replay", Voiding, VoidCard)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, given = self.read(Voiding)
        voided = scorekeeping.void_match(scorecard, change, **given)
        return Response(describe_scorecard(voided) | {"replay": scorekeeping.rematch_of(scorecard)})


class JoinView(ScorecardWrite):
    @scorecard_write("Join the table between deals", SeatChange)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, given = self.read(SeatChange)
        return Response(describe_scorecard(seats.join_table(scorecard, given["entry"], change)))


class LeaveView(ScorecardWrite):
    @scorecard_write("Leave the table between deals", SeatChange)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard, change, given = self.read(SeatChange)
        return Response(describe_scorecard(seats.leave_table(scorecard, given["entry"], change)))


urlpatterns = [
    path(SCORECARD + "deals/<id:number>/", DealView.as_view(), name="deal"),
    path(SCORECARD, ScorecardView.as_view(), name="scorecard"),
    path(SCORECARD + "result/", ResultView.as_view(), name="result"),
    path(SCORECARD + "close/", CloseMatchView.as_view(), name="close_match"),
    path(SCORECARD + "reopen/", ReopenMatchView.as_view(), name="reopen_match"),
    path(SCORECARD + "confirm/", ConfirmResultView.as_view(), name="confirm_result"),
    path(SCORECARD + "void/", VoidMatchView.as_view(), name="void"),
    path(SCORECARD + "join/", JoinView.as_view(), name="join"),
    path(SCORECARD + "leave/", LeaveView.as_view(), name="leave"),
]
