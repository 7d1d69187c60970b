"""Choosing a game: a menu grouped by family, and a search over all their names."""

from typing import Any

from django import forms

from games.base import Game
from games.catalogue import by_family, listing
from leagues.core.wording import words


def game_choices() -> list[tuple[str, Any]]:
    return [
        (
            words(family),
            [(each.game.key, f"{words(each.game.name)} · {words(each.players)}") for each in games],
        )
        for family, games in by_family().items()
    ]


def offer_games(form: forms.BaseForm, chosen: Game) -> None:
    field = form.fields["game"]
    assert isinstance(field, forms.ChoiceField)
    field.choices = game_choices()
    field.help_text = " ".join(
        map(words, filter(None, [chosen.summary, listing(chosen).also_called]))
    )
