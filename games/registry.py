"""Every game Kibitz knows, in the order it offers them."""

from games.base import Game
from games.points import Points

GAMES: dict[str, Game] = {game.key: game for game in (Points(),)}
