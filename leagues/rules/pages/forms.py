"""Every option of one game as a form, and the ready-made sets it can start from."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.base import MATCH_OPTIONS, Game
from games.rules import Rules, resolve_rules
from leagues.core.wording import words
from leagues.models import LONGEST_NAME, Club
from leagues.web.declared import form_field
from leagues.web.forms import EditForm
from leagues.web.staff_pages import StaffRequest


@dataclass(frozen=True)
class StartingPoint:
    key: str
    label: str
    rules: Rules


def starting_points(request: StaffRequest, game: Game) -> list[StartingPoint]:
    return starting_points_in(request.club, game)


def starting_points_in(club: Club, game: Game) -> list[StartingPoint]:
    own = club.house_rules.filter(game=game.key)
    return [
        *(StartingPoint(f"house-{row.pk}", row.name, row.rules) for row in own),
        *(
            StartingPoint(key, words(preset.label), resolve_rules(game.key, key))
            for key, preset in game.presets.items()
        ),
    ]


class RulesForm(EditForm, forms.Form):
    """Shows `current`, or the starting point that the address names."""

    preset = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, request: StaffRequest, current: Rules, **initial: Any) -> None:
        self.game, self.current = current.game, current
        self.starts = starting_points(request, self.game)
        asked = request.GET.get("from")
        self.shown = next((each.rules for each in self.starts if each.key == asked), current)
        super().__init__(
            request.POST if request.method == "POST" else None,
            initial={**self.shown.options, "preset": self.shown.preset, **initial},
        )
        self.fields.update({declared.name: form_field(declared) for declared in self.game.options})

    def match_fields(self) -> list[forms.BoundField]:
        return [self[declared.name] for declared in MATCH_OPTIONS]

    def game_fields(self) -> list[forms.BoundField]:
        return [self[declared.name] for declared in self.game.own_options]

    def rules(self, stored: Rules | None = None) -> Rules:
        """Picking a starting point changes every option; otherwise only those edited change."""
        chosen = self.changes() if self.shown is self.current else self.cleaned_data
        stored = stored or self.current
        values = {**stored.options, "preset": stored.preset, **chosen}
        options = {each.name: values[each.name] for each in self.game.options}
        return resolve_rules(self.game.key, values["preset"], options)


class HouseRulesForm(RulesForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        help_text=_("What your club calls these rules, such as “Tuesday rules”."),
    )
