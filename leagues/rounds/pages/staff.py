"""Drawing the next round, and changing the one just drawn."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from games.errors import Refusal
from games.messages import from_json, say
from leagues.core.names import sort_key
from leagues.core.naming import entry_names, side_names
from leagues.core.records import EventRecord, load_event
from leagues.core.wording import Translated, words
from leagues.models import Event, Fixture, Role, Round
from leagues.models.rounds import RoundNames
from leagues.rounds.display.draws import current_round, fixtures_by_id, round_links, state_label
from leagues.rounds.display.next_step import next_step
from leagues.rounds.services import brackets, replacements, round_changes, rounds
from leagues.rounds.services.fixtures import clash_on
from leagues.web.forms import DayField, EditForm
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, press
from scoring.formats.by_hand import into_sides

TABLES_ON_A_PAGE = 120


class DateForm(EditForm, forms.Form):
    date = DayField()


def rounds_page(event: Event) -> str:
    return reverse("director:rounds", args=[event.pk])


def _round_page(event: Event, number: int) -> str:
    return f"{rounds_page(event)}?round={number}"


def drawn_notice(record: EventRecord, number: int) -> str:
    stage = record.current
    if not stage.is_over and (title := stage.format.round_titles(stage.plain).get(number)):
        return gettext("Drawn: %(round)s.") % {"round": words(title)}
    return gettext("Round %(number)s is drawn.") % {"number": number}


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    record, names = load_event(event), entry_names(event, public=False)
    wording, round_names = Translated(entries=names), RoundNames(event.pk)
    asked = whole_number(request.GET.get("round"))
    latest = record.rounds[-1] if record.rounds else None
    # A round robin's season is drawn ahead, and "Postpone" must not open on its last round.
    is_drawn_ahead = event.fixture and record.current.format.meets_everyone
    usual = current_round(event) if is_drawn_ahead else latest
    shown = next((round_ for round_ in record.rounds if round_.number == asked), usual)
    context = {
        "event": event,
        "record": record,
        "wording": wording,
        "next": next_step(record),
        "ready": [
            (round_names.of(number, pairing.slot), side_names(pairing.sides, names))
            for number, pairing in brackets.ready_matches(record)
        ],
        "vacancies": _vacancies(record, names),
        "round": shown,
        "may_change": shown == latest and not event.finished_at,
    }
    if shown:
        context |= _round_in_full(request, record, shown, names)
    return render(request, "rounds/rounds.html", context)


def _vacancies(record: EventRecord, names: dict[int, str]) -> list[tuple[object, ...]]:
    found: list[tuple[object, ...]] = []
    for vacancy in replacements.vacancies(record):
        offered = [(entry, names[entry]) for entry in replacements.candidates(record, vacancy)]
        found.append((vacancy, names[vacancy.leaver], offered))
    return found


def _round_in_full(
    request: StaffRequest, record: EventRecord, round_: Round, names: dict[int, str]
) -> dict[str, Any]:
    tables = [table for table in record.tables if table.round == round_.pk]
    page = Paginator(tables, TABLES_ON_A_PAGE).get_page(request.GET.get("page"))
    sit_outs, fixtures = list(round_.sit_outs.all()), fixtures_by_id(record.event)
    place = {each.entry_id: each.get_kind_display() for each in sit_outs}
    numbered = gettext("Fixture %(number)s") if fixtures else gettext("Table %(number)s")
    for table in tables:
        place |= dict.fromkeys(table.entries, numbered % {"number": table.table})
    stage = next(each for each in record.stages if each.row.pk == round_.stage_id)
    unplaced = [] if stage.format.has_bracket else stage.format.due(stage.plain)
    movable = sorted({*place, *unplaced}, key=lambda entry: sort_key(names[entry]))
    seated = {entry for table in tables for entry in table.entries}
    free = [e for e in movable if e not in seated and not record.entries[e].withdrawn]
    fills_a_table = len(free) >= stage.format.fewest_entries(stage.plain.rules.game)
    takes_a_table = stage.format.has_draw and not (stage.format.has_bracket or stage.is_over)
    return {
        "stage": stage,
        "free": [(entry, names[entry], place.get(entry, "")) for entry in free]
        if fills_a_table and takes_a_table
        else [],
        "page": page,
        "links": round_links(record.event),
        "has_title": bool(round_.names.title(round_.number)),
        "date_form": DateForm(initial={"date": round_.date}),
        "tables": [
            (
                table,
                state_label(table.state, fixtures.get(table.id)),
                side_names(table.sides, names),
                round_.names.of(round_.number, table.slot),
            )
            for table in page
        ],
        "sit_outs": [(names[each.entry_id], each.get_kind_display()) for each in sit_outs],
        "warnings": from_json(round_.warnings),
        "movable": [(entry, names[entry], place.get(entry, "")) for entry in movable],
    }


@event_button()
def draw(request: StaffRequest, event: Event) -> HttpResponse:
    number, record = whole_number(request.POST.get("number")), load_event(event)
    if number == len(record.rounds) + 1:
        # The desk asks for the round after the last. A bracket may first complete a begun one.
        number = rounds.next_round_number(record)

    def draw_it() -> None:
        form = DateForm(request.POST)
        if event.fixture and "date" in request.POST and not form.is_valid():
            raise Refusal(say("not_a_date", "Enter a date."), "date")
        round_ = rounds.draw_round(event, number, request.user, confirm=confirmation(request))
        if event.fixture and form.is_valid():
            round_changes.set_round_date(round_, form.cleaned_data["date"], request.user)
            fixtures = Fixture.objects.filter(scorecard__round=round_)
            if clash := clash_on(round_.date, dict(fixtures.values_list("pk", "venue"))):
                messages.warning(request, words(clash))

    return press(
        request,
        draw_it,
        _round_page(event, number) if event.fixture else rounds_page(event),
        drawn_notice(record, number),
        then="" if "stay" in request.POST else reverse("desk:event", args=[event.pk]),
        look_again=gettext("Nothing is drawn yet. Read the note below first."),
    )


@event_button(Role.SCORER)
def start_ready(request: StaffRequest, event: Event) -> HttpResponse:
    desk = reverse("desk:event", args=[event.pk])
    return press(request, lambda: brackets.open_ready_matches(event, request.user), desk)


@event_button()
def undo(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    def take_back() -> None:
        round_changes.undo_round(event, number, request.user, confirm=confirmation(request))

    done = gettext("Round %(number)s is undone.") % {"number": number}
    if title := RoundNames(event.pk).title(number):
        done = gettext("Undone: %(round)s.") % {"round": words(title)}
    return press(request, take_back, rounds_page(event), done)


@event_button()
def swap(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    one, other = (whole_number(request.POST.get(name)) for name in ("one", "other"))
    return press(
        request,
        lambda: round_changes.swap_seats(event, number, one, other, request.user),
        _round_page(event, number) if event.fixture else rounds_page(event),
        gettext("Places swapped."),
    )


@event_button()
def add_table(request: StaffRequest, event: Event) -> HttpResponse:
    chosen = list(map(whole_number, request.POST.getlist("entries")))

    def open_it() -> None:
        sides = into_sides(chosen, load_event(event).current.format.side_size, {})
        rounds.add_table(event, sides, request.user, confirm=confirmation(request))

    return press(request, open_it, rounds_page(event), gettext("The table is open."))


@event_button()
def set_date(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, number=number)
    form = DateForm(request.POST, initial={"date": round_.date})

    def move() -> None:
        if not form.is_valid():
            raise Refusal(say("not_a_date", "Enter a date."), "date")
        if form.changes():
            day, confirm = form.cleaned_data["date"], confirmation(request)
            round_changes.set_round_date(round_, day, request.user, confirm=confirm)

    return press(request, move, _round_page(event, number), gettext("Saved."))
