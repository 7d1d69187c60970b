"""Hiding what an answer rules out, with neither scripts nor inline styles.

Each part of a form that can be hidden has a number, and each answer lists the numbers that it
hides. desk.css has one selector for each number.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from games.asking import Answer, ruled_out_by
from games.fields import Field, Flag, Side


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


class Parts:
    """Parts that the same answers hide share a number. What is always shown has none."""

    def __init__(self, facts: Sequence[Field], sides: int) -> None:
        self.ruled_out = ruled_out_by(facts, sides)
        self.buttons = {
            (fact.name, side): frozenset((other, side) for other in fact.other_than)
            for fact in facts
            if isinstance(fact, Side)
            for side in range(sides)
        }
        distinct = dict.fromkeys(filter(None, [*self.ruled_out.values(), *self.buttons.values()]))
        self.numbers = {answers: str(number) for number, answers in enumerate(distinct)}

    def of(self, *facts: Field) -> str:
        """The part for what holds these facts: it goes only if they all do."""
        each = [self.ruled_out.get(fact.name, frozenset()) for fact in facts]
        shared = frozenset.intersection(*each) if each else None
        return self.numbers.setdefault(shared, str(len(self.numbers))) if shared else ""

    def mark(self, widget: forms.Widget, fact: Field, values: Mapping[str, Any]) -> None:
        """Tell a fact's input what it hides. `values` are its answers, by their form values."""
        if isinstance(widget, Hiding):
            answers = {key: (fact.name, value) for key, value in values.items()}
            widget.hides = {key: self._hidden_by(answer) for key, answer in answers.items()}
            widget.parts = {
                key: self.numbers.get(self.buttons.get(answer, frozenset()), "")
                for key, answer in answers.items()
            }
        elif isinstance(fact, Flag):
            widget.attrs["data-hides"] = self._hidden_by((fact.name, True))
            widget.attrs["data-shows"] = self._hidden_by((fact.name, False))

    def _hidden_by(self, answer: Answer) -> str:
        return " ".join(number for answers, number in self.numbers.items() if answer in answers)
