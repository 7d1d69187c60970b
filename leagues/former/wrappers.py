"""Callables of release 1.0 that something of another shape has replaced."""

from dataclasses import dataclass

from leagues.core.actors import COMMAND, TABLE_LINK, Actor
from leagues.core.audience import Audience
from leagues.models import Event, User
from leagues.ratings.display.published import careers_of, game_ratings, rated_games
from leagues.ratings.services.outdating import outdate_ratings
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.services.outdating import outdate_seasons

__all__ = ["Change", "Reader", "outdate_history"]


@dataclass(frozen=True)
class Change:
    user: User | None
    version: int
    key: str = ""
    confirm: bool = False
    from_table: bool = False

    @property
    def actor(self) -> Actor:
        return TABLE_LINK if self.from_table else self.user or COMMAND


class Reader(Audience):
    seasons = visible_seasons
    season = season_standings
    games = rated_games
    careers = careers_of
    ratings = game_ratings


def outdate_history(event: Event) -> None:
    outdate_seasons(event)
    outdate_ratings(event)
