"""A stage's format, its options and its order of tie-breaks."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.errors import Conflict, Refusal
from games.fields import Choice, Flag
from games.messages import say, term
from leagues.core.wording import words
from leagues.events.pages.choices import (
    OptionsForm,
    first_known,
    formats_for,
    offer_formats,
    reshaping_select,
)
from leagues.events.services import stages
from leagues.models import LONGEST_NAME, Event
from leagues.rounds.pages.staff import rounds_page
from leagues.web.forms import EditForm, WholeField
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, posted, press, submit
from scoring.formats.base import Format
from scoring.formats.registry import FOR_PLAY_OFFS
from scoring.standings.settings import metrics_for

RANKING_STEPS = 5


class StageForm(EditForm, forms.Form):
    name = forms.CharField(
        label=_("Name of the stage"),
        help_text=_("Optional, such as “Groups” or “Play-off”."),
        max_length=LONGEST_NAME,
        required=False,
    )
    qualifiers = WholeField(
        label=_("How many go on to this stage"),
        help_text=_("The best of the stage before. Leave empty for everyone."),
        required=False,
    )
    format = forms.ChoiceField(label=_("Format"), widget=reshaping_select())


def ranking_form(data: QueryDict | None, format_: Format, ranking: list[str]) -> OptionsForm:
    """Elimination formats rank by progress, which leaves only the lot to choose."""
    if format_.eliminates:
        lot = Flag("lot", term("Split every shared rank by lot"))
        return OptionsForm([lot], data, f"ranking-{format_.key}", {"lot": "lot" in ranking})
    if not format_.follows_ranking:
        return OptionsForm([], data, f"ranking-{format_.key}", {})
    names = {key: metric.name for key, metric in metrics_for(format_).items()}
    declared = [Choice("0", term("Rank by"), names)] + [
        Choice(
            str(step), say("tie_break", "Tie-break %(number)s", number=step), names, nullable=True
        )
        for step in range(1, max(RANKING_STEPS, len(ranking) + 1))
    ]
    values = {str(step): metric for step, metric in enumerate(ranking)}
    return OptionsForm(declared, data, f"ranking-{format_.key}", values)


def read_ranking(form: OptionsForm, start: list[str]) -> list[str]:
    values = form.start | form.changes()
    if "lot" in values:
        return [metric for metric in start if metric != "lot"] + ["lot"] * values["lot"]
    return [metric for metric in values.values() if metric] if values else start


@event_view()
def edit(request: StaffRequest, event: Event, number: int | None = None) -> HttpResponse:
    stage = None if number is None else get_object_or_404(event.stages, number=number)
    data, rules = posted(request), event.match_rules
    formats = formats_for(rules.game, first_stage=number == 1)
    has_begun = stage is not None and stage.rounds.exists()
    wish = None if has_begun else request.POST.get("format")
    format_ = formats[first_known(formats, wish, stage and stage.format, FOR_PLAY_OFFS)]
    start = stage
    if start is None or start.format != format_.key:
        start = stages.make_stage(event, number or 2, format_.key, None, None)

    initial = {"name": stage and stage.name, "qualifiers": stage and stage.qualifiers}
    form = StageForm(data, initial=initial | {"format": format_.key})
    offer_formats(form, formats, format_)
    asked = format_.options_to_ask(rules.game, is_first=number == 1)
    options = OptionsForm(asked, data, format_.key, start.format_options)
    ranking = ranking_form(data, format_, start.ranking)
    if has_begun:
        fixed = options.start.keys() - set(format_.changeable_options)
        for field in (
            form.fields["format"],
            form.fields["qualifiers"],
            *map(options.fields.get, fixed),
        ):
            assert field
            field.disabled = True
    if number == 1:
        del form.fields["qualifiers"]

    def save() -> None:
        details: dict[str, Any] = form.cleaned_data | {
            "format_options": options.values(),
            "ranking": read_ranking(ranking, start.ranking),
        }
        if stage is None:
            stages.add_stage(event, request.user, **details)
            return
        changes = form.changes()
        if "format" in changes:
            changes |= {name: details[name] for name in ("format_options", "ranking")}
        elif form.cleaned_data["format"] != stage.format:
            message = say(
                "format_changed", "Someone else has changed the format. Open the stage again."
            )
            raise Conflict(message)
        else:
            changes["format_options"] = options.changes()
            if ranking.changes():
                changes["ranking"] = details["ranking"]
        stages.update_stage(stage, request.user, confirm=confirmation(request), **changes)

    if "preview" not in request.POST:
        then = reverse("director:settings", args=[event.pk])
        if response := submit(request, [form, options, ranking], save, then, gettext("Saved.")):
            return response
    context = {
        "event": event,
        "current_tab": "director:settings",
        "stage": stage,
        "has_begun": has_begun,
        "form": form,
        "options": options,
        "ranking": ranking,
        "metrics": metrics_for(format_).values() if format_.follows_ranking else [],
        "plan": _plan(event, format_, form, options),
    }
    return render(request, "events/stage.html", context)


def _plan(event: Event, format_: Format, form: StageForm, options: OptionsForm) -> list[str]:
    playing = event.entries.filter(withdrawn_in=None).count()
    chosen = form.cleaned_data if form.is_bound and form.is_valid() else form.initial
    count = min(max(chosen.get("qualifiers") or playing, 0), playing)
    try:
        resolved = format_.resolve_options(event.match_rules.game, options.values())
    except Refusal as refusal:
        return [words(refusal.message)]
    return [words(line) for line in format_.describe(event.match_rules, resolved, count)]


@event_button()
def remove(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number)
    back, done = reverse("director:settings", args=[event.pk]), gettext("Stage removed.")
    return press(request, lambda: stages.remove_stage(stage, request.user), back, done)


@event_button()
def close(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number)
    closed, back = "reopen" not in request.POST, rounds_page(event)
    return press(request, lambda: stages.close_stage(stage, request.user, closed=closed), back)
