"""Everything about a table but its score: seats, decks, link, time of play, voiding."""

from collections.abc import Callable
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import Refusal
from games.messages import say
from leagues.core.confirming import NeedsConfirmation
from leagues.core.names import alphabetical
from leagues.core.naming import event_wording
from leagues.decks import services as decks
from leagues.hosting.addresses import shareable_url
from leagues.models import Player, Scorecard, Substitute
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.desk import active_entries
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services import leavers, scorekeeping, seats, table_links
from leagues.web.forms import YEARS, EditForm
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, View, scorecard_view
from leagues.web.submitting import confirmation


def at_desk(page: View) -> View:
    @scorecard_view()
    def view(request: StaffRequest, scorecard: Scorecard, **rest: Any) -> HttpResponse:
        return page(Keeper(request, scorecard, request.user, "desk", scorecard.pk), **rest)

    return view


class TimeForm(EditForm, forms.Form):
    played_at = forms.DateTimeField(
        label=gettext_lazy("Time of play"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


def _set_time(keeper: Keeper) -> None:
    form = TimeForm(keeper.request.POST)
    if not form.is_valid() or form.cleaned_data["played_at"].year not in YEARS:
        raise Refusal(say("bad_time_of_play", "Enter a date and a time that exist."))
    if form.changes():
        scorekeeping.set_time_of_play(
            keeper.scorecard, form.cleaned_data["played_at"], keeper.actor
        )


def _set_substitute(keeper: Keeper) -> None:
    replaces, player = (whole_number(keeper.request.POST.get(n)) for n in ("replaces", "player"))
    confirm = confirmation(keeper.request)
    seats.set_substitute(keeper.scorecard, replaces, player or None, keeper.actor, confirm=confirm)


class DecksForm(EditForm, forms.Form):
    """One deck for the table, or one for each side."""

    def __init__(self, sheet: ScoreSheet, data: QueryDict | None = None) -> None:
        super().__init__(data)
        scorecard = sheet.scorecard
        held = [(_("Deck at this table"), scorecard.deck)]
        if scorecard.event.rules.game.deck_per_side:
            held = [
                (c.name, s.deck)
                for c, s in zip(sheet.columns, sheet.opened.first_seats, strict=True)
            ]
        self.offered = {
            *decks.suitable_decks(scorecard.event),
            *(deck for _l, deck in held if deck),
        }
        choices = [
            ("", "–"),
            *sorted(((d.pk, str(d)) for d in self.offered), key=lambda c: c[::-1]),
        ]
        for place, (label, deck) in enumerate(held):
            self.fields[f"deck_{place}"] = forms.IntegerField(
                label=label,
                initial=deck and deck.pk,
                required=False,
                widget=forms.Select(choices=choices),
            )


def _assign_decks(keeper: Keeper) -> None:
    form = DecksForm(keeper.read(), keeper.request.POST)
    if not form.is_valid():
        raise Refusal(say("unknown_deck", "The club has no such deck."))
    chosen = {name: field.initial for name, field in form.fields.items()} | form.changes()
    decks.assign_decks(keeper.scorecard, list(chosen.values()), keeper.actor)


CHANGES: dict[str, Callable[[Keeper], object]] = {
    "decks": _assign_decks,
    "hand_out": lambda keeper: decks.hand_out_decks(keeper.scorecard, keeper.actor),
    "time": _set_time,
    "revoke": lambda keeper: table_links.revoke_link(keeper.scorecard, keeper.actor),
    "renew": lambda keeper: table_links.renew_link(keeper.scorecard, keeper.actor),
    "substitute": _set_substitute,
}


def table_page(keeper: Keeper) -> HttpResponse:
    request, scorecard = keeper.request, keeper.scorecard
    done, error, asked = request.POST.get("do", ""), "", ""
    if done in CHANGES:
        try:
            CHANGES[done](keeper)
        except NeedsConfirmation as asking:
            error, asked = event_wording(scorecard.event)(asking.message), asking.fingerprint
        except Refusal as refusal:
            error = keeper.read().words(refusal.message)
        else:
            messages.success(request, _("Saved."))
            return redirect("desk:table", scorecard.pk)
    sheet = keeper.read()
    if not sheet.scorecard.round or sheet.scorecard.is_fixture:
        return redirect("desk:sheet", scorecard.pk)
    return keeper.render(
        "scorecards/desk/table.html",
        sheet,
        400 if error else 200,
        tab="table",
        errors={done: error},
        asked=asked,
        time_form=TimeForm(
            initial={"played_at": localtime(sheet.scorecard.played_at).strftime("%Y-%m-%dT%H:%M")}
        ),
        is_free_play=not sheet.scorecard.round.stage.kind.has_draw,
        decks_form=DecksForm(sheet, request.POST if done == "decks" else None),
        **_people(sheet),
        **_link(keeper),
    )


def _people(sheet: ScoreSheet) -> dict[str, Any]:
    scorecard, event = sheet.scorecard, sheet.scorecard.event
    opened, active = sheet.opened, dict(active_entries(event))
    sides = list(zip(opened.first_seats, sheet.columns, strict=True))
    present = [(seat.entry_id, column.name) for seat, column in sides if not seat.gone]
    away = [(s.entry_id, column.name) for s, column in sides if s.gone and s.entry_id in active]
    is_open = not (opened.sheet.outcome or event.fixture)
    takes_anyone = event.rules.game.come_and_go and not leavers.has_drawn_partners(opened)
    newcomers = [each for each in active.items() if takes_anyone and each[0] not in opened.entries]
    members = Player.objects.filter(club=event.club_id)
    regulars = members.filter(entries__seats__scorecard=scorecard)
    return {
        "present": present if is_open and leavers.may_leave(opened) else [],
        "may_join": away + newcomers if is_open else [],
        "partners": newcomers if opened.has_partners else [],
        "regulars": regulars,
        "reserves": alphabetical(
            members.filter(active=True, forgotten=False).exclude(pk__in=regulars)
        ),
        "substitutes": Substitute.objects.filter(seat__scorecard=scorecard).select_related(
            "player", "replaces"
        ),
    }


def _link(keeper: Keeper) -> dict[str, Any]:
    scorecard = keeper.scorecard
    path = table_links.link_paths(scorecard.event, [scorecard]).get(scorecard.pk)
    if path is None:
        return {}
    address = shareable_url(keeper.request, path)
    return {"link": address, "qr": segno.make_qr(address).svg_data_uri(scale=5, light="white")}
