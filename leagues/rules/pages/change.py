"""Changing an event's rules, with a look at the consequences first."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.errors import Refusal
from games.fields import Field
from leagues.core.naming import entry_names, side_names
from leagues.core.wording import Translated, words
from leagues.models import Event
from leagues.models.rounds import RoundNames
from leagues.rules.pages.forms import RulesForm
from leagues.rules.services.rule_changes import (
    RulesNeedConfirmation,
    RulesPreview,
    TableChange,
    change_rules,
)
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import confirmation, show_refusal
from scoring.sheet import Sheet, as_written


@event_view()
def change(request: StaffRequest, event: Event) -> HttpResponse:
    form = RulesForm(request, event.rules)
    context: dict[str, Any] = {"event": event, "form": form, "current_tab": "director:settings"}
    if form.is_valid() and "back" not in request.POST:
        try:
            change_rules(event, form.rules, request.user, confirm=confirmation(request))
        except RulesNeedConfirmation as pending:
            context |= _describe(event, pending.preview) | {"overtaken": "confirm" in request.POST}
            return render(request, "rules/preview.html", context)
        except Refusal as refusal:
            show_refusal(request, form, refusal)
        else:
            messages.success(request, gettext("The rules are saved."))
            return redirect("rules:change", event.pk)
    return render(request, "rules/change.html", context)


def _describe(event: Event, preview: RulesPreview) -> dict[str, Any]:
    names = entry_names(event, public=False)
    round_names = RoundNames(event.pk)
    old, new = preview.before.options, preview.after.options
    return {
        "preview": preview,
        "voided": [Translated(entries=names)(each.description) for each in preview.voided],
        "options": [
            (each.label, _in_words(each, old[each.name]), _in_words(each, new[each.name]))
            for each in preview.after.game.options
            if old[each.name] != new[each.name]
        ],
        "ranks": [(names[move.entry], move) for move in preview.ranks],
        "tables": [
            (change, round_names.of(change.round, change.before.slot), _seats(change, names))
            for change in preview.tables
        ],
    }


def _seats(change: TableChange, names: dict[int, str]) -> list[tuple[str, list[dict[str, Any]]]]:
    sheets = change.before.sheet, change.after.sheet
    return [
        (name, [_figures(sheet, side) for sheet in sheets])
        for side, name in enumerate(side_names(change.before.sides, names))
    ]


def _figures(sheet: Sheet, side: int) -> dict[str, Any]:
    rules = sheet.match.rules
    return {
        "totals": [as_written(game[side], rules) for game in sheet.match.game_totals],
        "won": side in sheet.winners,
    }


def _in_words(option: Field, value: Any) -> str:
    return gettext("not set") if value is None else words(option.name_of(value))
