"""Planning a season, looking it over, and publishing it."""

import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.errors import Refusal
from leagues.core.confirming import NeedsConfirmation
from leagues.core.names import alphabetical
from leagues.core.naming import entry_names, wording_for
from leagues.models import Event, LeagueSeason
from leagues.teams.pages.seasons import season_address, season_view
from leagues.teams.services.divisions import divisions_of
from leagues.teams.services.schedule import Plan, plan_schedule, schedule_season, take_schedule_back
from leagues.web.forms import DayField, WholeField
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import confirmation, posted, press, show_refusal
from scoring.schedule.days import Rhythm

MOST_SKIPPED = 1000


class Days(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[date]:
        return [DayField().clean(each) for each in (value or ())[:MOST_SKIPPED]]


class RhythmForm(forms.Form):
    first_day = DayField(label=_("First match day"))
    every_days = WholeField(label=_("Days between rounds"), min_value=1, max_value=366, initial=7)
    skip = Days(required=False)
    seed = forms.IntegerField(min_value=0, max_value=2**31, required=False)

    def rhythm(self) -> Rhythm:
        return Rhythm(*(self.cleaned_data[name] for name in ("first_day", "every_days", "skip")))


@season_view()
def of_season(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    ladder = [each.event for each in divisions_of(season) if each.level]
    events = [event for event in ladder if not event.rounds.exists()]
    if not events:
        return redirect(season_address(season))
    context = {"season": season, "base": "teams/staff/season_base.html"}
    return _page(request, events, season_address(season), context)


@event_view()
def of_event(request: StaffRequest, event: Event) -> HttpResponse:
    if not event.fixture:
        raise Http404
    context = {"event": event, "base": "web/staff/director_base.html"}
    return _page(request, [event], reverse("teams:fixtures", args=[event.pk]), context)


@season_view()
@require_POST
def take_back(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    events = [each.event for each in divisions_of(season) if each.level]
    return press(
        request,
        partial(take_schedule_back, events, request.user, confirm=confirmation(request)),
        season_address(season),
        gettext("The schedule is taken back."),
    )


def _page(
    request: StaffRequest, events: Sequence[Event], then: str, context: dict[str, Any]
) -> HttpResponse:
    form = RhythmForm(posted(request))
    if form.is_valid():
        rhythm = form.rhythm()
        seed = secrets.randbits(31) if "again" in request.POST else form.cleaned_data["seed"]
        try:
            if confirm := confirmation(request):
                try:
                    schedule_season(events, rhythm, request.user, seed=seed, confirm=confirm)
                except NeedsConfirmation:
                    context["is_overtaken"] = True
                else:
                    messages.success(request, gettext("The schedule is published."))
                    return redirect(then)
            context |= _review(events, rhythm, plan_schedule(events, rhythm, seed)) | {"seed": seed}
        except Refusal as refusal:
            show_refusal(request, form, refusal)
    return render(request, "teams/staff/schedule.html", context | {"form": form})


def _review(events: Sequence[Event], rhythm: Rhythm, plan: Plan) -> dict[str, Any]:
    last = max(day for days in plan.matches.values() for day in days)
    step = timedelta(rhythm.every_days)
    days = [rhythm.first_day + n * step for n in range((last - rhythm.first_day) // step + 1)]
    # A day that was ticked stays in sight, also when the season now ends before it.
    days += sorted(set(rhythm.skip) - set(days))
    wording, divisions = wording_for(plan.warnings, events[0].club_id), []
    for event in events:
        names = entry_names(event, public=False)
        days_of_play = plan.matches[event.pk]
        playing = {entry for matches in days_of_play.values() for pair in matches for entry in pair}
        rounds = [
            (
                day,
                [(names[home], names[away]) for home, away in matches],
                alphabetical(names[entry] for entry in playing.difference(*matches)),
            )
            for day, matches in days_of_play.items()
        ]
        divisions.append((event, rounds))
    return {
        "confirmation": plan.question.fingerprint,
        "warnings": list(map(wording, plan.warnings)),
        "days": [(day, day in rhythm.skip) for day in days],
        "last_day": last,
        "count": sum(len(each) for own in plan.matches.values() for each in own.values()),
        "divisions": divisions,
    }
