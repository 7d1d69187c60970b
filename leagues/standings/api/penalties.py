"""For staff only, since a reason may name people."""

from django.db.models import QuerySet
from rest_framework import serializers as out

from games.base import MOST_POINTS
from games.errors import Refusal
from games.messages import Ref, say
from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import Id, Number, Whole
from leagues.api.shapes import Confirmable, ConfirmQuery, ModelInput, ModelOutput, page_of
from leagues.events.services.stages import MOST_STAGES
from leagues.models import Event, Penalty, Role
from leagues.standings.services import penalties
from scoring.amounts import MOST_MATCH_POINTS


class NewPenalty(Confirmable, ModelInput):
    entry = Id()
    points = Number(-MOST_MATCH_POINTS, MOST_MATCH_POINTS, required=False, help_text="Taken off.")
    score = Whole(-MOST_POINTS, MOST_POINTS, required=False, help_text="For the worse.")
    stage = Whole(1, MOST_STAGES, required=False, help_text="Default: the entry's latest.")

    class Meta:
        model = Penalty
        fields = ("entry", "reason")


class PenaltyDetails(ModelOutput):
    entry = out.IntegerField(source="entry_id")
    stage = out.IntegerField(source="stage.number")
    points = out.FloatField()

    class Meta:
        model = Penalty
        fields = ("id", "score", "reason")


def penalties_of(event: Event) -> QuerySet[Penalty]:
    return Penalty.objects.filter(stage__event=event).select_related("stage")


class PenaltiesView(ApiView, at=EVENT + "penalties/"):
    @operation("List penalties", page_of(PenaltyDetails), role=Role.SCORER)
    def get(self) -> QuerySet[Penalty]:
        return penalties_of(self.event)

    @operation("Give a penalty", PenaltyDetails, body=NewPenalty, status=201, role=Role.DIRECTOR)
    def post(self) -> Penalty:
        entry_id = self.body.pop("entry")
        entry = self.event.entries.filter(pk=entry_id).first()
        if entry is None:
            named = Ref("entry", entry_id)
            message = say("unknown_entry", "%(entry)s is not in this event.", entry=named)
            raise Refusal(message, "entry")
        return penalties.add_penalty(entry, self.user, **self.body)


class PenaltyView(ApiView, at=EVENT + "penalties/<id:penalty>/"):
    def find(self) -> None:
        self.penalty = penalties_of(self.event).get(pk=self.kwargs["penalty"])

    @operation("Lift a penalty", query=ConfirmQuery, role=Role.DIRECTOR)
    def delete(self) -> None:
        penalties.remove_penalty(self.penalty, self.user, **self.query)
