"""Choosing the rules and the players of a quick game."""

import json
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.base import QUICK_PLAY, Game
from games.errors import Refusal
from games.messages import say
from games.rules import Rules, resolve_rules
from leagues.core.names import clean_name, name_key, sort_key
from leagues.core.wording import words
from leagues.models import Club, Player
from leagues.rules.pages.forms import starting_points_in
from leagues.web.declared import form_field
from leagues.web.parameters import whole_number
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


class MembersForm(forms.Form):
    """For a club. desk-seating.js reads `entries`, and keeps the `order` of ticking."""

    order = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, club: Club, game: Game, member: Player | None, data: QueryDict | None, **initial: Any
    ) -> None:
        self.club, self.game, self.member = club, game, member
        self.starts = {each.key: each for each in starting_points_in(club, game)}
        usual = {"rules": self._usual_rules(), "entries": [member.pk] if member else []}
        super().__init__(data, initial=usual | initial)
        ticked = map(
            whole_number, map(str, data.getlist("entries") if data else self.initial["entries"])
        )
        offered = club.players.filter(Q(active=True) | Q(pk__in=list(ticked)), forgotten=False)
        names = [(each.pk, each.label(public=member not in (None, each))) for each in offered]
        self.fields["entries"] = forms.TypedMultipleChoiceField(
            choices=sorted(names, key=lambda each: sort_key(each[1])), coerce=int, required=False
        )
        self.fields["side_size"] = side_size_field(game)
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            choices=[(key, each.label) for key, each in self.starts.items()],
            widget=forms.RadioSelect,
        )

    def _usual_rules(self) -> str:
        """Those of the last quick game, or else the club's own."""
        last = self.club.events.filter(casual=True, game=self.game.key).first()
        same = (key for key, each in self.starts.items() if last and each.rules == last.rules)
        own = (key for key in self.starts if key not in self.game.presets)
        return next(chain(same, own), self.game.preset_for(QUICK_PLAY))

    @property
    def ways(self) -> list[tuple[Any, range]]:
        """Each way to play, with the numbers of sides that it takes."""
        return [(way, self.game.table_sizes_for(way.data["value"])) for way in self["side_size"]]

    @property
    def chosen_rules(self) -> Rules:
        return self.starts[self.cleaned_data["rules"]].rules

    def sides(self) -> list[list[int]]:
        size = self.cleaned_data["side_size"] or 1
        return seat_people(self.chosen_rules.game, self._ticked(), size)

    def with_ticked(self, player: Player) -> "MembersForm":
        """As it was filled in, but not yet sent."""
        self.is_valid()
        ticked = list(dict.fromkeys([*self._ticked(), player.pk]))
        typed = self.cleaned_data | {"entries": ticked, "order": " ".join(map(str, ticked))}
        return MembersForm(self.club, self.game, self.member, None, **typed)

    def _ticked(self) -> list[int]:
        ticked = self.cleaned_data.get("entries", [])
        in_order = map(whole_number, self.cleaned_data.get("order", "").split())
        return [player for player in dict.fromkeys([*in_order, *ticked]) if player in ticked]
