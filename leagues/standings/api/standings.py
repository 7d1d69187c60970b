from django.http import Http404
from rest_framework import serializers as out
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import entry_sides, numbers, texts
from leagues.api.shapes import Json, Output, attributes
from leagues.core.naming import entry_names
from leagues.core.records import load_event
from leagues.core.wording import Translated
from leagues.standings.display.prizes import prize_order
from leagues.standings.display.standings import describe_standings
from leagues.standings.services.standings import published_standings
from leagues.teams.services.averages import published_averages
from scoring.brackets.picture import Box, Line


class RankedEntry(Output):
    rank = out.IntegerField()
    entry = out.IntegerField()
    name = out.CharField()
    played = out.IntegerField()
    metrics = out.DictField(child=out.FloatField())
    group = out.IntegerField(allow_null=True)
    separated_by = out.CharField(allow_null=True, help_text="The tie-break that decided.")
    withdrawn = out.BooleanField()
    lives = out.IntegerField(allow_null=True)
    form = out.CharField(required=False, help_text="A team's last five results, such as `WDLWW`.")


class Guest(RankedEntry):
    rank = out.IntegerField(allow_null=True, help_text="Always `null`.")


class LiveTable(Output):
    id = out.IntegerField()
    round = out.IntegerField()
    table = out.IntegerField()
    state = out.CharField()
    entries = numbers()
    sides = entry_sides()
    totals = numbers()
    games = numbers()
    deals = out.IntegerField()


class Standings(Output):
    stale = out.BooleanField(help_text="A saved change has not reached these figures yet.")
    ranking = texts()
    rows = RankedEntry(many=True)
    guests = Guest(many=True, help_text="They play, but take no place.")
    notes = texts()
    live = LiveTable(many=True, help_text="Matches in progress, which do not count yet.")


class PlayerAverage(Output):
    player = out.IntegerField()
    name = out.CharField()
    entry = out.IntegerField(help_text="The one last played for.")
    team = out.CharField(help_text="That entry's name.")
    fixtures = out.IntegerField()
    played = out.IntegerField(help_text="Boards. Walkovers do not count.")
    won = out.IntegerField()
    drawn = out.IntegerField()
    share = out.FloatField(help_text="Of boards won, a level one counting a half.")
    qualified = out.BooleanField()


class Averages(Output):
    stale = out.BooleanField()
    rows = PlayerAverage(many=True, help_text="Those who qualify come first.")


class BracketLine(Output):
    entry = out.IntegerField(allow_null=True)
    name = out.CharField(allow_null=True)
    fed_by = out.CharField(allow_null=True, help_text="The slot of the match that feeds this seat.")
    seed = out.IntegerField(allow_null=True)
    score = out.IntegerField(allow_null=True)
    goes_on = out.BooleanField()
    absent = out.BooleanField()


class BracketMatch(Output):
    slot = out.CharField()
    section = out.CharField()
    round = out.IntegerField()
    title = out.CharField()
    status = out.CharField()
    scorecard = out.IntegerField(allow_null=True)
    lines = BracketLine(many=True)
    notes = texts()


class Bracket(Output):
    matches = BracketMatch(many=True, help_text="Those still to come are included.")


class PrizePlace(Output):
    first = out.IntegerField()
    last = out.IntegerField(help_text="Above `first` where entries share a rank.")
    entries = numbers()


class Prizes(Output):
    stale = out.BooleanField()
    playing = numbers(help_text="The entries whose place is still open.")
    places = PrizePlace(many=True)


class PrizesView(ApiView, at=EVENT + "prizes/"):
    @operation("Read the prize order, as far as it is settled", Prizes)
    def get(self) -> Response:
        published = published_standings(self.event, public=self.public)
        order = prize_order(self.event, published)
        places = [
            {"first": first, "last": last, "entries": [row["entry"] for row in rows]}
            for first, last, rows in order.places
        ]
        playing = [each.entry for each in order.playing]
        return self.cached({"stale": published.stale, "playing": playing, "places": places})


class StandingsView(ApiView, at=EVENT + "standings/"):
    @operation("Read the overall ranking", Standings)
    def get(self) -> Response:
        return self.cached(describe_standings(published_standings(self.event, public=self.public)))


class AveragesView(ApiView, at=EVENT + "averages/"):
    @operation("Read a team event's averages", Averages)
    def get(self) -> Response:
        if not self.event.fixture:
            raise Http404
        return self.cached(vars(published_averages(self.event, public=self.public)))


class StageStandingsView(ApiView, at=EVENT + "stages/<id:number>/standings/"):
    @operation("Read one stage's ranking", Standings)
    def get(self) -> Response:
        published = published_standings(self.event, public=self.public, stage=self.kwargs["number"])
        return self.cached(describe_standings(published))


class BracketView(ApiView, at=EVENT + "stages/<id:number>/bracket/"):
    @operation("Read a knock-out stage's whole bracket", Bracket)
    def get(self) -> Response:
        event, number = self.event, self.kwargs["number"]
        stage = next((s for s in load_event(event).stages if s.row.number == number), None)
        if stage is None or not stage.format.has_bracket:
            raise Http404
        names = entry_names(event, public=self.public)
        words = Translated(entries=names)

        def seat(line: Line) -> Json:
            fed_by = line.source and line.source.slot
            return attributes(line, BracketLine, name=names.get(line.entry or 0), fed_by=fed_by)

        def match(box: Box) -> Json:
            return attributes(
                box,
                BracketMatch,
                round=stage.rounds[0].number + box.round,
                title=words(box.title),
                scorecard=box.table,
                lines=list(map(seat, box.lines)),
                notes=list(map(words, box.notes)),
            )

        return self.cached({"matches": list(map(match, stage.format.picture(stage.plain)))})
