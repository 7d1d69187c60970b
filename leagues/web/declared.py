"""Form fields made from the options that games and formats declare."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from games.fields import Choice, Field, Flag, Named, Whole
from leagues.core.wording import words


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
        names = declared.names if isinstance(declared, Named) else declared.choices
        choices = [(key, words(name)) for key, name in names.items()]
        return forms.TypedChoiceField(
            choices=[("", "–"), *choices] if declared.nullable else choices,
            coerce=int if isinstance(declared, Named) else str,
            empty_value=None,
            **common,
        )
    if isinstance(declared, Whole):
        return forms.IntegerField(min_value=declared.least, max_value=declared.most, **common)
    raise TypeError(f"No form field for {type(declared).__name__}")


def value_in_words(declared: Field, value: Any) -> str:
    if value is None:
        return gettext("not set")
    if isinstance(declared, Flag):
        return gettext("yes") if value else gettext("no")
    if isinstance(declared, Named):
        return words(declared.names[value])
    return words(declared.choices[value] if isinstance(declared, Choice) else value)
