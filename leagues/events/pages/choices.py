"""Parts of forms that several of the director's pages share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.base import Game
from games.fields import Field
from leagues.core.names import alphabetical
from leagues.core.wording import words
from leagues.models import Player
from leagues.web.declared import form_field
from leagues.web.forms import LONGEST_PASTE, EditForm, set_choices
from scoring.formats.base import Format
from scoring.formats.registry import FORMATS

# Options of formats that few directors change, which the set-up keeps out of the way.
FINE_POINTS = {
    *("seeding", "sit_outs", "third_place", "advance", "rebuy_lives", "move"),
    *("top_value", "own_value", "bye_share", "excused_share", "excused_limit", "rematch_gap"),
}


class OptionsForm(EditForm, forms.Form):
    """Declared options. `prefix` names what they belong to, so a new choice starts afresh."""

    shown = forms.CharField(widget=forms.HiddenInput, initial="1")

    def __init__(
        self,
        declared: Sequence[Field],
        data: QueryDict | None,
        prefix: str,
        values: Mapping[str, Any],
    ) -> None:
        self.start = {each.name: values.get(each.name, each.default) for each in declared}
        was_shown = data is not None and f"{prefix}-shown" in data
        super().__init__(data if was_shown else None, prefix=prefix, initial=self.start)
        self.fields.update({each.name: form_field(each) for each in declared})

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in super().changes().items() if name in self.start}

    def main_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name not in FINE_POINTS]

    def fine_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name in FINE_POINTS]

    def is_edited(self) -> bool:
        return self.values() != self.start or bool(self.errors)

    def values(self) -> dict[str, Any]:
        """Where a field is in error, the value it started with."""
        self.is_valid()
        cleaned = self.cleaned_data if self.is_bound else {}
        return {name: cleaned.get(name, start) for name, start in self.start.items()}


class PlayersForm(forms.Form):
    ticked = forms.TypedMultipleChoiceField(
        label=_("Tick members"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    players = forms.CharField(
        label=_("Type or paste names"),
        required=False,
        max_length=LONGEST_PASTE,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def __init__(
        self,
        data: QueryDict | None,
        members: Iterable[Player],
        game: Game,
        format_: Format,
        has_tickets: bool,
        **initial: Any,
    ) -> None:
        super().__init__(data, initial=initial)
        set_choices(self, "ticked", [(each.pk, str(each)) for each in alphabetical(members)])
        hints = [_("One entry on each line. New names join the club.")]
        if format_.side_size > 1:
            hints.append(_("Everyone enters alone, since partners change."))
        elif max(game.team_sizes) > 1:
            hints.append(
                _("Write a fixed pair as “Anna & Ben”, or with its name as “The Aces: Anna & Ben”.")
            )
        if has_tickets:
            hints.append(_("Repeat a name for each of its tickets."))
        self.fields["players"].help_text = " ".join(map(str, hints))

    def chosen(self) -> dict[str, Any]:
        """As `enter_players` takes them."""
        self.is_valid()
        values = self.cleaned_data if self.is_bound else self.initial
        return {"ticked": values.get("ticked", []), "pasted": values.get("players", "")}


def formats_for(game: Game, *, first_stage: bool = True) -> dict[str, Format]:
    return {
        key: each
        for key, each in FORMATS.items()
        if each.suits(game) and (first_stage or each.has_draw)
    }


def offer_formats(form: forms.BaseForm, formats: Mapping[str, Format], chosen: Format) -> None:
    set_choices(form, "format", [(key, words(each.name)) for key, each in formats.items()])
    form.fields["format"].help_text = " ".join(
        words(each) for each in (chosen.summary, chosen.advice) if each
    )


def first_known(known: Mapping[str, object], *wishes: object) -> str:
    return next((str(wish) for wish in wishes if wish in known), next(iter(known)))


def reshaping_select() -> forms.Select:
    """A choice that changes which other fields the form has."""
    return forms.Select({"data-reshapes": True})
