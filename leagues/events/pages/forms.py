"""An event's details and points."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from leagues.events.services import events
from leagues.models import Event
from leagues.web.declared import form_field
from leagues.web.forms import (
    YEARS,
    AmountField,
    EditForm,
    ExactAmountField,
    date_input,
    money_input,
    set_choices,
)
from scoring.standings.settings import POINTS_FIELDS, PlacePoints

CAPTAINS_SCORING = {
    Event.TableScoring.OFF: Event.TableScoring.OFF.label,
    Event.TableScoring.CONFIRM: _("One captain enters a result, and the other confirms it"),
    Event.TableScoring.AT_ONCE: _("Captains enter results, and they count at once"),
}
# A page that leaves one of these out, such as an older one, must not clear it.
NEWER_FIELDS = ("self_report", "sign_up", "capacity", "sign_up_closes", "fee", "rebuy_fee")


class EventForm(EditForm, forms.ModelForm[Event]):
    class Meta:
        model = Event
        fields = [name for name in events.DETAILS if name not in ("points", "fixture")]
        labels = {"public": _("Show the draw and the standings to everyone")}
        help_texts = {
            "sign_up": _("The event must be public. People sign up on its page."),
            "capacity": _("Further people join a waiting list. Leave empty for no limit."),
            "sign_up_closes": _(
                "If empty, it closes with the first draw. Open-ended events stay open."
            ),
        }
        field_classes = {
            "sign_up_closes": forms.DateTimeField,
            "fee": ExactAmountField,
            "rebuy_fee": ExactAmountField,
        }
        widgets = {
            "date": date_input(),
            "start_time": forms.TimeInput({"type": "time"}, format="%H:%M"),
            "sign_up_closes": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "fee": money_input(),
            "rebuy_fee": money_input(),
            "description": forms.Textarea({"rows": 3}),
        }

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        if self.instance.fixture and "table_scoring" in self.fields:
            self.fields["table_scoring"].label = _("Who enters results")
            set_choices(self, "table_scoring", CAPTAINS_SCORING.items())
        for name in self.fields.keys() & NEWER_FIELDS:
            self.fields[name].disabled = self.is_bound and self.add_prefix(name) not in self.data
        for name in self.fields.keys() & events.FEES:
            self.fields[name].label = f"{self.fields[name].label} ({self.instance.club.currency})"

    def clean_sign_up_closes(self) -> datetime | None:
        closes: datetime | None = self.cleaned_data["sign_up_closes"]
        if closes and closes.year not in YEARS:
            raise forms.ValidationError(_("Check the year."), "year")
        return closes


class FirstDetailsForm(forms.ModelForm[Event]):
    """The details that the set-up asks for. Those that a request leaves out are not given."""

    class Meta:
        model = Event
        fields = ("start_time", "venue", "sign_up", "table_scoring", "self_report")
        help_texts = {
            "sign_up": EventForm.Meta.help_texts["sign_up"],
            "self_report": _("Hand out the links under Players."),
        }
        widgets = {"start_time": EventForm.Meta.widgets["start_time"]}

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        for name, field in self.fields.items():
            field.disabled = data is not None and name not in data

    def given(self) -> dict[str, Any]:
        return {name: each for name, each in self.cleaned_data.items() if name in self.data}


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
        self.fields |= {
            f.name: form_field(f) for f in POINTS_FIELDS if not isinstance(f, PlacePoints)
        }
        if event.fixture or not any(stage.kind.pays_rounds_out for stage in event.stages.all()):
            for name in ("excused", "excused_limit", "absent", "absent_limit"):
                del self.fields[name]
        if not event.fixture:
            del self.fields["per_score"]
            self.fields["bye"].help_text = _("Leave empty for a win at tables of two, else a draw.")

    def clean_place_points(self) -> dict[str, list[float]]:
        lines = [line.split() for line in self.cleaned_data["place_points"].splitlines()]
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
