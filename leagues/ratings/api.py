"""Ratings, records and players' careers. Outsiders get those of public events only."""

from django.urls import path
from rest_framework import serializers as out

from leagues.api.base import CLUB, ApiView
from leagues.api.operations import operation
from leagues.api.paging import page_of
from leagues.api.shapes import Json, Output
from leagues.core.audience import Audience, Row
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.ratings.display.published import GameRatings, careers_of, game_ratings, rated_games
from leagues.ratings.display.ratings import known_game


class NamedPlayer(Output):
    player = out.IntegerField()
    name = out.CharField()


class Rated(Output):
    rating = out.FloatField()
    deviation = out.FloatField(help_text="One standard deviation. Pages show two.")


class Played(Rated):
    matches = out.IntegerField()
    wins = out.IntegerField()
    last_played = out.DateField()


class RatingRow(NamedPlayer, Played):
    rank = out.IntegerField(allow_null=True, help_text="Null unless `tells_apart`.")


class ClubRecord(NamedPlayer):
    kind = out.CharField(help_text="titles, wins, matches, streak, score or margin")
    value = out.IntegerField()
    date = out.DateField()
    event = out.CharField(allow_null=True)
    scorecard = out.IntegerField(allow_null=True)


class RatedGame(Output):
    game = out.CharField()
    stale = out.BooleanField()
    matches = out.IntegerField()
    tells_apart = out.BooleanField(help_text="False while it could all be luck.")


class Ratings(RatedGame):
    stronger_wins = out.FloatField(help_text="How often the better of two ends ahead.")
    rows = RatingRow(many=True)
    records = ClubRecord(many=True)


class RatingOnDay(Rated):
    date = out.DateField()


class EventFinish(Output):
    event = out.CharField()
    rank = out.IntegerField()
    entries = out.IntegerField()


class RecentMatch(Output):
    scorecard = out.IntegerField()
    event = out.CharField()
    date = out.DateField()
    place = out.IntegerField()
    sides = out.IntegerField()
    score = out.IntegerField(allow_null=True)
    opponents = NamedPlayer(many=True)


class HeadToHead(NamedPlayer):
    ahead = out.IntegerField()
    level = out.IntegerField()
    behind = out.IntegerField()


class Tallied(Output):
    value = out.IntegerField()
    out_of = out.IntegerField()


class PlayerStatistic(Tallied):
    key = out.CharField()
    name = out.CharField()
    kind = out.CharField(help_text="count, share or average (`value` over `out_of`)")


class BestPartner(NamedPlayer, Tallied):
    pass


class GameCareer(RatedGame, Played):
    history = RatingOnDay(many=True)
    events = EventFinish(many=True)
    recent = RecentMatch(many=True)
    meetings = HeadToHead(many=True)
    statistics = PlayerStatistic(many=True)
    best_partner = BestPartner(allow_null=True)


class PlayerCareer(NamedPlayer):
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
    @operation("List the games in which a club has ratings", page_of(RatedGame))
    @consistent_read()
    def get(self) -> Json:
        audience = Audience(self.club, public=self.public)
        games = rated_games(audience)
        return self.page(games, lambda shown: [_summary(game_ratings(audience, g)) for g in shown])


class RatingsView(ApiView):
    @operation("Read a club's ratings and records in one game", Ratings)
    @consistent_read()
    def get(self) -> Json:
        game = known_game(self.kwargs["game"])
        ratings = game_ratings(Audience(self.club, public=self.public), game)
        records = [
            holder | {"kind": kind}
            for kind, holders in ratings.records.items()
            for holder in _with_slugs(holders)
        ]
        more = {"stronger_wins": ratings.stronger_wins, "rows": ratings.rows, "records": records}
        return _summary(ratings) | more


class PlayerHistoryView(ApiView):
    @operation("Read a player's ratings, results and statistics", PlayerCareer)
    @consistent_read()
    def get(self) -> Json:
        audience = Audience(self.club, public=self.public)
        player = audience.players().get(pk=self.kwargs["player"])
        games = [_career(career) for career in careers_of(audience, player)]
        return {"player": player.pk, "name": audience.name(player.pk), "games": games}


urlpatterns = [
    path(CLUB + "ratings/", RatedGamesView.as_view()),
    path(CLUB + "ratings/<slug:game>/", RatingsView.as_view()),
    path(CLUB + "players/<id:player>/history/", PlayerHistoryView.as_view()),
]
