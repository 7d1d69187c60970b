from django.db.models import QuerySet
from rest_framework import serializers as out

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import Flag, Id, ListOf, Whole, numbers, texts
from leagues.api.shapes import (
    Confirmable,
    Json,
    ModelInput,
    ModelOutput,
    Output,
    changes_to,
    page_of,
)
from leagues.events.api.events import FormatChoice
from leagues.events.services import stages
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Role, Stage
from leagues.standings.services import deciders

STAGE = EVENT + "stages/<id:number>/"


class NewStage(FormatChoice, ModelInput):
    qualifiers = Whole(
        2, MOST_ENTRIES, required=False, allow_null=True, help_text="From the stage before."
    )

    class Meta:
        model = Stage
        fields = ("format", "name")


StageChanges = changes_to(NewStage, Confirmable)


class LevelEntries(Confirmable):
    entries = ListOf(Id(), min_length=2, help_text="All who share one rank.")


class Split(LevelEntries):
    by_lot = Flag(default=False, help_text="Otherwise they are ranked in the order given.")


class Order(Output):
    entries = numbers()


class StageDetails(ModelOutput):
    format_options = declared("FormatOptions")
    ranking = texts()
    rounds = out.SerializerMethodField(help_text="The numbers of those drawn so far.")

    class Meta:
        model = Stage
        fields = ("number", "name", "format", "qualifiers", "closed")
        extra_kwargs = {"closed": {"help_text": "Ended early by staff."}}

    def get_rounds(self, stage: Stage) -> list[int]:
        return list(stage.rounds.values_list("number", flat=True))


class OneStage(ApiView):
    def find(self) -> None:
        self.stage = self.event.stages.get(number=self.kwargs["number"])


class StagesView(ApiView, at=EVENT + "stages/"):
    @operation("List stages", page_of(StageDetails))
    def get(self) -> QuerySet[Stage]:
        return self.event.stages.all()

    @operation("Add a last stage", StageDetails, body=NewStage, status=201, role=Role.DIRECTOR)
    def post(self) -> Stage:
        return stages.add_stage(self.event, self.user, **self.body)


class StageView(OneStage, at=STAGE):
    @operation("Read a stage", StageDetails)
    def get(self) -> Stage:
        return self.stage

    @operation("Change a stage", StageDetails, body=StageChanges, role=Role.DIRECTOR)
    def patch(self) -> Stage:
        return stages.update_stage(self.stage, self.user, **self.body)

    @operation("Remove a later stage that has not begun", role=Role.DIRECTOR)
    def delete(self) -> None:
        stages.remove_stage(self.stage, self.user)


class CloseStageView(OneStage, at=STAGE + "close/"):
    @operation("End a stage early, so that the next can be drawn", StageDetails, role=Role.DIRECTOR)
    def post(self) -> Stage:
        return stages.close_stage(self.stage, self.user)


class ReopenStageView(OneStage, at=STAGE + "reopen/"):
    @operation("Take closing a stage back", StageDetails, role=Role.DIRECTOR)
    def post(self) -> Stage:
        return stages.close_stage(self.stage, self.user, closed=False)


class SplitRankView(OneStage, at=STAGE + "split-rank/"):
    @operation("Split a shared rank by lot or play-off", Order, body=Split, role=Role.DIRECTOR)
    def post(self) -> Json:
        return {"entries": deciders.split_rank(self.stage, actor=self.user, **self.body)}


class ShareRankView(OneStage, at=STAGE + "share-rank/"):
    @operation("Take a split back", body=LevelEntries, role=Role.DIRECTOR)
    def post(self) -> None:
        deciders.share_rank(self.stage, actor=self.user, **self.body)
