"""Form fields made from the options that games and formats declare."""

from typing import Any

from django import forms

from games.fields import Choice, Field, Flag, Named, Whole
from leagues.core.wording import words
from leagues.web.forms import AmountField, WholeField
from scoring.standings.settings import Amount


def form_field(declared: Field) -> forms.Field:
    """Its cleaned value is what the declaration expects, and `None` when left empty."""
    common: dict[str, Any] = {
        "label": words(declared.label),
        "help_text": words(declared.help) if declared.help else "",
        "initial": declared.default,
        "required": not declared.nullable and not isinstance(declared, Flag),
    }
    if isinstance(declared, Flag):
        return forms.BooleanField(**common)
    if isinstance(declared, Named | Choice):
        choices = [(key, words(declared.name_of(key))) for key in declared.picks(0)]
        return forms.TypedChoiceField(
            choices=[("", "–"), *choices] if declared.nullable else choices,
            coerce=int if isinstance(declared, Named) else str,
            empty_value=None,
            **common,
        )
    if isinstance(declared, Whole):
        return WholeField(min_value=declared.least, max_value=declared.most, **common)
    if isinstance(declared, Amount):
        return AmountField(**common)
    raise TypeError(f"No form field for {type(declared).__name__}")
