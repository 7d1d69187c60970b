"""Adding, editing and merging players."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models import Player
from leagues.models.clubs import LONGEST_NAME


class NewPlayerForm(forms.Form):
    name = forms.CharField(label=_("Name of the new player"), max_length=LONGEST_NAME)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    categories = forms.CharField(
        label=_("Categories"),
        required=False,
        help_text=_("For side rankings in seasons, with commas between: juniors, women."),
    )

    class Meta:
        model = Player
        fields = ("name", "distinction", "categories", "active", "hidden")

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(
            data, instance=player, initial={"categories": ", ".join(player.categories)}
        )

    def clean_categories(self) -> list[str]:
        return [each.strip() for each in self.cleaned_data["categories"].split(",")]


class MergeForm(forms.Form):
    duplicate = forms.ModelChoiceField(Player.objects.none(), label=_("The other record"))

    def __init__(self, data: Any, kept: Player) -> None:
        super().__init__(data)
        others = kept.club.players.filter(forgotten=False).exclude(pk=kept.pk)
        self.fields["duplicate"].queryset = others  # type: ignore[attr-defined]
