"""Ratings, records and players' histories. Outsiders get those of public events only."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Output
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.audience import Audience, Row
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.ratings.display.published import GameRatings, careers_of, game_ratings, rated_games
from leagues.ratings.display.ratings import known_game


class NamedPlayer(Output):
    player = serializers.IntegerField()
    name = serializers.CharField()


class Rated(Output):
    rating = serializers.FloatField()
    deviation = serializers.FloatField(help_text="One standard deviation. Pages show two.")


class Played(Rated):
    matches = serializers.IntegerField()
    wins = serializers.IntegerField()
    last_played = serializers.DateField()


class RatingRow(NamedPlayer, Played):
    rank = serializers.IntegerField(allow_null=True, help_text="Null unless `tells_apart`.")


class ClubRecord(NamedPlayer):
    kind = serializers.CharField(help_text="titles, wins, matches, streak, score or margin")
    value = serializers.IntegerField()
    date = serializers.DateField()
    event = serializers.CharField(allow_null=True)
    scorecard = serializers.IntegerField(allow_null=True)


class RatedGame(Output):
    game = serializers.CharField()
    stale = serializers.BooleanField()
    matches = serializers.IntegerField()
    tells_apart = serializers.BooleanField(help_text="False while it could all be luck.")


class Ratings(RatedGame):
    stronger_wins = serializers.FloatField(help_text="How often the better of two ends ahead.")
    rows = RatingRow(many=True)
    records = ClubRecord(many=True)


class RatingOnDay(Rated):
    date = serializers.DateField()


class EventFinish(Output):
    event = serializers.CharField()
    rank = serializers.IntegerField()
    entries = serializers.IntegerField()


class RecentMatch(Output):
    scorecard = serializers.IntegerField()
    event = serializers.CharField()
    date = serializers.DateField()
    place = serializers.IntegerField()
    sides = serializers.IntegerField()
    score = serializers.IntegerField(allow_null=True)
    opponents = NamedPlayer(many=True)


class HeadToHead(NamedPlayer):
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class Tallied(Output):
    value = serializers.IntegerField()
    out_of = serializers.IntegerField()


class PlayerStatistic(Tallied):
    key = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.CharField(help_text="count, share or average (`value` over `out_of`)")


class BestPartner(NamedPlayer, Tallied):
    pass


class GameCareer(RatedGame, Played):
    history = RatingOnDay(many=True)
    events = EventFinish(many=True)
    recent = RecentMatch(many=True)
    meetings = HeadToHead(many=True)
    statistics = PlayerStatistic(many=True)
    best_partner = BestPartner(allow_null=True)


class PlayerHistory(NamedPlayer):
    games = GameCareer(many=True)


def _summary(ratings: GameRatings) -> Row:
    return {
        "game": ratings.game.key,
        "stale": ratings.stale,
        "matches": ratings.matches,
        "tells_apart": ratings.tells_apart,
    }


def _with_slugs(rows: list[Row]) -> list[Row]:
    return [row | {"event": row["event"] and row["event"].slug} for row in rows]


def _career(career: Row) -> Row:
    described = career | {
        "game": career["game"].key,
        "events": _with_slugs(career["events"]),
        "recent": _with_slugs(career["recent"]),
        "statistics": [each | {"name": words(each["label"])} for each in career["statistics"]],
    }
    return dict(GameCareer(described).data)


class RatedGamesView(ApiView):
    @operation("List the games in which a club has ratings", page_of(RatedGame), query=[PageQuery])
    @consistent_read()
    def get(self, request: Request, **_: Any) -> Response:
        audience = Audience(self.club(), public=self.public)
        return page(
            self,
            rated_games(audience),
            lambda games: [_summary(game_ratings(audience, g)) for g in games],
        )


class RatingsView(ApiView):
    @operation("Read a club's ratings and records in one game", Ratings)
    @consistent_read()
    def get(self, request: Request, game: str, **_: Any) -> Response:
        ratings = game_ratings(Audience(self.club(), public=self.public), known_game(game))
        records = [
            holder | {"kind": kind}
            for kind, holders in ratings.records.items()
            for holder in _with_slugs(holders)
        ]
        more = {"stronger_wins": ratings.stronger_wins, "rows": ratings.rows, "records": records}
        return Response(_summary(ratings) | more)


class PlayerHistoryView(ApiView):
    @operation("Read a player's ratings, results and statistics", PlayerHistory)
    @consistent_read()
    def get(self, request: Request, player: int, **_: Any) -> Response:
        audience = Audience(self.club(), public=self.public)
        careers = careers_of(audience, get_object_or_404(audience.players(), pk=player))
        games = [_career(career) for career in careers]
        return Response({"player": player, "name": audience.name(player), "games": games})


urlpatterns = [
    path(CLUB + "ratings/", RatedGamesView.as_view()),
    path(CLUB + "ratings/<slug:game>/", RatingsView.as_view()),
    path(CLUB + "players/<id:player>/history/", PlayerHistoryView.as_view()),
]
