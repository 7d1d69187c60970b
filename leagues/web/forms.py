"""What forms share. Above all, one that edits saves only what its user changed."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms

LONGEST_PASTE = 200_000


class EditForm(forms.BaseForm):
    """Carries the values it started with in hidden inputs, to tell what its user changed.

    A field that was left alone is not written, so it keeps what someone else has saved since.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        # Rendering and cleaning both come this way, also for fields added after `__init__`.
        field = super().__getitem__(name)
        # A request that brings no such inputs is compared with what is stored now.
        field.field.show_hidden_initial = not self.is_bound or self._has_starting_values
        return field

    @cached_property
    def _has_starting_values(self) -> bool:
        return any(self.add_initial_prefix(name) in self.data for name in self.fields)

    def changes(self) -> dict[str, Any]:
        changed = self.changed_data if self.is_bound else []
        return {name: self.cleaned_data[name] for name in changed}


def set_choices(form: forms.BaseForm, name: str, choices: Iterable[tuple[Any, str]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")
