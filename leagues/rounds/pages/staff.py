"""Drawing the next round, and changing the one just drawn."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.errors import Refusal
from games.messages import Ref, from_json, say
from leagues.core.names import sort_key
from leagues.core.naming import entry_names
from leagues.core.records import EventRecord, load_event
from leagues.core.wording import Translated
from leagues.models import Event, Role, Round, Scorecard
from leagues.rounds.services import brackets, round_changes, rounds
from leagues.standings.services.deciders import tied_at_the_cut
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import attempt, is_confirmed

TABLES_ON_A_PAGE = 120


def rounds_page(event: Event) -> str:
    return reverse("director:rounds", args=[event.pk])


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    record, names = load_event(event), entry_names(event, public=False)
    wording = Translated(entries=names)
    asked = whole_number(request.GET.get("round"))
    latest = record.rounds[-1] if record.rounds else None
    shown = next((round_ for round_ in record.rounds if round_.number == asked), latest)
    context = {
        "event": event,
        "record": record,
        "wording": wording,
        "next": _next_step(record),
        "ready": [
            (number, [names[entry] for entry in pairing.entries])
            for number, pairing in brackets.ready_matches(record)
        ],
        "round": shown,
        "may_change": shown == latest and not event.finished_at,
    }
    if shown:
        context |= _round_in_full(request, record, shown, names)
    return render(request, "rounds/rounds.html", context)


def _next_step(record: EventRecord) -> dict[str, Any] | None:
    if record.is_over:
        return None
    current = record.current
    stage = record.stages[current.row.number] if current.is_over else current
    playing = [record.entries[each.id] for each in current.plain.active]
    count = min(stage.row.qualifiers or len(playing), len(playing))
    checked_in = sum(entry.checked_in for entry in playing)
    plan = (
        [] if stage.rounds else stage.format.describe(stage.plain.rules, stage.plain.options, count)
    )
    return {
        "stage": stage,
        "number": rounds.next_round_number(record),
        "plan": plan,
        "still_out": sum(not table.counts for table in record.tables),
        "waits": rounds.waits_for_results(record),
        "missing": len(playing) - checked_in if checked_in and not record.rounds else 0,
        "resting": [Ref("entry", entry.pk) for entry in playing if entry.resting],
        "tied": stage is not current and tied_at_the_cut(current, count),
        "may_close": stage is current and current.rounds and current is not record.stages[-1],
    }


def _round_in_full(
    request: StaffRequest, record: EventRecord, round_: Round, names: dict[int, str]
) -> dict[str, Any]:
    tables = [table for table in record.tables if table.round == round_.pk]
    page = Paginator(tables, TABLES_ON_A_PAGE).get_page(request.GET.get("page"))
    sit_outs = list(round_.sit_outs.all())
    place = {each.entry_id: each.get_kind_display() for each in sit_outs}
    for table in tables:
        place |= dict.fromkeys(table.entries, gettext("Table %(number)s") % {"number": table.table})
    stage = next(each for each in record.stages if each.row.pk == round_.stage_id)
    unplaced = [] if stage.format.eliminates else [each.id for each in stage.plain.active]
    movable = sorted({*place, *unplaced}, key=lambda entry: sort_key(names[entry]))
    return {
        "stage": stage,
        "page": page,
        "tables": [
            (table, Scorecard.State(table.state).label, [names[entry] for entry in table.entries])
            for table in page
        ],
        "sit_outs": [(names[each.entry_id], each.get_kind_display()) for each in sit_outs],
        "warnings": from_json(round_.warnings),
        "movable": [(entry, names[entry], place.get(entry, "")) for entry in movable],
    }


@event_view()
@require_POST
def draw(request: StaffRequest, event: Event) -> HttpResponse:
    number = whole_number(request.POST.get("number"))
    record, from_desk = load_event(event), "stay" not in request.POST
    step = _next_step(record) if from_desk else None
    if step and (step["tied"] or step["missing"]):
        # The desk shows neither warning, and the rounds page does.
        messages.warning(request, gettext("Nothing is drawn yet. Read the note below first."))
        return redirect(rounds_page(event))

    def draw_next() -> None:
        # The desk only counts rounds; a bracket may have one to complete first.
        due = rounds.next_round_number(record) if number == len(record.rounds) + 1 else number
        rounds.draw_round(event, due, request.user)
        messages.success(request, gettext("Round %(number)s is drawn.") % {"number": due})

    then = reverse("desk:event", args=[event.pk]) if from_desk else ""
    return attempt(request, event, draw_next, rounds_page(event), then=then)


@event_view(Role.SCORER)
@require_POST
def start_ready(request: StaffRequest, event: Event) -> HttpResponse:
    desk = reverse("desk:event", args=[event.pk])
    return attempt(request, event, lambda: brackets.open_ready_matches(event, request.user), desk)


@event_view()
@require_POST
def undo(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    def take_back() -> None:
        round_changes.undo_round(event, number, request.user, confirm=is_confirmed(request))

    done = gettext("Round %(number)s is undone.") % {"number": number}
    return attempt(request, event, take_back, rounds_page(event), done)


@event_view()
@require_POST
def swap(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    one, other = (whole_number(request.POST.get(name)) for name in ("one", "other"))
    return attempt(
        request,
        event,
        lambda: round_changes.swap_seats(event, number, one, other, request.user),
        rounds_page(event),
        gettext("Places swapped."),
    )


@event_view()
@require_POST
def set_date(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, number=number)

    def move() -> None:
        try:
            day = forms.DateField().clean(request.POST.get("date"))
        except forms.ValidationError as error:
            raise Refusal(say("not_a_date", "Enter a date."), "date") from error
        round_changes.set_round_date(round_, day, request.user)

    return attempt(request, event, move, f"{rounds_page(event)}?round={number}", gettext("Saved."))
