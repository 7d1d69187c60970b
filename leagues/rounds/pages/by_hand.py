"""Typing in a draw that was made from a bag."""

import re
from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.fields import echo
from games.messages import say
from leagues.core.names import name_key
from leagues.core.naming import entry_names
from leagues.core.records import StageRecord, load_event
from leagues.core.start_numbers import start_numbers
from leagues.core.wording import words
from leagues.models import Event
from leagues.rounds.pages.staff import drawn_notice, rounds_page
from leagues.rounds.services import rounds
from leagues.web.forms import LONGEST_PASTE
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import confirmation, posted, submit

PARTNERS = r"[&+/]"


class BagForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    tables = forms.CharField(
        label=_("Tables"),
        help_text=_(
            "One table on each line, in seat order: numbers, or names with commas between."
        ),
        max_length=LONGEST_PASTE,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "placeholder": "3 8\n1 5"}),
    )
    byes = forms.CharField(label=_("Byes"), max_length=LONGEST_PASTE, required=False)
    rested = forms.CharField(
        label=_("Sitting out by agreement"), max_length=LONGEST_PASTE, required=False
    )
    absent = forms.CharField(label=_("Absent"), max_length=LONGEST_PASTE, required=False)

    def hand_draw(self, known: dict[str, int]) -> rounds.HandDraw:
        typed = self.cleaned_data
        tables = [_read(line, known, "tables") for line in typed["tables"].splitlines()]
        others = {
            name: [entry for side in _read(typed[name], known, name) for entry in side]
            for name in ("byes", "absent", "rested")
        }
        return rounds.HandDraw([table for table in tables if table], **others)


def _read(line: str, known: dict[str, int], field: str) -> list[list[int]]:
    """The sides that a line names."""
    if re.fullmatch(r"[\d\s,;:–&+/-]*", line):
        sides = re.split(r"[\s,;:–-]+", "&".join(map(str.strip, re.split(PARTNERS, line))))
    else:
        sides = re.split(r"[,;\t]", line)
    return [_side(side, known, field) for side in map(str.strip, sides) if side]


def _side(text: str, known: dict[str, int], field: str) -> list[int]:
    """The name of a fixed pair is one entry, although it reads like two partners."""
    entries = []
    for word in [text] if name_key(text) in known else map(str.strip, re.split(PARTNERS, text)):
        if name_key(word) not in known:
            message = say(
                "no_such_entry",
                "No entry has the name or number “%(word)s”.",
                word=echo(word or text),
            )
            raise Refusal(message, field)
        entries.append(known[name_key(word)])
    return entries


def _explain_partners(tables: forms.Field, stage: StageRecord) -> None:
    format_, largest = stage.format, max(stage.plain.rules.game.team_sizes)
    may_pair_up = any(len(entrant.people) < largest for entrant in stage.plain.active)
    if format_.side_size > 1 or (format_.shares_sides and may_pair_up):
        hint = _("Join partners with “&”, as in “3 & 8, 1 & 5”.")
        tables.help_text = f"{tables.help_text} {hint}"
    if format_.side_size > 1:
        tables.widget.attrs["placeholder"] = "3 & 8, 1 & 5"


@event_view()
def draw(request: StaffRequest, event: Event) -> HttpResponse:
    record = load_event(event)
    try:
        stage = rounds.stage_to_draw(record)
    except Refusal as refusal:
        messages.error(request, words(refusal.message))
        return redirect(rounds_page(event))
    names, numbers = entry_names(event, public=False), start_numbers(event.pk)
    due = sorted(stage.format.due(stage.plain) or (each.id for each in stage.plain.active))
    resting = " ".join(str(numbers[entry]) for entry in due if record.entries[entry].resting)
    number = rounds.next_round_number(record)
    form = BagForm(posted(request), initial={"number": number, "rested": resting})
    _explain_partners(form.fields["tables"], stage)

    def save() -> None:
        bearers = Counter(map(name_key, names.values()))
        known = {name_key(name): pk for pk, name in names.items() if bearers[name_key(name)] == 1}
        known |= {str(start): pk for pk, start in numbers.items()}
        typed, draw = form.cleaned_data["number"], form.hand_draw(known)
        rounds.draw_round(event, typed, request.user, draw, confirm=confirmation(request))

    done = drawn_notice(record, number)
    if response := submit(request, [form], save, rounds_page(event), done):
        return response
    groups = stage.format.groups(stage.plain)
    context = {
        "event": event,
        "current_tab": "director:rounds",
        "form": form,
        "number": number,
        "round_title": stage.format.round_titles(stage.plain).get(number),
        "due": [(numbers[entry], names[entry], groups.get(entry)) for entry in due],
    }
    return render(request, "rounds/by_hand.html", context)
