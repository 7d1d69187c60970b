"""Scoring on one phone with no account. The browser sends the whole match with every request.

Nothing is stored here, so the same request gives the same answer, however often it is retried.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import Conflict, Refusal
from games.messages import say
from games.registry import GAMES
from leagues.core.wording import Translated, words
from leagues.quick_play.display import rules_in_words
from leagues.quick_play.pages.forms import NamesForm
from leagues.scorecards.display import describing
from leagues.scorecards.display.score_sheet import MatchSheet, match_sheet
from leagues.scorecards.pages.forms.deal import DealForm
from leagues.scorecards.pages.keeper import mark_answered
from leagues.web.parameters import whole_number
from leagues.web.submitting import posted, show_refusal
from scoring.quick_match import EndsEarlier, QuickMatch

CHANGED_MEANWHILE = say(
    "match_changed",
    "The match has changed since this page was shown. Check the sheet, and try again.",
)


def set_up(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    form = NamesForm(GAMES[game], posted(request))
    if form.is_valid():
        try:
            return Pad(request, _new_id(), form.match()).show_saved()
        except Refusal as refusal:
            show_refusal(request, form, refusal)
    status = 400 if form.is_bound else 200
    response = render(request, "quick_play/set_up.html", {"form": form}, status=status)
    return mark_answered(response, "refused" if form.is_bound else "done")


def match_page(request: HttpRequest, secret: str, number: int | None = None) -> HttpResponse:
    """With a `number`, that deal's correction. `secret` only tells the browser which match."""
    if request.method != "POST":
        return render(request, "quick_play/waiting.html", {"id": secret})
    try:
        pad = Pad(request, secret, _posted_match(request))
    except Refusal as refusal:
        context = {"fault": words(refusal.message)}
        return mark_answered(
            render(request, "quick_play/lost.html", context, status=400), "refused"
        )
    action, is_there = request.POST.get("do", ""), 1 <= (number or 0) <= len(pad.match.deals)
    if "preview" in request.GET:
        return JsonResponse({"verdict": pad.verdict(number)})
    if action == "save":
        return pad.save_deal(number if is_there else None)
    if action == "again":
        return Pad(request, _new_id(), pad.match.again()).show_saved()
    if action in ("remove", "close", "reopen"):
        return pad.press(action, number if is_there else None)
    return pad.show(number if is_there else None)


def _new_id() -> str:
    return secrets.token_hex(6)


def _posted_match(request: HttpRequest) -> QuickMatch:
    try:
        given = json.loads(request.POST.get("match", ""))
    except (ValueError, RecursionError):
        given = None
    return QuickMatch.from_json(given)


@dataclass(frozen=True)
class Pad:
    """One request's match. `correcting` is a deal's number, or none for the next deal."""

    request: HttpRequest
    id: str
    match: QuickMatch

    @property
    def sheet(self) -> MatchSheet:
        return match_sheet(self.match.sheet, self.match.deals, Translated(sides=self.match.names))

    @property
    def address(self) -> str:
        return reverse("quick_play:sheet", args=[self.id])

    def verdict(self, correcting: int | None) -> str:
        form = DealForm(self.sheet, number := self._number(correcting), self.request.POST)
        try:
            return (
                describing.deal_verdict(self.sheet, number, form.values) if form.is_valid() else ""
            )
        except Refusal:
            return ""

    def save_deal(self, correcting: int | None) -> HttpResponse:
        form = DealForm(self.sheet, number := self._number(correcting), self.request.POST)
        if not correcting and self.match.sheet.outcome:
            return self.show(None, fault=_("The match was over before this deal."))
        if not form.is_valid():
            return self.show(correcting, form, 400)
        try:
            saved = self._changed(
                lambda at: self.match.with_deal(number, form.values, may_end_at=at)
            )
        except Refusal as refusal:
            form.refuse(refusal)
            return self.show(correcting, form, 400, saving_ends_at=_end_of(refusal))
        return saved.show_saved(_("Deal %(number)s saved.") % {"number": number})

    def press(self, action: str, correcting: int | None) -> HttpResponse:
        match, number = self.match, correcting or len(self.match.deals)
        try:
            if action == "remove":
                saved = self._changed(lambda at: match.without_deal(number, may_end_at=at))
                # There is no log to look it up in, should the tap have been a slip.
                what = describing.describe_deal(self.sheet, match.deals[number - 1])
                return saved.show_saved(
                    f"{_('Deal %(number)s removed.') % {'number': number}} {what}"
                )
            if action == "close":
                return self._changed(lambda _at: match.ended()).show_saved()
            reopened = self._changed(lambda _at: match.reopened())
            return reopened.show_saved(_("The match is open again."))
        except Refusal as refusal:
            fault, at = self.sheet.words(refusal.message), _end_of(refusal)
            return self.show(correcting, status=400, fault=fault, removing_ends_at=at)

    def show_saved(self, notice: str = "") -> HttpResponse:
        response = self.show(None, notice=notice)
        response["Content-Location"] = self.address
        return response

    def show(
        self,
        correcting: int | None,
        form: DealForm[MatchSheet] | None = None,
        status: int = 200,
        **context: Any,
    ) -> HttpResponse:
        sheet, number = self.sheet, self._number(correcting)
        if form is None and (correcting or not sheet.scored.outcome):
            form = DealForm(sheet, number)
        context |= {
            "id": self.id,
            "match": self.match,
            "match_as_json": json.dumps(self.match.as_json(), separators=(",", ":")),
            "sheet": sheet,
            "rules": rules_in_words(self.match.rules),
            "winners": describing.who_wins(sheet, sheet.scored.winners),
            "form": form,
            "number": number,
            "is_correction": bool(correcting),
            "action": reverse("quick_play:deal", args=[self.id, correcting])
            if correcting
            else self.address,
        }
        response = render(self.request, "quick_play/sheet.html", context, status=status)
        return mark_answered(response, "done" if status == 200 else "refused")

    def _number(self, correcting: int | None) -> int:
        return correcting or len(self.match.deals) + 1

    def _changed(self, change: Callable[[int], QuickMatch]) -> "Pad":
        """`change` gets the deal at which the scorer has agreed that the match may end."""
        data = self.request.POST
        if whole_number(data.get("version")) != self.match.version:
            raise Conflict(CHANGED_MEANWHILE)
        return Pad(self.request, self.id, change(whole_number(data.get("ends_at"))))


def _end_of(refusal: Refusal) -> int | None:
    return refusal.kept if isinstance(refusal, EndsEarlier) else None
