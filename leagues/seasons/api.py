"""Seasons and their tables."""

from decimal import Decimal
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.registry import GAMES
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import (
    Day,
    Flag,
    Input,
    ListOf,
    Number,
    OneOf,
    Output,
    Slug,
    Text,
    Whole,
    texts,
)
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.audience import Audience
from leagues.core.versions import consistent_read
from leagues.models import Role
from leagues.models.clubs import LONGEST_NAME
from leagues.models.history import Season
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.services import seasons


class SeasonWeight(Input):
    event = Slug()
    weight = Number(0, seasons.MOST_WEIGHT, help_text="0 leaves the event out.")


class SeasonChange(Input):
    slug = Slug(required=False)
    name = Text(LONGEST_NAME, required=False)
    public = Flag(required=False)
    starts = Day(required=False, allow_null=True)
    ends = Day(required=False, allow_null=True)
    games = ListOf(OneOf(list(GAMES)), len(GAMES), required=False, help_text="Empty for all.")
    chosen_only = Flag(required=False, help_text="Count only the events in `weights`.")
    basis = OneOf(Season.Basis.values, required=False)
    rank_points = ListOf(
        Number(-seasons.MOST_RANK_POINTS, seasons.MOST_RANK_POINTS),
        seasons.MOST_RANKS,
        required=False,
    )
    best = Whole(1, 9999, required=False, allow_null=True)
    least_events = Whole(0, 9999, required=False)
    weights = ListOf(SeasonWeight(), required=False)


class NewSeason(SeasonChange):
    slug = Slug()
    name = Text(LONGEST_NAME)


class SeasonAnswer(Output):
    slug = serializers.CharField()
    name = serializers.CharField()
    public = serializers.BooleanField()
    starts = serializers.DateField(allow_null=True)
    ends = serializers.DateField(allow_null=True)
    games = texts()
    chosen_only = serializers.BooleanField()
    basis = serializers.CharField()
    rank_points = serializers.ListField(child=serializers.FloatField())
    best = serializers.IntegerField(allow_null=True)
    least_events = serializers.IntegerField()
    weights = SeasonWeight(many=True)


class SeasonResult(Output):
    event = serializers.CharField()
    rank = serializers.IntegerField()
    points = serializers.FloatField()
    counted = serializers.BooleanField(help_text="False for a result that is struck out.")


class SeasonRow(Output):
    rank = serializers.IntegerField(allow_null=True, help_text="Null below `least_events`.")
    player = serializers.IntegerField()
    name = serializers.CharField()
    total = serializers.FloatField()
    results = SeasonResult(many=True)


class SeasonStandings(Output):
    stale = serializers.BooleanField()
    events = SeasonWeight(many=True)
    categories = texts()
    rows = SeasonRow(many=True)


class CategoryQuery(serializers.Serializer[Any]):
    category = serializers.CharField(max_length=100, default="", allow_blank=True)


def _describe(season: Season, audience: Audience) -> dict[str, Any]:
    return {name: getattr(season, name) for name in seasons.SEASON_FIELDS} | {
        "name": str(season),
        "weights": [
            {"event": audience.events[each.event_id].slug, "weight": float(each.weight)}
            for each in season.weights.all()
            if each.event_id in audience.events
        ],
    }


class SeasonRoute(ApiView):
    def audience(self, least: Role | None = None) -> Audience:
        return Audience(self.club(least), public=self.public)

    def season(self, audience: Audience) -> Season:
        return get_object_or_404(visible_seasons(audience), slug=self.kwargs["season"])

    def save(self, season: Season, audience: Audience, given: dict[str, Any]) -> dict[str, Any]:
        weights = None
        if "weights" in given:
            ids = {event.slug: pk for pk, event in audience.events.items()}
            # No event has the id 0, so the service refuses it.
            weights = {
                ids.get(each["event"], 0): round(Decimal(each["weight"]), 2)
                for each in given.pop("weights")
            }
        for name, value in given.items():
            setattr(season, name, value)
        return _describe(seasons.save_season(season, self.user, weights), audience)


class SeasonsView(SeasonRoute):
    @operation("List a club's seasons", page_of(SeasonAnswer), query=[PageQuery])
    def get(self, request: Request, **_: Any) -> Response:
        audience = self.audience()
        found = visible_seasons(audience).prefetch_related("weights")
        return page(self, found, lambda rows: [_describe(season, audience) for season in rows])

    @operation("Create a season", SeasonAnswer, body=NewSeason, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        audience = self.audience(Role.DIRECTOR)
        return Response(self.save(Season(club=audience.club), audience, self.body(NewSeason)), 201)


class SeasonView(SeasonRoute):
    @operation("Read a season's settings", SeasonAnswer)
    def get(self, request: Request, **_: Any) -> Response:
        audience = self.audience()
        return Response(_describe(self.season(audience), audience))

    @operation("Change a season", SeasonAnswer, body=SeasonChange, role=Role.DIRECTOR)
    def patch(self, request: Request, **_: Any) -> Response:
        audience = self.audience(Role.DIRECTOR)
        return Response(self.save(self.season(audience), audience, self.body(SeasonChange)))

    @operation("Delete a season", role=Role.DIRECTOR)
    def delete(self, request: Request, **_: Any) -> Response:
        seasons.delete_season(self.season(self.audience(Role.DIRECTOR)), self.user)
        return Response(status=204)


class SeasonStandingsView(SeasonRoute):
    @operation("Read a season's table", SeasonStandings, query=[CategoryQuery])
    @consistent_read()
    def get(self, request: Request, **_: Any) -> Response:
        audience = self.audience()
        standings = season_standings(
            audience, self.season(audience), self.query(CategoryQuery)["category"]
        )
        for row in standings.rows:
            for result in row["results"]:
                result["event"] = audience.events[result["event"]].slug
        events = [{"event": event.slug, "weight": weight} for event, weight in standings.events]
        return Response(
            {
                "stale": standings.stale,
                "events": events,
                "categories": standings.categories,
                "rows": standings.rows,
            }
        )


urlpatterns = [
    path(CLUB + "seasons/", SeasonsView.as_view()),
    path(CLUB + "seasons/<slug:season>/", SeasonView.as_view()),
    path(CLUB + "seasons/<slug:season>/standings/", SeasonStandingsView.as_view()),
]
