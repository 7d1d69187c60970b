"""One entry: its wishes, its penalties, leaving and returning."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base import MOST_POINTS
from leagues.core.naming import entry_names, side_names
from leagues.core.records import TableRecord, load_event
from leagues.core.wording import words
from leagues.events.services import entries, rebuys
from leagues.models import LONGEST_NAME, UNFINISHED, Entry, Event, User
from leagues.models.rounds import RoundNames
from leagues.scorecards.services.leavers import may_leave
from leagues.scorecards.services.opening import open_scorecard
from leagues.standings.services import penalties
from leagues.web.forms import EditForm, ExactAmountField, WholeField, set_choices
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, posted, press, submit

MATCHES_SHOWN = 20


class DetailsForm(EditForm, forms.Form):
    team_name = forms.CharField(label=_("Team name"), max_length=LONGEST_NAME, required=False)
    resting = forms.BooleanField(label=_("Sits out the next round"), required=False)
    guest = forms.BooleanField(
        label=_("Plays as a guest"),
        help_text=_("An opponent like any other, but without a place in the table or the season."),
        required=False,
    )
    fixed_table = WholeField(
        label=_("Always at table"),
        help_text=_("For someone who cannot move about: their opponents come to them."),
        min_value=1,
        max_value=entries.HIGHEST_TABLE,
        required=False,
    )


class PenaltyForm(forms.Form):
    points = ExactAmountField(
        label=_("Match points to take off"),
        help_text=_("Without a minus, which would add them."),
        max_digits=10,
        decimal_places=4,
        required=False,
    )
    score = WholeField(
        label=_("Penalty on the game score"),
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        required=False,
    )
    stage = forms.TypedChoiceField(label=_("Stage"), coerce=int, empty_value=None, required=False)
    reason = forms.CharField(label=_("Reason"), max_length=200)


class EntryPage:
    def __init__(self, request: StaffRequest, event: Event, pk: int, sent: str) -> None:
        self.request, self.event = request, event
        self.entry = entry = get_object_or_404(event.entries, pk=pk)
        self.address = reverse("director:entry", args=[event.pk, pk])
        self.record = load_event(event)
        data = {sent: posted(request)}
        initial = {name: getattr(entry, name) for name in DetailsForm.base_fields}
        self.details = DetailsForm(data.get("details"), initial=initial)
        if entry.members.count() == 1:
            del self.details.fields["team_name"]
        if event.fixture:
            del self.details.fields["guest"]
        if not self.record.current.format.allows_resting:
            del self.details.fields["resting"]
        self.penalty = PenaltyForm(data.get("penalty"))
        own = [stage.row for stage in reversed(self.record.begun) if stage.has(pk)]
        set_choices(self.penalty, "stage", [(stage.number, str(stage)) for stage in own])
        if len(own) == 1:
            del self.penalty.fields["stage"]

    def render(self) -> HttpResponse:
        entry, stage = self.entry, self.record.current
        names = entry_names(self.event, public=False)
        numbers = {round_.pk: round_.number for round_ in self.record.rounds}
        own = [table for table in self.record.tables if entry.pk in table.entries]
        own.sort(key=lambda table: (numbers[table.round], table.id), reverse=True)
        lives = stage.format.lives(stage.plain).get(entry.pk)
        round_names = RoundNames(self.event.pk)
        first = self.record.stages[0].row
        context: dict[str, Any] = {
            "event": self.event,
            "current_tab": "director:entries",
            "page": self,
            "entry": entry,
            "name": names[entry.pk],
            "lives": lives,
            "may_rebuy": not rebuys.obstacle_to_rebuy(self.record, entry.pk),
            "rebuy_lives": stage.format.rebuy_lives(stage.row.format_options),
            "may_take_back": not rebuys.obstacle_to_taking_back(self.record, entry.pk),
            "has_lapsed_rebuy": rebuys.has_lapsed_rebuy(self.record, entry.pk),
            "has_tickets": first.tickets > 1,
            "was_drawn": entries.has_been_drawn(entry),
            **_left_behind(entry, own),
            "matches": [
                (
                    table,
                    round_names.of(numbers[table.round], table.slot),
                    side_names((side for side in table.sides if side != (entry.pk,)), names),
                )
                for table in own[:MATCHES_SHOWN]
            ],
        }
        return render(self.request, "events/entry.html", context)


def _left_behind(entry: Entry, own: Sequence[TableRecord]) -> dict[str, Any]:
    """The table that still waits for an entry that has withdrawn."""
    for table in own if entry.withdrawn else ():
        if table.state in UNFINISHED:
            opened = open_scorecard(table.id)
            if any(seat.entry_id == entry.pk and not seat.gone for seat in opened.seats):
                is_open = not table.sheet.outcome
                return {
                    "open_table": table,
                    "partner_waits": is_open and len(opened.seats_with(entry.pk)) > 1,
                    "others_may_play_on": is_open and may_leave(opened),
                }
    return {}


@event_view()
def details(request: StaffRequest, event: Event, entry: int) -> HttpResponse:
    page = EntryPage(request, event, entry, "details")

    def save() -> None:
        entries.update_entry(page.entry, request.user, **page.details.changes())

    saved = submit(request, [page.details], save, page.address, gettext("Saved."))
    return saved or page.render()


@event_view()
def penalise(request: StaffRequest, event: Event, entry: int) -> HttpResponse:
    page = EntryPage(request, event, entry, "penalty")

    def save() -> None:
        given = {name: value for name, value in page.penalty.cleaned_data.items() if value}
        penalties.add_penalty(page.entry, request.user, confirm=confirmation(request), **given)

    done = gettext("Penalty given.")
    if page.penalty.is_valid() and (page.penalty.cleaned_data["points"] or 0) < 0:
        done = gettext(
            "Points were added, because the number had a minus. "
            "Lift this if you meant to take them off."
        )
    saved = submit(request, [page.penalty], save, page.address, done)
    return saved or page.render()


@event_button()
def lift_penalty(request: StaffRequest, event: Event, entry: int, penalty: int) -> HttpResponse:
    row = get_object_or_404(get_object_or_404(event.entries, pk=entry).penalties, pk=penalty)
    return press(
        request,
        lambda: penalties.remove_penalty(row, request.user, confirm=confirmation(request)),
        reverse("director:entry", args=[event.pk, entry]),
        gettext("Penalty lifted."),
    )


@event_button()
def act(request: StaffRequest, event: Event, entry: int) -> HttpResponse:
    row = get_object_or_404(event.entries, pk=entry)
    confirm = confirmation(request)
    actions: dict[str | None, tuple[Callable[[Entry, User], object], str]] = {
        "withdraw": (partial(entries.withdraw, confirm=confirm), _withdrawn(event)),
        "reinstate": (partial(entries.reinstate, confirm=confirm), gettext("Back in the event.")),
        "rebuy": (rebuys.rebuy, gettext("Back in the event.")),
        "take_back_rebuy": (rebuys.take_back_rebuy, gettext("Rebuy taken back.")),
        "ticket": (_another_ticket, gettext("Another ticket entered.")),
        "remove": (partial(entries.remove_entry, confirm=confirm), gettext("Entry removed.")),
    }
    if (name := request.POST.get("action")) not in actions:
        raise Http404
    (action, done), back = actions[name], reverse("director:entry", args=[event.pk, entry])
    then = reverse("director:entries", args=[event.pk]) if name == "remove" else ""
    return press(request, lambda: action(row, request.user), back, done, then=then)


def _withdrawn(event: Event) -> str:
    if rule := entries.withdrawal_rule(event):
        return words(rule)
    return gettext("Withdrawn. Results so far stand.")


def _another_ticket(entry: Entry, user: User) -> Entry:
    players = list(entry.members.values_list("player", flat=True))
    return entries.add_entry(entry.event, players, user, team_name=entry.team_name)
