"""What the card counter shows. Its script only adds up the values it is given here."""

from typing import Any

from django import template

from games import bands
from games.cards import SCHNAPSEN_VALUES, SUITS
from games.decks import card_name, rank_name, suit_name
from games.registry import GAMES

register = template.Library()


@register.simple_tag
def counter_for(game_key: str, pattern: str) -> dict[str, Any] | None:
    game = GAMES[game_key]
    fact = bands.counted_fact(game)
    if fact is None:
        return None
    pattern = pattern or "french"
    suits = {
        suit_name(suit, pattern): [
            (rank_name(rank, pattern), card_name(rank + suit, pattern), value)
            for rank, value in SCHNAPSEN_VALUES.items()
            if rank + suit in game.cards
        ]
        for suit in SUITS
    }
    return {
        "suits": suits.items(),
        "field": fact.label,
        "counting": game.counting,
        "marriages": [bands.MARRIAGE] * (len(SUITS) - 1),
        "trump_marriage": bands.TRUMP_MARRIAGE,
        "half_way": bands.HALF_WAY,
        "bands": bands.BANDS.items(),
    }
