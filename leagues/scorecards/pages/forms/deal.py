"""A deal's form, made from the facts that its game declares."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.asking import Parts, unasked
from games.base import Facts
from games.fields import NOBODY, Choice, Field, Flag, Named, PerSide, Side, Whole
from leagues.scorecards.display.score_sheet import SideColumn
from leagues.scorecards.display.short_names import short_names, telling_names
from leagues.scorecards.pages.forms.arrangement import arrange
from leagues.scorecards.pages.forms.hiding import Buttons, Menu, mark
from leagues.scorecards.pages.forms.inputs import Number, ScoreForm, Shown, pick_one
from leagues.scorecards.services.leavers import resting_fact

MOST_BUTTONS = 8
ROOMY = 3


class DealForm(ScoreForm[Shown]):
    """For deal `number`: the next one, or an earlier one to correct."""

    def __init__(self, sheet: Shown, number: int, data: QueryDict | None = None) -> None:
        super().__init__(sheet, data)
        game, deals = self.rules.game, sheet.deals
        self.declared = game.facts_for(self.rules.options, len(self.names))
        self.per_side = [fact for fact in self.declared if isinstance(fact, PerSide)]
        is_new = number > len(deals)
        self.out = sheet.out_of_play() if is_new else set()
        self.playing = [
            side for side in range(len(self.names)) if side not in self.out or self._was_typed(side)
        ]
        for fact in self.declared:
            self._add(fact)
        self.values: dict[str, Any] = {}
        if is_new:
            known = {fact.name: fact.at_first for fact in self.declared}
            known |= self._suggest()
            self._fill({name: value for name, value in known.items() if value is not None})
            self._mark_suggested()
        else:
            self._fill({fact.name: fact.default for fact in self.declared} | deals[number - 1])

    def _suggest(self) -> Facts:
        """Whoever has left sits out for good, and their turn passes to the next seat."""
        game, sides = self.rules.game, len(self.names)
        known = dict(game.suggest(self.sheet.deals, sides))
        if (resting := resting_fact(game)) and self._has_leavers:
            # For a deal entered again, only the scorer knows whether the leaver was still there.
            known[resting.name] = min(self.out, default=None)
            if resting.scores_unless:
                known[resting.scores_unless] = bool(self.out)
            if known.get(resting.rests_before) in self.out:
                known[resting.rests_before] = (known[resting.rests_before] + 1) % sides
        return known

    def _mark_suggested(self) -> None:
        """Tell the page's script which answers a suggested side holds for."""
        for fact in self.declared:
            if isinstance(fact, Side) and fact.name in self.initial and not self.is_bound:
                for other, answers in fact.suggested_if.items():
                    attrs = {"data-suggested-by": other, "data-suggested-if": " ".join(answers)}
                    self.fields[fact.name].widget.attrs |= attrs

    @property
    def _has_leavers(self) -> bool:
        return any(column.gone for column in self.sheet.columns)

    def _was_typed(self, side: int) -> bool:
        """What was typed for someone who has left meanwhile is refused, never dropped."""
        picks = (f.name for f in self.declared if isinstance(f, Side) and not f.rests_before)
        return any(self.data.get(f"{fact.name}_{side}") for fact in self.per_side) or any(
            self.data.get(name) == str(side) for name in picks
        )

    def _add(self, fact: Field) -> None:
        words = self.sheet.words
        label = words(fact.label)
        if isinstance(fact, PerSide):
            self.add_numbers(fact.name, label, fact.least, self.playing)
            return
        field: forms.Field
        if answers := self._answers(fact):
            faces = self._faces() if isinstance(fact, Side) else {}
            options = [(key, faces.get(key, wording)) for key, (_value, wording) in answers.items()]
            if len(options) > MOST_BUTTONS and not isinstance(fact, Side):
                blank = [("", "–")] if fact.default is None else []
                field = pick_one(label, blank + options, widget=Menu)
            else:
                field = pick_one(label, options, widget=Buttons)
        elif isinstance(fact, Whole):
            field = Number(label, fact.least)
        else:
            field = forms.BooleanField(label=label, required=False)
        # A side's help only explains "Nobody", so it is left out where the game has its own word.
        if fact.help and not (isinstance(fact, Side) and fact.nobody not in (None, NOBODY)):
            field.help_text = words(fact.help)
        if isinstance(fact, Side) and fact.has_none_of:
            field.widget.attrs["data-has-none-of"] = fact.has_none_of
        if isinstance(fact, Side) and fact.rests_before and not self._has_leavers:
            field.widget.attrs["data-rests-before"] = fact.rests_before
        self.fields[fact.name] = field

    def arrange(self) -> dict[str, Any]:
        """Lay the inputs out for the page, and tell each what it hides."""
        parts = Parts(self.declared, len(self.names))
        arranged = arrange(self, self.declared, self.playing, parts)
        for fact in self.declared:
            if field := self.fields.get(fact.name):
                values = {key: value for key, (value, _wording) in self._answers(fact).items()}
                mark(parts, field.widget, fact, values)
        return arranged

    @property
    def totals(self) -> list[tuple[str, SideColumn]]:
        """The strip of running totals above the form."""
        return list(zip(telling_names(self.names), self.sheet.columns, strict=True))

    def _faces(self) -> dict[str, str]:
        """What the sides' buttons show where whole names would not fit beside each other."""
        short = short_names(self.names) if len(self.names) > ROOMY else None
        line = '<i aria-hidden="true" data-text="{}"></i>'
        face = '<b class="visually-hidden">{}</b>' + line * 2
        return {
            str(side): format_html(face, self.names[side], *lines)
            for side, lines in enumerate(short or ())
        }

    def _answers(self, fact: Field) -> dict[str, tuple[Any, str]]:
        """For a fact picked from a few: each answer's value and wording, by its form value."""
        words = self.sheet.words
        if isinstance(fact, Side):
            sides = sorted(self.out) if fact.rests_before and self.out else self.playing
            answers: dict[str, tuple[Any, str]] = {
                str(side): (side, self.names[side]) for side in sides
            }
            nobody = fact.nullable and fact.nobody
            return answers | ({"nobody": (None, words(nobody))} if nobody else {})
        if isinstance(fact, Named | Choice):
            return {str(value): (value, words(fact.name_of(value))) for value in fact.picks(0)}
        if isinstance(fact, Flag) and fact.nullable:
            return {"yes": (True, _("Yes")), "no": (False, _("No"))}
        return {}

    def _fill(self, facts: Facts) -> None:
        for fact in self.declared:
            if fact.name not in facts:
                continue
            given = facts[fact.name]
            if isinstance(fact, PerSide):
                self.set_numbers(fact.name, given or ())
            elif answers := self._answers(fact):
                keys = (key for key, (value, _wording) in answers.items() if value == given)
                self.initial[fact.name] = next(keys, None)
            else:
                self.initial[fact.name] = given

    def clean(self) -> None:
        for fact in self.declared:
            if fact.name not in self.errors:
                self._read(fact)
        # Hidden inputs are sent too, with whatever they held.
        for name in unasked(self.declared, self.values, len(self.names)):
            self.values.pop(name, None)
            for each in (name, *(f"{name}_{side}" for side in self.playing)):
                self.errors.pop(each, None)

    def _read(self, fact: Field) -> None:
        typed = self.cleaned_data.get(fact.name)
        if isinstance(fact, PerSide):
            self.values[fact.name] = self.numbers(fact.name)
        elif typed not in (None, ""):
            answers = self._answers(fact)
            self.values[fact.name] = answers[typed][0] if answers else typed
        elif isinstance(fact, Side) and not fact.folded_under:
            # A forgotten tap must not pass for "nobody", which scores differently.
            self.add_error(fact.name, _("Choose one of these."))
