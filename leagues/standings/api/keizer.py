from rest_framework import serializers as out
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.shapes import Output
from leagues.standings.display.keizer import KeizerDisplay

KEIZER = EVENT + "stages/<id:number>/keizer/"


class KeizerRow(Output):
    entry = out.IntegerField()
    name = out.CharField()
    guest = out.BooleanField()
    value = out.IntegerField(help_text="From before the last round. The scores use it.")
    score = out.FloatField()
    next_value = out.IntegerField()


class KeizerValues(Output):
    rows = KeizerRow(many=True)


class KeizerTerm(Output):
    entry = out.IntegerField(help_text="An opponent, or the entry itself.")
    share = out.FloatField()
    value = out.IntegerField()


class KeizerLine(Output):
    kind = out.CharField(
        help_text="`own`, `match`, `walkover`, `open`, `bye`, `excused`, `over_limit` or `absent`."
    )
    round = out.IntegerField(allow_null=True)
    scorecard = out.IntegerField(allow_null=True)
    terms = KeizerTerm(many=True)
    points = out.FloatField(help_text="The mean of share times value over the terms.")


class KeizerScore(KeizerRow):
    lines = KeizerLine(many=True)


class KeizerBase(ApiView):
    def display(self) -> KeizerDisplay:
        return KeizerDisplay(self.event, public=self.public, stage=self.kwargs["number"])


class KeizerView(KeizerBase, at=KEIZER):
    @operation("Read a Keizer stage's values and scores", KeizerValues)
    def get(self) -> Response:
        return self.cached(KeizerValues(self.display()).data)


class KeizerScoreView(KeizerBase, at=KEIZER + "<id:entry>/"):
    @operation("Read how one entry's Keizer score adds up", KeizerScore)
    def get(self) -> Response:
        keizer, entry = self.display(), self.kwargs["entry"]
        return self.cached(
            KeizerScore(vars(keizer.row(entry)) | {"lines": keizer.lines(entry)}).data
        )
