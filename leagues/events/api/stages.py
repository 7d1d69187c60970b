from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, attributes, operation
from leagues.api.declared import declared
from leagues.api.fields import (
    Confirmable,
    Flag,
    Id,
    ListOf,
    Output,
    Text,
    Whole,
    changes_to,
    numbers,
    texts,
)
from leagues.api.paging import PageQuery, page, page_of
from leagues.events.api.events import FormatChoice
from leagues.events.services import stages
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Role, Stage
from leagues.models.clubs import LONGEST_NAME
from leagues.standings.services import deciders

STAGE = EVENT + "stages/<id:number>/"


class NewStage(FormatChoice):
    name = Text(LONGEST_NAME, required=False, allow_blank=True)
    qualifiers = Whole(
        2, MOST_ENTRIES, required=False, allow_null=True, help_text="From the stage before."
    )


StageChanges = changes_to(NewStage, Confirmable)


class LevelEntries(Confirmable):
    entries = ListOf(Id(), min_length=2, help_text="All who share one rank.")


class Split(LevelEntries):
    by_lot = Flag(default=False, help_text="Otherwise they are ranked in the order given.")


class Order(Output):
    entries = numbers()


class StageDetails(Output):
    number = out.IntegerField()
    name = out.CharField()
    format = out.CharField()
    format_options = declared("FormatOptions")
    ranking = texts()
    qualifiers = out.IntegerField(allow_null=True)
    closed = out.BooleanField(help_text="Ended early by staff.")
    rounds = numbers(help_text="The numbers of those drawn so far.")


def describe(stage: Stage) -> dict[str, Any]:
    rounds = list(stage.rounds.values_list("number", flat=True))
    return attributes(stage, StageDetails, rounds=rounds)


class OneStage(ApiView):
    def stage(self, least: Role | None = None) -> Stage:
        return self.event(least).stages.get(number=self.kwargs["number"])


class StagesView(ApiView):
    @operation("List stages", page_of(StageDetails), query=[PageQuery])
    def get(self, request: Request, **_: Any) -> Response:
        return page(self, self.event().stages.all(), lambda found: list(map(describe, found)))

    @operation("Add a last stage", StageDetails, body=NewStage, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        stage = stages.add_stage(self.event(Role.DIRECTOR), self.user, **self.body(NewStage))
        return Response(describe(stage), 201)


class StageView(OneStage):
    @operation("Read a stage", StageDetails)
    def get(self, request: Request, **_: Any) -> Response:
        return Response(describe(self.stage()))

    @operation("Change a stage", StageDetails, body=StageChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, **_: Any) -> Response:
        stage = stages.update_stage(self.stage(Role.DIRECTOR), self.user, **self.body(StageChanges))
        return Response(describe(stage))

    @operation("Remove a later stage that has not begun", role=Role.DIRECTOR)
    def delete(self, request: Request, **_: Any) -> Response:
        stages.remove_stage(self.stage(Role.DIRECTOR), self.user)
        return Response(status=204)


class CloseStageView(OneStage):
    @operation("End a stage early, so that the next can be drawn", StageDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(describe(stages.close_stage(self.stage(Role.DIRECTOR), self.user)))


class ReopenStageView(OneStage):
    @operation("Take closing a stage back", StageDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        stage = stages.close_stage(self.stage(Role.DIRECTOR), self.user, closed=False)
        return Response(describe(stage))


class SplitRankView(OneStage):
    @operation("Split a shared rank by lot or play-off", Order, body=Split, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        order = deciders.split_rank(self.stage(Role.DIRECTOR), actor=self.user, **self.body(Split))
        return Response({"entries": order})


class ShareRankView(OneStage):
    @operation("Take a split back", body=LevelEntries, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        deciders.share_rank(self.stage(Role.DIRECTOR), actor=self.user, **self.body(LevelEntries))
        return Response(status=204)


urlpatterns = [
    path(EVENT + "stages/", StagesView.as_view(), name="stages"),
    path(STAGE, StageView.as_view(), name="stage"),
    path(STAGE + "close/", CloseStageView.as_view(), name="close_stage"),
    path(STAGE + "reopen/", ReopenStageView.as_view(), name="reopen_stage"),
    path(STAGE + "split-rank/", SplitRankView.as_view(), name="split_rank"),
    path(STAGE + "share-rank/", ShareRankView.as_view(), name="share_rank"),
]
