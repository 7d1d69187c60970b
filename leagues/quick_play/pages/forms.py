"""Choosing the rules and the players of a quick game."""

import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.base import QUICK_PLAY, Game
from games.errors import Refusal
from games.messages import say
from games.rules import Rules, resolve_rules
from leagues.core.names import clean_name, name_key
from leagues.core.wording import words
from leagues.web.declared import form_field
from scoring.quick_match import QuickMatch, player_counts, seat_people

LONGEST_NAME = 40


def side_size_field(game: Game) -> forms.Field:
    named = {1: _("No partners"), 2: _("In pairs")}
    return forms.TypedChoiceField(
        label=_("How do they play?"),
        choices=[
            (size, named.get(size) or _("In teams of %(size)s") % {"size": size})
            for size in game.team_sizes
        ],
        help_text=_("Partners come one after the other."),
        coerce=int,
        initial=game.team_sizes[0],
        required=False,
        widget=forms.RadioSelect,
    )


class NamesForm(forms.Form):
    """For anyone. The options start as those of the preset that is `shown`."""

    use_required_attribute = False

    def __init__(self, game: Game, data: QueryDict | None) -> None:
        self.game = game
        self.presets = {key: resolve_rules(game.key, key).options for key in game.presets}
        usual = game.preset_for(QUICK_PLAY)
        super().__init__(data, initial={"preset": usual, "shown": usual, **self.presets[usual]})
        choices = [(key, words(preset.label)) for key, preset in game.presets.items()]
        most = max(count for size in game.team_sizes for count in player_counts(game, size))
        self.seats = [f"player{number + 1}" for number in range(most)]
        attrs = {"placeholder": " ", "autocapitalize": "words", "enterkeyhint": "next"}
        for number, seat in enumerate(self.seats, 1):
            self.fields[seat] = forms.CharField(
                label=_("Player %(number)s") % {"number": number},
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput(attrs | {"autofocus": number == 1 and data is None}),
            )
        self.fields["side_size"] = side_size_field(game)
        self.fields["preset"] = forms.ChoiceField(
            label=_("Rules"), choices=choices, widget=forms.RadioSelect
        )
        self.fields["shown"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)
        self.fields.update({declared.name: form_field(declared) for declared in game.options})

    @property
    def name_rows(self) -> list[tuple[forms.BoundField, bool]]:
        """Each with whether it is beyond the usual table, and appears only when it is wanted."""
        usual = self.game.usual_table_size * self.game.team_sizes[0]
        return [(self[seat], index >= usual) for index, seat in enumerate(self.seats)]

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[declared.name] for declared in self.game.options]

    @property
    def has_own_options(self) -> bool:
        return any(field.errors for field in self.option_fields) or bool(self._own_options())

    @property
    def presets_as_json(self) -> str:
        return json.dumps({key: dict(options) for key, options in self.presets.items()})

    def match(self) -> QuickMatch:
        rules, names = self._rules(), self._names()
        sides = seat_people(rules.game, names, self.cleaned_data["side_size"] or 1)
        return QuickMatch(rules, tuple(map(" & ".join, sides)))

    def _own_options(self) -> dict[str, Any]:
        typed = getattr(self, "cleaned_data", {})
        shown = self.presets.get(typed.get("shown", ""), {})
        return {name: typed[name] for name in shown if typed.get(name, shown[name]) != shown[name]}

    def _rules(self) -> Rules:
        return resolve_rules(self.game.key, self.cleaned_data["preset"], self._own_options())

    def _names(self) -> list[str]:
        names: dict[str, str] = {}
        for seat in self.seats:
            name = clean_name(self.cleaned_data[seat])
            if name_key(name) in names:
                message = say(
                    "name_twice", "Two players are called %(name)s. Add an initial.", name=name
                )
                raise Refusal(message, seat)
            if name:
                names[name_key(name)] = name
        return list(names.values())
