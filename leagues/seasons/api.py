"""Seasons and their tables."""

from decimal import Decimal
from typing import Any

from rest_framework import serializers as out

from games.registry import GAMES
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import ListOf, Number, OneOf, Slug, Whole, texts
from leagues.api.shapes import (
    Input,
    Json,
    ModelInput,
    ModelOutput,
    Output,
    attributes,
    changes_to,
    page_of,
)
from leagues.core.audience import Audience
from leagues.models import Role, Season
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.services import seasons

SEASON = CLUB + "seasons/<slug:season>/"


class SeasonWeight(Input):
    event = Slug()
    weight = Number(0, seasons.MOST_WEIGHT, help_text="0 leaves the event out.")


class NewSeason(ModelInput):
    games = ListOf(OneOf(list(GAMES)), len(GAMES), required=False, help_text="Empty for all.")
    rank_points = ListOf(
        Number(-seasons.MOST_RANK_POINTS, seasons.MOST_RANK_POINTS),
        seasons.MOST_RANKS,
        required=False,
    )
    best = Whole(1, 9999, required=False, allow_null=True)
    least_events = Whole(0, 9999, required=False)
    weights = ListOf(SeasonWeight(), required=False)

    class Meta:
        model = Season
        fields = ("slug", *seasons.SEASON_FIELDS)
        extra_kwargs = {
            "name": {"required": True, "allow_blank": False},
            "chosen_only": {"help_text": "Count only the events in `weights`."},
            "under_way": {"help_text": "Count unfinished events too, as they stand."},
        }


class SeasonAnswer(ModelOutput):
    games = texts()
    rank_points = out.ListField(child=out.FloatField())
    weights = SeasonWeight(many=True)

    class Meta:
        model = Season
        fields = seasons.SEASON_FIELDS


class SeasonResult(Output):
    event = out.CharField()
    rank = out.IntegerField()
    points = out.FloatField()
    counted = out.BooleanField(help_text="False for a result that is struck out.")


class SeasonRow(Output):
    rank = out.IntegerField(allow_null=True, help_text="Null below `least_events`.")
    player = out.IntegerField()
    name = out.CharField()
    total = out.FloatField()
    results = SeasonResult(many=True, help_text="Empty with the basis `games`.")
    played = out.IntegerField(required=False, help_text="This and the next three: for `games`.")
    won = out.IntegerField(required=False)
    drawn = out.IntegerField(required=False)
    win_rate = out.FloatField(required=False, help_text="From 0 to 1.")
    average = out.FloatField(allow_null=True, help_text="For `games`, where all are of one game.")


class SeasonEvent(SeasonWeight):
    under_way = out.BooleanField(help_text="It counts as it stands, and may still change.")


class SeasonStandings(Output):
    stale = out.BooleanField()
    events = SeasonEvent(many=True)
    categories = texts()
    games = texts(help_text="With the basis `games`: those that `game` can pick.")
    rows = SeasonRow(many=True)


class CategoryQuery(out.Serializer[Any]):
    category = out.CharField(max_length=100, default="", allow_blank=True)
    game = out.ChoiceField(list(GAMES), default="", allow_blank=True)


class SeasonsBase(ApiView):
    def find(self) -> None:
        self.audience = Audience(self.club, public=self.public)
        if "season" in self.kwargs:
            self.season = visible_seasons(self.audience).get(slug=self.kwargs["season"])

    def describe(self, season: Season) -> Json:
        events = self.audience.events
        weights = [
            {"event": events[each.event_id].slug, "weight": float(each.weight)}
            for each in season.weights.all()
            if each.event_id in events
        ]
        return attributes(season, SeasonAnswer, name=str(season), weights=weights)

    def take_weights(self) -> dict[int, Decimal] | None:
        """Remove `weights` from the body, and give them by event id."""
        if "weights" not in self.body:
            return None
        ids = {event.slug: pk for pk, event in self.audience.events.items()}
        # An unknown event gets the id 0, which the service refuses.
        return {
            ids.get(each["event"], 0): round(Decimal(each["weight"]), 2)
            for each in self.body.pop("weights")
        }


class SeasonsView(SeasonsBase, at=CLUB + "seasons/"):
    @operation("List a club's seasons", page_of(SeasonAnswer))
    def get(self) -> Json:
        rows = visible_seasons(self.audience).prefetch_related("weights")
        return self.page(rows, lambda found: list(map(self.describe, found)))

    @operation("Create a season", SeasonAnswer, body=NewSeason, status=201, role=Role.DIRECTOR)
    def post(self) -> Json:
        weights = self.take_weights()
        season = Season(club=self.club, **self.body)
        return self.describe(seasons.save_season(season, self.user, weights))


class SeasonView(SeasonsBase, at=SEASON):
    @operation("Read a season's settings", SeasonAnswer)
    def get(self) -> Json:
        return self.describe(self.season)

    @operation("Change a season", SeasonAnswer, body=changes_to(NewSeason), role=Role.DIRECTOR)
    def patch(self) -> Json:
        weights = self.take_weights()
        return self.describe(seasons.save_season(self.season, self.user, weights, self.body))

    @operation("Delete a season", role=Role.DIRECTOR)
    def delete(self) -> None:
        seasons.delete_season(self.season, self.user)


class SeasonStandingsView(SeasonsBase, at=SEASON + "standings/"):
    @operation("Read a season's table", SeasonStandings, query=CategoryQuery)
    def get(self) -> Json:
        standings = season_standings(self.audience, self.season, **self.query)
        for row in standings.rows:
            row.setdefault("average", None)
            for result in row["results"]:
                result["event"] = self.audience.events[result["event"]].slug
        events = [
            {"event": event.slug, "weight": weight, "under_way": event.pk in standings.under_way}
            for event, weight in standings.events
        ]
        return attributes(standings, SeasonStandings, events=events)
