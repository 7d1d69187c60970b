"""An event's details and points."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from leagues.events.services import events
from leagues.models import Event
from leagues.web.declared import form_field
from leagues.web.forms import AmountField, EditForm, date_input, set_choices
from scoring.standings.settings import POINTS_FIELDS, Amount

CAPTAINS_SCORING = {
    Event.TableScoring.OFF: Event.TableScoring.OFF.label,
    Event.TableScoring.CONFIRM: _("One captain enters a result, and the other confirms it"),
    Event.TableScoring.AT_ONCE: _("Captains enter results, and they count at once"),
}


class EventForm(EditForm, forms.ModelForm[Event]):
    class Meta:
        model = Event
        fields = [name for name in events.DETAILS if name not in ("points", "fixture")]
        labels = {"public": _("Show the draw and the standings to everyone")}
        widgets = {
            "date": date_input(),
            "start_time": forms.TimeInput({"type": "time"}, format="%H:%M"),
            "description": forms.Textarea({"rows": 3}),
        }

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        if self.instance.fixture and "table_scoring" in self.fields:
            self.fields["table_scoring"].label = _("Who enters results")
            set_choices(self, "table_scoring", CAPTAINS_SCORING.items())


class PointsForm(EditForm, forms.Form):
    place_points = forms.CharField(
        label=_("Points by place"),
        help_text=_(
            "Optional, in place of the above. One line for each size of table, with the points "
            "for first place, second place and so on: “4 2 1 0”."
        ),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        by_size = event.points.get("place_points") or {}
        lines = "\n".join(" ".join(map(str, amounts)) for amounts in by_size.values())
        super().__init__(data, initial=event.points | {"place_points": lines})
        self.fields |= {f.name: form_field(f) for f in POINTS_FIELDS if isinstance(f, Amount)}
        if not event.fixture:
            del self.fields["per_score"]
            self.fields["bye"].help_text = _("Leave empty for a win at tables of two, else a draw.")

    def clean_place_points(self) -> dict[str, list[float]]:
        lines = [
            line.replace(",", ".").split()
            for line in self.cleaned_data["place_points"].splitlines()
        ]
        amount = AmountField(
            error_messages={"invalid": _("Write numbers with spaces between them.")}
        )
        by_size: dict[str, list[float]] = {}
        for line in filter(None, lines):
            if str(len(line)) in by_size:
                message = _("Two lines are for tables of %(size)s. Keep one of them.")
                raise forms.ValidationError(message % {"size": len(line)})
            by_size[str(len(line))] = [_plain(amount.clean(word)) for word in line]
        return by_size

    def points(self, stored: dict[str, Any]) -> dict[str, Any]:
        """The stored points, with what was changed here."""
        given = {each.name: each.default for each in POINTS_FIELDS} | stored | self.changes()
        return {name: _plain(value) for name, value in given.items() if value not in (None, {})}


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
