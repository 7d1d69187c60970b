"""Ticking who is here, adding whoever is new, and drawing the round for them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.messages import Ref, say
from leagues.core.names import alphabetical, sort_key
from leagues.core.naming import entry_names
from leagues.core.records import EventRecord, StageRecord, load_event
from leagues.core.wording import words
from leagues.events.services.set_up import enter_players
from leagues.models import Event
from leagues.rounds.pages.staff import drawn_notice, rounds_page
from leagues.rounds.services import rounds
from leagues.rounds.services.answers import save_answers
from leagues.web.forms import LONGEST_PASTE
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import confirmation, posted, submit
from scoring.formats.turnout import Turnout, check_takes_turnout

TICKS = ("present", "rested", "was_present", "was_rested", "shown")


class NewcomerForm(forms.Form):
    players = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_PASTE,
        required=False,
        widget=forms.TextInput({"list": "other-members", "autocomplete": "off"}),
    )
    guest = forms.BooleanField(label=_("Plays as a guest"), required=False)


class Ticks:
    """The `was_` sets are what was stored when the page was opened, and `shown` its entries."""

    def __init__(self, request: StaffRequest, record: EventRecord, due: list[int]) -> None:
        entries = [record.entries[entry] for entry in due]
        self.was_rested = self.rested = {each.pk for each in entries if each.resting}
        self.was_present = {each.pk for each in entries if each.coming} - self.rested
        checked_in = {each.pk for each in entries if each.checked_in and not record.rounds}
        self.present = self.was_present or checked_in - self.rested
        self.shown = self.due = set(due)
        self.stored = (self.was_present, self.was_rested)
        if request.method == "POST":
            self.present, self.rested, self.was_present, self.was_rested, self.shown = (
                set(map(whole_number, request.POST.getlist(name))).intersection(due)
                for name in TICKS
            )

    def check(self) -> None:
        if both := [Ref("entry", entry) for entry in sorted(self.present & self.rested)]:
            message = say(
                "here_and_excused", "Tick either here or excused for %(entries)s.", entries=both
            )
            raise Refusal(message)

    def catch_up(self) -> None:
        """Before a draw: tick what has come in since the page was opened, and have that seen."""
        present, rested = self.stored
        news = (present ^ self.was_present) | (rested ^ self.was_rested) | (self.due - self.shown)
        news -= self.changes().keys()
        self.was_present, self.was_rested, self.shown = present, rested, self.due
        if news:
            self.present = (self.present - news) | (present & news)
            self.rested = (self.rested - news) | (rested & news)
            message = say(
                "turnout_changed",
                "Not drawn yet. Entered or answered meanwhile: %(entries)s. Check their ticks.",
                entries=[Ref("entry", entry) for entry in sorted(news)],
            )
            raise Refusal(message)

    def changes(self) -> dict[int, bool | None]:
        """Only these are saved, so that an answer sent from a phone meanwhile stands."""
        changed = (self.present ^ self.was_present) | (self.rested ^ self.was_rested)
        ticked = dict.fromkeys(self.present, True) | dict.fromkeys(self.rested, False)
        return {entry: ticked.get(entry) for entry in changed}


@event_view()
def tick(request: StaffRequest, event: Event) -> HttpResponse:
    record = load_event(event)
    try:
        stage = rounds.stage_to_draw(record)
        check_takes_turnout(stage.format)
    except Refusal as refusal:
        messages.error(request, words(refusal.message))
        return redirect(rounds_page(event))
    due, number = stage.format.due(stage.plain), rounds.next_round_number(record)
    if whole_number(request.POST.get("number"), number) != number:
        # These ticks are for another round, and must not be offered for this one.
        messages.error(
            request, gettext("A round was drawn or undone meanwhile. Nothing was saved.")
        )
        return redirect(rounds_page(event))
    ticks, form = Ticks(request, record, due), NewcomerForm(posted(request))
    newcomer = form.cleaned_data["players"] if form.is_valid() else ""

    def save() -> None:
        ticks.check()
        if "add" in request.POST and not newcomer and not ticks.changes():
            raise Refusal(say("nobody_named", "Tick a member or type a name."), "players")
        with transaction.atomic():
            guest = form.cleaned_data["guest"]
            added = (
                enter_players(event, request.user, pasted=newcomer, guest=guest) if newcomer else []
            )
            answers = ticks.changes() | {entry.pk: True for entry in added}
            save_answers(event, answers, request.user)

    def draw() -> None:
        ticks.check()
        ticks.catch_up()
        rounds.draw_round(
            event,
            number,
            request.user,
            turnout=Turnout(sorted(ticks.present), sorted(ticks.rested)),
            confirm=confirmation(request),
        )

    # A name that was typed but not yet added would otherwise be left out of the round.
    if "draw" in request.POST and not newcomer:
        response = submit(request, [form], draw, rounds_page(event), drawn_notice(record, number))
    else:
        added = gettext("%(name)s is entered and ticked. The round is not drawn yet.")
        done = added % {"name": newcomer} if newcomer else gettext("The ticks are saved.")
        response = submit(request, [form], save, request.path, done)
    context = {"form": form, "ticks": ticks, "number": number}
    return response or render(request, "rounds/turnout.html", context | _about(record, stage, due))


def _about(record: EventRecord, stage: StageRecord, due: Iterable[int]) -> dict[str, Any]:
    event, names = record.event, entry_names(record.event, public=False)
    people = sorted(((entry, names[entry]) for entry in due), key=lambda each: sort_key(each[1]))
    guests, current = stage.plain.guests, record.current
    others = event.club.players.filter(active=True, forgotten=False).exclude(entries__event=event)
    return {
        "event": event,
        "current_tab": "director:rounds",
        "members": [each for each in people if each[0] not in guests],
        "guests": [each for each in people if each[0] in guests],
        "takes_newcomers": stage.row.number == 1 and not event.fixture,
        "others": alphabetical(others),
        "waits": current.format.waits_for_results(current.plain),
        "rounds_out": stage.format.describe_rounds_out(stage.plain.points),
    }
