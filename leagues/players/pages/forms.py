"""Adding, editing and merging players."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.core.names import alphabetical
from leagues.models import Player
from leagues.web.forms import EditForm


class CommaSeparated(forms.CharField):
    def prepare_value(self, value: object) -> object:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: object) -> list[str]:
        return [part.strip() for part in super().clean(value).split(",") if part.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class PlayerForm(EditForm, forms.ModelForm[Player]):
    categories = CommaSeparated(
        label=_("Categories"),
        required=False,
        help_text=_("For side rankings in seasons, with commas between: juniors, women."),
    )

    class Meta:
        model = Player
        fields = ("name", "distinction", "categories", "active", "hidden")


class MergeForm(forms.Form):
    duplicate = forms.ModelChoiceField(Player.objects.none(), label=_("The other record"))

    def __init__(self, data: Any, kept: Player) -> None:
        super().__init__(data)
        others = kept.club.players.filter(forgotten=False).exclude(pk=kept.pk)
        self.fields["duplicate"].queryset = others  # type: ignore[attr-defined]
        listed = ((each.pk, str(each)) for each in alphabetical(others))
        self.fields["duplicate"].widget.choices = [("", "–"), *listed]
