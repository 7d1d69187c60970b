import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from leagues.core.names import slug_for
from leagues.core.wording import words
from leagues.models import ALL_TIME, Event, Season
from leagues.seasons.services.seasons import MOST_WEIGHT, SEASON_FIELDS
from leagues.web.forms import AmountField, EditForm, date_input


class SeasonForm(EditForm, forms.ModelForm[Season]):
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
        widgets = {"starts": date_input(), "ends": date_input()}
        help_texts = {
            "under_way": _("They count as they stand, and are marked."),
            "quick_play": _("Untick this for a championship that only events should decide."),
            "least_events": _("Where every match counts by itself: the matches needed."),
            "basis": _("Casual play is best ranked match by match."),
        }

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
        return self.cleaned_data["slug"] or slug_for(self.cleaned_data.get("name", ""), "season")

    def clean_rank_points(self) -> list[float]:
        """Takes "10, 7, 5" and "10,7,5" as lists, and "10 7,5" with a decimal comma."""
        text = self.cleaned_data["rank_points"]
        parts = re.split(r",?[\s;]+", text.strip(",; ")) if text else []
        if len(parts) == 1:
            parts = parts[0].split(",")
        if not all(re.fullmatch(r"-?\d{1,9}([.,]\d{1,4})?", part) for part in parts):
            raise forms.ValidationError(gettext("Type numbers with spaces between them."))
        numbers = [AmountField().clean(part) for part in parts]
        return [int(number) if number.is_integer() else number for number in numbers]


class WeightsForm(EditForm, forms.Form):
    """A field for each event, named by its id."""

    def __init__(self, data: Any, events: Iterable[Event], weights: Mapping[int, Decimal]) -> None:
        super().__init__(data)
        for event in events:
            self.fields[str(event.pk)] = forms.DecimalField(
                label=event.name,
                initial=Decimal(f"{weights[event.pk].normalize():f}")
                if event.pk in weights
                else None,
                required=False,
                min_value=Decimal(0),
                max_value=Decimal(MOST_WEIGHT),
                decimal_places=2,
            )
