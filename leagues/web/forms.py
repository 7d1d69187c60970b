"""What forms share. Above all, one that edits saves only what its user changed."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

LONGEST_PASTE = 200_000
YEARS = range(1900, 2200)
# Such as 1.000 or 2,500. Nobody ends three decimal places with a 0.
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d\d0")


class Unambiguous(forms.Field):
    """For number fields. Django reads 1.000 as 1, where half of Europe means a thousand."""

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and THOUSANDS.fullmatch(value.strip()):
            message = gettext("Type thousands without a point or a comma, such as 1000.")
            raise forms.ValidationError(message, "thousands")
        return super().to_python(value)


class WholeField(Unambiguous, forms.IntegerField):
    pass


class WithDecimals(Unambiguous):
    """A browser's number input drops the mark that its language lacks, making 1250 of 12,50."""

    def __init__(self, **more: Any) -> None:
        more.setdefault("widget", forms.TextInput({"class": "amount"}))
        super().__init__(**more)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class AmountField(WithDecimals, forms.FloatField):
    pass


class ExactAmountField(WithDecimals, forms.DecimalField):
    pass


def money_input() -> forms.TextInput:
    """This keypad has no minus, which money does not need."""
    return forms.TextInput({"class": "amount", "inputmode": "decimal"})


class DayField(forms.DateField):
    """A year such as 0027 is a slip of the finger in a browser's date input."""

    def __init__(self, **more: Any) -> None:
        super().__init__(widget=date_input(), **more)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(gettext("Check the year."), "year")


class EditForm(forms.BaseForm):
    """Carries the values it started with in hidden inputs, to tell what its user changed.

    A field that was left alone is not written, so it keeps what someone else has saved since.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        # Rendering and cleaning both come this way, also for fields added after `__init__`.
        bound = super().__getitem__(name)
        # A request without the hidden inputs is compared with the stored values.
        bound.field.show_hidden_initial = not self.is_bound or self._has_starting_values
        # After Back, a browser would put old typing beside new starting values.
        bound.field.widget.attrs["autocomplete"] = "off"
        return bound

    @cached_property
    def _has_starting_values(self) -> bool:
        names = [self.add_initial_prefix(name) for name in self.fields]
        if not isinstance(self.data, QueryDict) or self.data.keys().isdisjoint(names):
            return False
        self.data = data = self.data.copy()
        for name in names:
            data.setlistdefault(name)  # An empty list sends no input, and must stay empty.
        return True

    def changes(self) -> dict[str, Any]:
        changed = self.changed_data if self.is_bound else []
        return {name: self._merged(self[name]) for name in changed}

    def _merged(self, bound: forms.BoundField) -> Any:
        """Of several boxes, only those that were ticked or unticked here change."""
        value = self.cleaned_data[bound.name]
        if not (isinstance(bound.field, forms.MultipleChoiceField) and self._has_starting_values):
            return value
        before = cast(QueryDict, self.data).getlist(bound.html_initial_name)
        kept = [each for each in bound.initial or () if each in value or each not in before]
        return list(dict.fromkeys(kept + [each for each in value if each not in before]))


def set_choices(form: forms.BaseForm, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")
