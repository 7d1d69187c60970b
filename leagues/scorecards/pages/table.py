"""Everything about a table but its score: seats, decks, link, time of play, voiding."""

from collections.abc import Callable
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import Refusal
from games.messages import say
from leagues.decks import services as decks
from leagues.hosting.addresses import shareable_url
from leagues.models import Deck, Player, Scorecard, Substitute, User
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.desk import active_entries
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services import scorecards, seats, table_links
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, View, scorecard_view

YEARS = range(1900, 2200)


def at_desk(page: View) -> View:
    @scorecard_view()
    def view(request: StaffRequest, card: Scorecard, **rest: Any) -> HttpResponse:
        return page(Keeper(request, card, request.user, "desk", card.pk), **rest)

    return view


class TimeForm(forms.Form):
    played_at = forms.DateTimeField(
        label=gettext_lazy("Time of play"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


def _set_time(card: Scorecard, data: QueryDict, user: User | None) -> None:
    form = TimeForm(data)
    if not form.is_valid() or form.cleaned_data["played_at"].year not in YEARS:
        raise Refusal(say("bad_time_of_play", "Enter a date and a time that exist."))
    scorecards.set_time_of_play(card, form.cleaned_data["played_at"], user)


def _chosen_decks(data: QueryDict) -> list[int | None]:
    return [whole_number(data.get(name)) or None for name in data if name.startswith("deck_")]


CHANGES: dict[str, Callable[[Scorecard, QueryDict, User | None], object]] = {
    "decks": lambda card, data, user: decks.assign_decks(card, _chosen_decks(data), user),
    "hand_out": lambda card, data, user: decks.hand_out_decks(card, user),
    "time": _set_time,
    "revoke": lambda card, data, user: table_links.revoke_link(card, user),
    "renew": lambda card, data, user: table_links.renew_link(card, user),
    "substitute": lambda card, data, user: seats.set_substitute(
        card, whole_number(data.get("replaces")), whole_number(data.get("player")) or None, user
    ),
}


def table_page(keeper: Keeper) -> HttpResponse:
    request, card = keeper.request, keeper.card
    done, error = request.POST.get("do", ""), ""
    if done in CHANGES:
        try:
            CHANGES[done](card, request.POST, keeper.user)
        except Refusal as refusal:
            error = keeper.read().words(refusal.message)
        else:
            messages.success(request, _("Saved."))
            return redirect("desk:table", card.pk)
    sheet = keeper.read()
    if not sheet.card.round:
        return redirect("desk:sheet", card.pk)
    typed = _chosen_decks(request.POST) if done == "decks" else []
    return keeper.render(
        "scorecards/desk/table.html",
        sheet,
        400 if error else 200,
        tab="table",
        errors={done: error},
        time_form=TimeForm(initial={"played_at": sheet.card.played_at}),
        is_free_play=sheet.card.round.stage.format == "free",
        **_decks(sheet, typed),
        **_people(sheet),
        **_link(keeper),
    )


def _decks(sheet: ScoreSheet, typed: list[int | None]) -> dict[str, Any]:
    card = sheet.card
    if card.event.rules.game.deck_per_side:
        held = [seat.deck_id for seat in sheet.opened.seats]
        labels = [column.name for column in sheet.columns]
    else:
        held, labels = [card.deck_id], [_("Deck at this table")]
    offered = {*decks.suitable_decks(card.event), *Deck.objects.filter(pk__in=filter(None, held))}
    return {
        "decks": sorted(offered, key=lambda deck: (str(deck), deck.pk)),
        "holders": list(zip(labels, typed or held, strict=False)),
    }


def _people(sheet: ScoreSheet) -> dict[str, Any]:
    card, event = sheet.card, sheet.card.event
    present = {
        seat.entry_id: column.name
        for seat, column in zip(sheet.opened.seats, sheet.columns, strict=True)
        if not seat.gone
    }
    may_change = event.rules.game.come_and_go and not sheet.opened.sheet.outcome
    members = Player.objects.filter(club=event.club_id)
    regulars = members.filter(entries__seats__scorecard=card)
    return {
        "present": list(present.items()) if may_change else [],
        "may_join": [each for each in active_entries(event) if each[0] not in present]
        if may_change
        else [],
        "regulars": regulars,
        "reserves": members.filter(active=True, forgotten=False).exclude(pk__in=regulars),
        "substitutes": Substitute.objects.filter(seat__scorecard=card).select_related(
            "player", "replaces"
        ),
    }


def _link(keeper: Keeper) -> dict[str, Any]:
    card = keeper.card
    path = table_links.link_paths(card.event, [card]).get(card.pk)
    if path is None:
        return {}
    address = shareable_url(keeper.request, path)
    return {"link": address, "qr": segno.make_qr(address).svg_data_uri(scale=5, light="white")}
