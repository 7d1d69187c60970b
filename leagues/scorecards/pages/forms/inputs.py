"""What the deal and result forms are built from."""

import secrets
from collections.abc import Iterable
from typing import Any, Generic

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from typing_extensions import TypeVar

from games.errors import Refusal
from leagues.scorecards.display.score_sheet import MatchSheet, ScoreSheet
from leagues.web.forms import WholeField

Options = Iterable[tuple[Any, str]]
# The desk's forms are of a stored scorecard, and quick play's are not.
Shown = TypeVar("Shown", bound=MatchSheet, default=ScoreSheet)


def new_key() -> str:
    """Marks one press of a button, so that the same press arriving twice counts once."""
    return secrets.token_urlsafe(12)


class Number(WholeField):
    """Typed as text: a number input changes under the mouse wheel and drops what it dislikes."""

    def __init__(self, label: str, least: int, **more: Any) -> None:
        # A phone's number pad has no minus sign.
        keyboard = "numeric" if least >= 0 else "text"
        attrs = {"inputmode": keyboard, "class": "number", "maxlength": 12}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs), **more)

    def to_python(self, value: Any) -> int | None:
        number: int | None = super().to_python(value.strip().replace("−", "-") if value else value)
        return number


def pick_one(label: str, options: Options, **more: Any) -> forms.ChoiceField:
    more.setdefault("widget", forms.RadioSelect)
    return forms.ChoiceField(label=label, choices=list(options), required=False, **more)


class ScoreForm(forms.Form, Generic[Shown]):
    """The game judges the values, so these forms only read them and place its refusals."""

    use_required_attribute = False

    def __init__(self, sheet: Shown, data: QueryDict | None) -> None:
        super().__init__(data)
        self.sheet = sheet
        self.rules = sheet.rules
        self.names = [column.name for column in sheet.columns]

    def add_numbers(self, name: str, label: str, least: int, sides: Iterable[int]) -> None:
        for side in sides:
            whose = _("%(name)s: %(label)s") % {"name": self.names[side], "label": label}
            self.fields[f"{name}_{side}"] = Number(whose, least)

    def numbers(self, name: str) -> list[int | None]:
        return [self.cleaned_data.get(f"{name}_{side}") for side in range(len(self.names))]

    def set_numbers(self, name: str, numbers: Iterable[int | None]) -> None:
        self.initial.update({f"{name}_{side}": each for side, each in enumerate(numbers)})

    def refuse(self, refusal: Refusal) -> None:
        """Beside the side's input if there is one, else beside the fact, else above the button."""
        places = (f"{refusal.field}_{refusal.side}", refusal.field, f"{refusal.field}_0")
        place = next((name for name in places if name in self.fields), None)
        self.add_error(place, self.sheet.words(refusal.message))
