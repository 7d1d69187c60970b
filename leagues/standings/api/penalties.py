"""For staff only, since a reason may name people."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from games.base import MOST_POINTS
from games.errors import Refusal
from games.messages import Ref, say
from leagues.api.base import EVENT, ApiView, attributes, operation
from leagues.api.fields import Confirmable, ConfirmQuery, Id, Number, Output, Text, Whole
from leagues.api.paging import PageQuery, page, page_of
from leagues.events.services.stages import MOST_STAGES
from leagues.models import Event, Penalty, Role
from leagues.standings.services import penalties
from scoring.standings.settings import MOST_MATCH_POINTS


class NewPenalty(Confirmable):
    entry = Id()
    reason = Text(200)
    points = Number(-MOST_MATCH_POINTS, MOST_MATCH_POINTS, required=False, help_text="Taken off.")
    score = Whole(-MOST_POINTS, MOST_POINTS, required=False, help_text="For the worse.")
    stage = Whole(1, MOST_STAGES, required=False, help_text="Default: the entry's latest.")


class PenaltyDetails(Output):
    id = out.IntegerField()
    entry = out.IntegerField()
    stage = out.IntegerField()
    points = out.FloatField()
    score = out.IntegerField()
    reason = out.CharField()


def describe(row: Penalty) -> dict[str, Any]:
    return attributes(
        row, PenaltyDetails, entry=row.entry_id, stage=row.stage.number, points=float(row.points)
    )


def penalties_of(event: Event) -> QuerySet[Penalty]:
    return Penalty.objects.filter(stage__event=event).select_related("stage")


class PenaltiesView(ApiView):
    @operation("List penalties", page_of(PenaltyDetails), query=[PageQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = penalties_of(self.event(Role.SCORER))
        return page(self, rows, lambda found: list(map(describe, found)))

    @operation("Give a penalty", PenaltyDetails, body=NewPenalty, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        event, given = self.event(Role.DIRECTOR), self.body(NewPenalty)
        entry_id = given.pop("entry")
        entry = event.entries.filter(pk=entry_id).first()
        if entry is None:
            named = Ref("entry", entry_id)
            message = say("unknown_entry", "%(entry)s is not in this event.", entry=named)
            raise Refusal(message, "entry")
        return Response(describe(penalties.add_penalty(entry, self.user, **given)), 201)


class PenaltyView(ApiView):
    @operation("Lift a penalty", query=[ConfirmQuery], role=Role.DIRECTOR)
    def delete(self, request: Request, penalty: int, **_: Any) -> Response:
        row = penalties_of(self.event(Role.DIRECTOR)).get(pk=penalty)
        penalties.remove_penalty(row, self.user, **self.query(ConfirmQuery))
        return Response(status=204)


urlpatterns = [
    path(EVENT + "penalties/", PenaltiesView.as_view(), name="penalties"),
    path(EVENT + "penalties/<id:penalty>/", PenaltyView.as_view(), name="penalty"),
]
