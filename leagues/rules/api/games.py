"""What needs neither a token nor a database: the games, scoring and the referee."""

from rest_framework import serializers as out

from games.base import Game
from games.referee import REFEREED, answer_referee
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.api.base import ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import numbers, texts
from leagues.api.shapes import Json, Output, page_of
from leagues.core.wording import words
from leagues.scorecards.api.answers import Score
from scoring.formats.registry import FORMATS
from scoring.requests import answer_score
from scoring.schema import ref


class Verdict(Output):
    facts = declared("Facts")
    points = numbers()
    multiplier = out.IntegerField()
    explanation = out.CharField()
    playable = out.ListField(child=texts())
    card_points = numbers()


class KnownGame(Output):
    key = out.CharField()
    name = out.CharField()
    summary = out.CharField()
    family = out.CharField()
    other_names = texts()
    table_sizes = numbers()
    team_sizes = numbers()
    presets = out.DictField(child=declared("Options"), help_text="The first is the default.")
    formats = out.DictField(child=declared("FormatOptions"), help_text="Those that suit it.")
    refereed = out.BooleanField()


def describe_game(game: Game) -> Json:
    return {
        "key": game.key,
        "name": words(game.name),
        "summary": words(game.summary),
        "family": words(game.family),
        "other_names": game.other_names,
        "table_sizes": list(game.table_sizes),
        "team_sizes": game.team_sizes,
        "presets": {key: resolve_rules(game.key, key).options for key in game.presets},
        "formats": {
            key: each.resolve_options(game, {}) for key, each in FORMATS.items() if each.suits(game)
        },
        "refereed": game.key in REFEREED,
    }


class GamesView(ApiView, at="games/"):
    @operation("List games with their presets and formats", page_of(KnownGame))
    def get(self) -> Json:
        return self.page(list(GAMES.values()), lambda games: list(map(describe_game, games)))


class ScoreView(ApiView, at="score/"):
    @operation("Score a match", Score, body={"application/json": ref("ScoreRequest")})
    def post(self) -> Json:
        return answer_score(self.request.data, words)


class RefereeView(ApiView, at="referee/"):
    @operation("Check a recorded deal", Verdict, body={"application/json": ref("RefereeRequest")})
    def post(self) -> Json:
        return answer_referee(self.request.data, words)
