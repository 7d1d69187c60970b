"""An event's details and points; finishing, reopening and deleting it."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from leagues.core.wording import words
from leagues.events.pages.choices import date_input
from leagues.events.services import events
from leagues.models import Event
from leagues.models.scorecards import UNFINISHED
from leagues.rounds.pages.staff import rounds_page
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import ask, attempt, is_confirmed, posted, submit
from scoring.formats.registry import FORMATS
from scoring.standings import METRICS
from scoring.standings.settings import POINTS_FIELDS, Amount


class DetailsForm(forms.Form):
    """The model's fields, without a model form: only the service writes."""

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        names = [name for name in events.DETAILS if name != "points"]
        super().__init__(data, initial={name: getattr(event, name) for name in names})
        widgets: dict[str, Any] = {
            "date": date_input(),
            "start_time": forms.TimeInput({"type": "time"}, format="%H:%M"),
            "description": forms.Textarea({"rows": 3}),
        }
        labels = {"public": gettext("Show the draw and the standings to everyone")}
        self.fields.update(forms.fields_for_model(Event, names, widgets=widgets, labels=labels))


class PointsForm(forms.Form):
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
        for declared in POINTS_FIELDS:
            if isinstance(declared, Amount):
                self.fields[declared.name] = forms.FloatField(
                    label=words(declared.label),
                    initial=declared.default,
                    required=not declared.nullable,
                )
        self.fields["bye"].help_text = _("Leave empty for a win at tables of two, else a draw.")

    def clean_place_points(self) -> dict[str, list[float]]:
        lines = [
            line.replace(",", ".").split()
            for line in self.cleaned_data["place_points"].splitlines()
        ]
        try:
            return {
                str(len(line)): [_plain(float(word)) for word in line] for line in lines if line
            }
        except ValueError as error:
            raise forms.ValidationError(_("Write numbers with spaces between them.")) from error

    def points(self) -> dict[str, Any]:
        given = self.cleaned_data.items()
        return {name: _plain(value) for name, value in given if value not in (None, {})}


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    details, points = DetailsForm(posted(request), event), PointsForm(posted(request), event)

    def save() -> None:
        changes = details.cleaned_data | {"points": points.points()}
        try:
            events.update_event(event, request.user, confirm=is_confirmed(request), **changes)
        finally:
            event.refresh_from_db()

    if response := submit(request, event, [details, points], save, request.path, gettext("Saved.")):
        return response
    stages = [
        (stage, FORMATS[stage.format], [METRICS[metric].name for metric in stage.ranking])
        for stage in event.stages.all()
    ]
    context = {"event": event, "details": details, "points": points, "stages": stages}
    return render(request, "events/settings.html", context)


@event_view()
@require_POST
def finish(request: StaffRequest, event: Event) -> HttpResponse:
    back = rounds_page(event)
    still_out = event.scorecards.filter(state__in=UNFINISHED).count()
    if still_out and not is_confirmed(request):
        note = ngettext(
            "%(count)s table has no result yet, and will not count until it has one.",
            "%(count)s tables have no result yet, and will not count until they have one.",
            still_out,
        )
        return ask(
            request, event, gettext("Finish the event now?"), [], back, note % {"count": still_out}
        )
    return attempt(request, event, lambda: events.finish_event(event, request.user), back)


@event_view()
@require_POST
def reopen(request: StaffRequest, event: Event) -> HttpResponse:
    back, done = rounds_page(event), gettext("The event is open again.")
    return attempt(request, event, lambda: events.reopen_event(event, request.user), back, done)


@event_view()
@require_POST
def delete(request: StaffRequest, event: Event) -> HttpResponse:
    back = reverse("director:settings", args=[event.pk])
    if not is_confirmed(request):
        note = gettext("Its entries and its draw go with it. The players stay in the club.")
        return ask(request, event, gettext("Delete this event?"), [], back, note)
    return attempt(
        request,
        event,
        lambda: events.delete_event(event, request.user),
        back,
        gettext("The event is deleted."),
        then=reverse("staff:club", args=[event.club.slug]),
    )
