"""Hiding what an answer rules out, with neither scripts nor inline styles.

Each part of a form that can be hidden has a number, and each answer lists the numbers that it
hides. desk.css has one selector for each number.
"""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.asking import Parts
from games.fields import Field, Flag


class Hiding(forms.widgets.ChoiceWidget):
    """By an option's value: the parts that it `hides`, and the part that it is itself."""

    hides: Mapping[str, str] = {}
    parts: Mapping[str, str] = {}

    def create_option(self, name: str, value: Any, *args: Any, **more: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **more)
        option["attrs"]["data-hides"] = self.hides.get(value) or False
        return option | {"part": self.parts.get(value, "")}


class Buttons(Hiding, forms.RadioSelect):
    pass


class Menu(Hiding, forms.Select):
    pass


def mark(parts: Parts, widget: forms.Widget, fact: Field, values: Mapping[str, Any]) -> None:
    """Tell a fact's input what it hides. `values` are its answers, by their form values."""
    if isinstance(widget, Hiding):
        answers = {key: (fact.name, value) for key, value in values.items()}
        widget.hides = {key: parts.hidden_by(answer) for key, answer in answers.items()}
        widget.parts = {
            key: parts.numbers.get(parts.buttons.get(answer, frozenset()), "")
            for key, answer in answers.items()
        }
    elif isinstance(fact, Flag):
        widget.attrs["data-hides"] = parts.hidden_by((fact.name, True))
        widget.attrs["data-shows"] = parts.hidden_by((fact.name, False))
