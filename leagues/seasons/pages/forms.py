import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from leagues.models import Event, Player
from leagues.models.clubs import LONGEST_NAME
from leagues.models.history import ALL_TIME, Season
from leagues.services.history.seasons import MOST_WEIGHT, SEASON_FIELDS
from leagues.wording import words

DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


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


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    games = forms.MultipleChoiceField(
        label=_("Games that count"),
        choices=lambda: [(key, words(game.name)) for key, game in GAMES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("Tick none to count every game."),
    )
    rank_points = forms.CharField(
        label=_("Points by rank"),
        required=False,
        help_text=_(
            "From first place down, with spaces between: 10 7 5 3 1. Left empty, the winner gets "
            "100 and the others less in even steps."
        ),
    )

    class Meta:
        model = Season
        fields = SEASON_FIELDS
        widgets = {"starts": DAY, "ends": DAY}

    def __init__(self, data: Any, season: Season) -> None:
        initial = {"rank_points": " ".join(map(str, season.rank_points))}
        super().__init__(data, instance=season, initial=initial)
        if season.slug == ALL_TIME:
            for name in ("slug", "starts", "ends"):
                del self.fields[name]
        else:
            self.fields["name"].required = True
            self.fields["slug"].required = False

    def clean_slug(self) -> str:
        from_name = slugify(self.cleaned_data.get("name", ""))[:60]
        return self.cleaned_data["slug"] or from_name or "season"

    def clean_rank_points(self) -> list[float]:
        """Takes "10, 7, 5" and "10,7,5" as lists, and "10 7,5" with a decimal comma."""
        text = self.cleaned_data["rank_points"]
        parts = re.split(r",?[\s;]+", text.strip(",; ")) if text else []
        if len(parts) == 1:
            parts = parts[0].split(",")
        if not all(re.fullmatch(r"-?\d{1,9}([.,]\d{1,4})?", part) for part in parts):
            raise forms.ValidationError(gettext("Type numbers with spaces between them."))
        numbers = [float(part.replace(",", ".")) for part in parts]
        return [int(number) if number.is_integer() else number for number in numbers]


class WeightsForm(forms.Form):
    """A field for each event, named by its id."""

    def __init__(self, data: Any, events: Iterable[Event], weights: Mapping[int, Decimal]) -> None:
        super().__init__(data)
        for event in events:
            self.fields[str(event.pk)] = forms.DecimalField(
                label=event.name,
                initial=f"{weights[event.pk].normalize():f}" if event.pk in weights else None,
                required=False,
                min_value=Decimal(0),
                max_value=Decimal(MOST_WEIGHT),
                decimal_places=2,
            )
