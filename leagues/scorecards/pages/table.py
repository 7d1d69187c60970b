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
from leagues.core.actors import Actor
from leagues.decks import services as decks
from leagues.hosting.addresses import shareable_url
from leagues.models import Deck, Player, Scorecard, Substitute
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.desk import active_entries
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services import scorekeeping, seats, table_links
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, View, scorecard_view

YEARS = range(1900, 2200)


def at_desk(page: View) -> View:
    @scorecard_view()
    def view(request: StaffRequest, scorecard: Scorecard, **rest: Any) -> HttpResponse:
        return page(Keeper(request, scorecard, request.user, "desk", scorecard.pk), **rest)

    return view


class TimeForm(forms.Form):
    played_at = forms.DateTimeField(
        label=gettext_lazy("Time of play"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


def _set_time(scorecard: Scorecard, data: QueryDict, actor: Actor) -> None:
    form = TimeForm(data)
    if not form.is_valid() or form.cleaned_data["played_at"].year not in YEARS:
        raise Refusal(say("bad_time_of_play", "Enter a date and a time that exist."))
    scorekeeping.set_time_of_play(scorecard, form.cleaned_data["played_at"], actor)


def _chosen_decks(data: QueryDict) -> list[int | None]:
    return [whole_number(data.get(name)) or None for name in data if name.startswith("deck_")]


CHANGES: dict[str, Callable[[Scorecard, QueryDict, Actor], object]] = {
    "decks": lambda scorecard, data, actor: decks.assign_decks(
        scorecard, _chosen_decks(data), actor
    ),
    "hand_out": lambda scorecard, data, actor: decks.hand_out_decks(scorecard, actor),
    "time": _set_time,
    "revoke": lambda scorecard, data, actor: table_links.revoke_link(scorecard, actor),
    "renew": lambda scorecard, data, actor: table_links.renew_link(scorecard, actor),
    "substitute": lambda scorecard, data, actor: seats.set_substitute(
        scorecard,
        whole_number(data.get("replaces")),
        whole_number(data.get("player")) or None,
        actor,
    ),
}


def table_page(keeper: Keeper) -> HttpResponse:
    request, scorecard = keeper.request, keeper.scorecard
    done, error = request.POST.get("do", ""), ""
    if done in CHANGES:
        try:
            CHANGES[done](scorecard, request.POST, keeper.actor)
        except Refusal as refusal:
            error = keeper.read().words(refusal.message)
        else:
            messages.success(request, _("Saved."))
            return redirect("desk:table", scorecard.pk)
    sheet = keeper.read()
    if not sheet.scorecard.round:
        return redirect("desk:sheet", scorecard.pk)
    typed = _chosen_decks(request.POST) if done == "decks" else []
    return keeper.render(
        "scorecards/desk/table.html",
        sheet,
        400 if error else 200,
        tab="table",
        errors={done: error},
        time_form=TimeForm(initial={"played_at": sheet.scorecard.played_at}),
        is_free_play=sheet.scorecard.round.stage.format == "free",
        **_decks(sheet, typed),
        **_people(sheet),
        **_link(keeper),
    )


def _decks(sheet: ScoreSheet, typed: list[int | None]) -> dict[str, Any]:
    scorecard = sheet.scorecard
    if scorecard.event.rules.game.deck_per_side:
        held = [seat.deck_id for seat in sheet.opened.seats]
        labels = [column.name for column in sheet.columns]
    else:
        held, labels = [scorecard.deck_id], [_("Deck at this table")]
    offered = {
        *decks.suitable_decks(scorecard.event),
        *Deck.objects.filter(pk__in=filter(None, held)),
    }
    return {
        "decks": sorted(offered, key=lambda deck: (str(deck), deck.pk)),
        "holders": list(zip(labels, typed or held, strict=False)),
    }


def _people(sheet: ScoreSheet) -> dict[str, Any]:
    scorecard, event = sheet.scorecard, sheet.scorecard.event
    present = {
        seat.entry_id: column.name
        for seat, column in zip(sheet.opened.seats, sheet.columns, strict=True)
        if not seat.gone
    }
    may_change = event.rules.game.come_and_go and not sheet.opened.sheet.outcome
    members = Player.objects.filter(club=event.club_id)
    regulars = members.filter(entries__seats__scorecard=scorecard)
    return {
        "present": list(present.items()) if may_change else [],
        "may_join": [each for each in active_entries(event) if each[0] not in present]
        if may_change
        else [],
        "regulars": regulars,
        "reserves": members.filter(active=True, forgotten=False).exclude(pk__in=regulars),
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
