"""Choosing a game: a menu grouped by family, and a search over all their names."""

from collections.abc import Container
from typing import Any

from django import forms

from games.base import Game
from games.catalogue import by_family, listing
from games.registry import GAMES
from leagues.core.wording import words


def game_choices(among: Container[str] = GAMES) -> list[tuple[str, Any]]:
    families = {
        words(family): [
            (each.game.key, f"{words(each.game.name)} · {words(each.players)}")
            for each in games
            if each.game.key in among
        ]
        for family, games in by_family().items()
    }
    return [(family, games) for family, games in families.items() if games]


def offer_games(form: forms.BaseForm, chosen: Game, among: Container[str] = GAMES) -> None:
    field = form.fields["game"]
    assert isinstance(field, forms.ChoiceField)
    field.choices = game_choices(among)
    field.help_text = " ".join(
        map(words, filter(None, [chosen.summary, listing(chosen).also_called]))
    )
