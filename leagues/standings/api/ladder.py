from django.http import Http404
from rest_framework import serializers as out
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import numbers
from leagues.api.shapes import Json, Output, attributes, page_of
from leagues.rounds.display.ladder import LadderDisplay


class LadderPlace(Output):
    entry = out.IntegerField()
    name = out.CharField()
    place = out.IntegerField(allow_null=True, help_text="`null` for a guest.")


class OpenChallenge(Output):
    scorecard = out.IntegerField()
    challenger = out.IntegerField()
    defender = out.IntegerField()
    due = out.DateField(allow_null=True, help_text="`null` while a result waits to be confirmed.")
    overdue = out.BooleanField()


class Ladder(Output):
    places = LadderPlace(many=True)
    challenges = OpenChallenge(many=True)


class LadderShift(Output):
    entry = out.IntegerField()
    before = out.IntegerField()
    after = out.IntegerField()


class LadderMove(Output):
    scorecard = out.IntegerField()
    played_at = out.DateTimeField()
    challenger = out.IntegerField()
    defender = out.IntegerField()
    result = out.CharField(help_text="In words.")
    shifts = LadderShift(many=True, help_text="Everyone whose place it changed.")


class Defenders(Output):
    entries = numbers(help_text="The highest first.")


class LadderView(ApiView, at=EVENT + "ladder/"):
    @operation("Read a ladder and its open challenges", Ladder)
    def get(self) -> Response:
        ladder = LadderDisplay(self.event, public=self.public)
        challenges = [
            attributes(
                each,
                OpenChallenge,
                challenger=each.challenger.entry,
                defender=each.defender.entry,
                overdue=each.is_overdue,
            )
            for each in ladder.challenges
        ]
        places = [attributes(rung, LadderPlace) for rung in ladder.rungs]
        return self.cached({"places": places, "challenges": challenges})


class LadderMovesView(ApiView, at=EVENT + "ladder/moves/"):
    @operation("List what each challenge did to a ladder, the latest first", page_of(LadderMove))
    def get(self) -> Json:
        moves = LadderDisplay(self.event, public=self.public).moves()
        return self.page(moves, lambda rows: [LadderMove(move).data for move in rows])


class DefendersView(ApiView, at=EVENT + "ladder/defenders/<id:entry>/"):
    @operation("List whom an entry may challenge now", Defenders)
    def get(self) -> Response:
        ladder = LadderDisplay(self.event, public=self.public)
        if self.kwargs["entry"] not in ladder.names:
            raise Http404
        defenders = ladder.defenders(self.kwargs["entry"])
        return self.cached({"entries": [rung.entry for rung in defenders]})
