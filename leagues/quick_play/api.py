"""Quick games with a club's names. To score one that is stored nowhere, there is `score/`."""

from rest_framework import serializers as out

from games.registry import GAMES
from games.rules import Rules, resolve_rules
from leagues.api.base import CLUB, SCORECARD, ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import EntryOrSide, Flag, Id, ListOf, OneOf, Text
from leagues.api.shapes import Input, Json, Output, page_of
from leagues.core.versions import consistent_read
from leagues.models import Role, Scorecard
from leagues.quick_play.services import visibility
from leagues.quick_play.services.club_games import play_again, quick_games, start_game
from leagues.rules.api.house_rules import named_house_rules
from leagues.scorecards.api.answers import ScorecardDetails, describe_scorecard
from leagues.scorecards.services.opening import OpenScorecard, open_scorecard, open_scorecards

MOST_SIDES = max(game.table_sizes[-1] for game in GAMES.values())


class NewQuickGame(Input):
    game = OneOf(list(GAMES))
    preset = Text(40, required=False)
    options = declared("Options", required=False)
    house_rules = Id(required=False, help_text="Instead of `preset` and `options`.")
    players = ListOf(EntryOrSide(), MOST_SIDES, help_text="Player ids; partners in a list.")


class QuickGame(ScorecardDetails):
    event = out.CharField(help_text="The short name of the day's event, which holds its entries.")
    game = out.CharField()


class QuickPlaySettings(Input):
    public = Flag(help_text="For all quick games, played and to come.")


class QuickPlay(Output):
    public = out.BooleanField()


def describe(opened: OpenScorecard) -> Json:
    event = opened.scorecard.event
    return describe_scorecard(opened) | {"event": event.slug, "game": event.game}


@consistent_read()
def describe_afresh(scorecard: Scorecard) -> Json:
    return describe(open_scorecard(scorecard.pk))


class QuickGamesView(ApiView, at=CLUB + "quick-games/"):
    @operation("List a club's quick games, the latest first", page_of(QuickGame))
    def get(self) -> Json:
        games = quick_games(self.club)
        shown = games.filter(event__public=True) if self.public else games
        return self.page(
            shown.values_list("pk", flat=True),
            lambda ids: list(map(describe, open_scorecards(games.filter(pk__in=ids)))),
        )

    @operation(
        "Start a quick game",
        QuickGame,
        body=NewQuickGame,
        status=201,
        role=Role.SCORER,
        players=True,
    )
    def post(self) -> Json:
        return describe_afresh(
            start_game(self.club, self.rules(), self.body["players"], self.actor)
        )

    def rules(self) -> Rules:
        given = self.body
        if "house_rules" in given:
            given |= named_house_rules(self.club, given)
        return resolve_rules(given["game"], given.get("preset"), given.get("options"))


class AgainView(ApiView, at=SCORECARD + "again/"):
    @operation("Play a quick game again", QuickGame, status=201, role=Role.SCORER, players=True)
    def post(self) -> Json:
        return describe_afresh(play_again(self.scorecard, self.actor))


class QuickPlayView(ApiView, at=CLUB + "quick-play/"):
    @operation("Read whether quick games are public", QuickPlay, role=Role.SCORER)
    def get(self) -> Json:
        return {"public": visibility.is_public(self.club)}

    @operation(
        "Make quick games public or private", QuickPlay, body=QuickPlaySettings, role=Role.DIRECTOR
    )
    def put(self) -> Json:
        visibility.set_public(self.club, self.body["public"], self.user)
        return {"public": visibility.is_public(self.club)}
