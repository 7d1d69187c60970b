"""Ratings, records and players' careers. Outsiders get those of public events only."""

from rest_framework import serializers as out

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Worded
from leagues.api.shapes import Json, Output, attributes, page_of
from leagues.core.audience import Audience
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
    game = out.CharField(source="game.key")
    stale = out.BooleanField()
    matches = out.IntegerField()
    tells_apart = out.BooleanField(help_text="False while it could all be luck.")


class Ratings(RatedGame):
    game = out.CharField()
    stronger_wins = out.FloatField(help_text="How often the better of two ends ahead.")
    rows = RatingRow(many=True)
    records = ClubRecord(many=True)


class RatingOnDay(Rated):
    date = out.DateField()


class EventFinish(Output):
    event = out.CharField(source="event.slug")
    rank = out.IntegerField()
    entries = out.IntegerField()


class RecentMatch(Output):
    scorecard = out.IntegerField()
    event = out.CharField(source="event.slug")
    date = out.DateField()
    place = out.IntegerField()
    sides = out.IntegerField()
    score = out.IntegerField(allow_null=True)
    opponents = NamedPlayer(many=True)
    partners = NamedPlayer(many=True)


class HeadToHead(NamedPlayer):
    ahead = out.IntegerField()
    level = out.IntegerField()
    behind = out.IntegerField()


class Partnership(NamedPlayer):
    played = out.IntegerField()
    won = out.IntegerField()
    drawn = out.IntegerField(help_text="First place was shared with another side.")
    lost = out.IntegerField()


class Tallied(Output):
    value = out.IntegerField()
    out_of = out.IntegerField()


class PlayerStatistic(Tallied):
    key = out.CharField()
    name = Worded(source="label")
    kind = out.CharField(help_text="count, share or average (`value` over `out_of`)")


class BestPartner(NamedPlayer, Tallied):
    pass


class GameCareer(RatedGame, Played):
    history = RatingOnDay(many=True)
    events = EventFinish(many=True)
    recent = RecentMatch(many=True)
    meetings = HeadToHead(many=True)
    partners = Partnership(many=True)
    statistics = PlayerStatistic(many=True)
    best_partner = BestPartner(allow_null=True)


class PlayerCareer(NamedPlayer):
    games = GameCareer(many=True)


class RatedGamesView(ApiView, at=CLUB + "ratings/"):
    @operation("List the games in which a club has ratings", page_of(RatedGame))
    def get(self) -> list[GameRatings]:
        audience = Audience(self.club, public=self.public)
        return [game_ratings(audience, game) for game in rated_games(audience)]


class RatingsView(ApiView, at=CLUB + "ratings/<slug:game>/"):
    @operation("Read a club's ratings and records in one game", Ratings)
    def get(self) -> Json:
        game = known_game(self.kwargs["game"])
        ratings = game_ratings(Audience(self.club, public=self.public), game)
        records = [
            holder | {"kind": kind, "event": holder["event"] and holder["event"].slug}
            for kind, holders in ratings.records.items()
            for holder in holders
        ]
        return attributes(ratings, Ratings, game=game.key, records=records)


class PlayerHistoryView(ApiView, at=CLUB + "players/<id:player>/history/"):
    @operation("Read a player's ratings, results and statistics", PlayerCareer)
    def get(self) -> Json:
        audience = Audience(self.club, public=self.public)
        player = audience.players().get(pk=self.kwargs["player"])
        games = GameCareer(careers_of(audience, player), many=True).data
        return {"player": player.pk, "name": audience.name(player.pk), "games": games}
