"""The games as a person picks among them."""

from dataclasses import dataclass

from games.base import Game
from games.families import FAMILIES
from games.messages import Message, say
from games.registry import GAMES
from games.rules import resolve_rules


@dataclass(frozen=True)
class Listing:
    game: Game
    players: Message
    also_called: Message | None


def listing(game: Game) -> Listing:
    """The players are those at one table under the usual rules."""
    usual = resolve_rules(game.key).game
    counts = [size * sides for size in usual.team_sizes for sides in usual.table_sizes_for(size)]
    least, most = min(counts), max(counts)
    players = (
        say("players_at_table", "%(count)s players", count=least)
        if least == most
        else say("players_at_table", "%(least)s–%(most)s players", least=least, most=most)
    )
    also_called = say("also_called", "Also called: %(names)s.", names=game.other_names)
    return Listing(game, players, also_called if game.other_names else None)


def by_family() -> dict[Message, list[Listing]]:
    families: dict[Message, list[Listing]] = {family: [] for family in FAMILIES}
    for game in GAMES.values():
        families.setdefault(game.family, []).append(listing(game))
    return families
