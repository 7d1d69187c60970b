"""A team event's `fixture` setting as a form."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from games.base import MOST_POINTS, Game
from leagues.web.declared import form_field
from leagues.web.forms import EditForm, WholeField
from scoring.fixtures.rules import FIXTURE_FIELDS, MOST_BOARDS, board_sizes

CHOICES = ("counts", "withdrawal")
WALKOVER = ("walkover_won", "walkover_lost")


class FixtureSettingForm(EditForm, forms.Form):
    """Boards are asked for as a number of each size, and the smaller ones come first."""

    def __init__(self, data: QueryDict | None, game: Game, stored: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.sizes, counts = board_sizes(game), Counter(stored["boards"])
        for size in self.sizes:
            self.fields[f"boards_{size}"] = WholeField(
                label=gettext("Boards of %(size)s against %(size)s") % {"size": size},
                min_value=0,
                max_value=MOST_BOARDS,
                initial=counts[size],
                required=False,
            )
        self.fields |= {f.name: form_field(f) for f in FIXTURE_FIELDS if f.name in CHOICES}
        self.fields["qualify"] = WholeField(
            label=gettext("Percentage of fixtures needed for the averages"),
            min_value=0,
            max_value=100,
        )
        labels = (gettext("Walkover: winner’s score"), gettext("Walkover: loser’s score"))
        for name, label in zip(WALKOVER, labels, strict=True):
            self.fields[name] = WholeField(
                label=label, min_value=0, max_value=MOST_POINTS, required=False
            )
        self.fields["walkover_won"].help_text = gettext("Leave empty for every board to nil.")
        self.initial = {name: stored[name] for name in CHOICES if name in stored}
        self.initial["qualify"] = round(100 * stored.get("qualify", 0.5))
        self.initial |= dict(zip(WALKOVER, stored.get("default_score") or (), strict=False))

    def keep_only(self, *names: str) -> None:
        """These, and the boards."""
        self.fields = {n: f for n, f in self.fields.items() if n in names or "boards" in n}

    def boards(self) -> list[int]:
        counts = ((size, self.cleaned_data.get(f"boards_{size}") or 0) for size in self.sizes)
        return [size for size, count in counts for _ in range(count)]

    def clean(self) -> None:
        if not self.errors and not 1 <= len(self.boards()) <= MOST_BOARDS:
            message = gettext("A fixture has 1 to %(most)s boards.") % {"most": MOST_BOARDS}
            self.add_error(f"boards_{self.sizes[0]}", message)
        if self.cleaned_data.get("walkover_lost") and not self.cleaned_data.get("walkover_won"):
            self.add_error("walkover_won", gettext("Enter a number."))

    def setting(self) -> dict[str, Any]:
        """What was changed here, to lay over the stored setting."""
        changed = self.changes()
        setting = {name: changed[name] for name in CHOICES if name in changed}
        if any("boards" in name for name in changed):
            setting["boards"] = self.boards()
        if "qualify" in changed:
            setting["qualify"] = changed["qualify"] / 100
        if changed.keys() & WALKOVER:
            won, lost = (self.cleaned_data[name] for name in WALKOVER)
            setting["default_score"] = None if won is None else [won, lost or 0]
        return setting
