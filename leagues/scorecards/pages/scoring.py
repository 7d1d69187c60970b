"""The score sheet, the correction of a deal, and the result form."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import Conflict, Refusal
from leagues.core.confirming import NeedsConfirmation
from leagues.models import Round
from leagues.scorecards.display import describing
from leagues.scorecards.display.log import log_lines
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.forms.deal import DealForm
from leagues.scorecards.pages.forms.inputs import ScoreForm
from leagues.scorecards.pages.forms.result import ResultForm, result_kinds
from leagues.scorecards.pages.keeper import Keeper, consequences, is_overtaken, posted_change
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.opening import OpenScorecard
from leagues.web.parameters import whole_number

RECENT_LOG = 20


def sheet_page(keeper: Keeper) -> HttpResponse:
    """The sheet, with the form for the next deal."""
    sheet, request = keeper.read(), keeper.request
    if request.method == "POST":
        # The form names its deal, so that a late retry cannot become the one after.
        number = whole_number(request.POST.get("number"), len(sheet.lines) + 1)
        return _save_deal(keeper, sheet, number, is_new=True)
    if "preview" in request.GET:
        return _preview_deal(keeper, sheet, len(sheet.lines) + 1)
    return _show_sheet(keeper, sheet)


def deal_page(keeper: Keeper, number: int) -> HttpResponse:
    sheet, request = keeper.read(), keeper.request
    if request.method == "POST":
        return _save_deal(keeper, sheet, number, is_new=False)
    if not 1 <= number <= len(sheet.lines) or not sheet.scorecard.round:
        return redirect(keeper.url("sheet"))
    if "preview" in request.GET:
        return _preview_deal(keeper, sheet, number)
    return _show_form(keeper, sheet, DealForm(sheet, number), number)


def result_page(keeper: Keeper, kind: str) -> HttpResponse:
    sheet, request = keeper.read(), keeper.request
    if kind not in result_kinds(sheet, from_table=keeper.from_table):
        raise Http404
    if request.method == "POST":
        return _save_result(keeper, sheet, ResultForm(sheet, kind, request.POST))
    if not sheet.scorecard.round:
        return redirect(keeper.url("sheet"))
    if "preview" in request.GET:
        return JsonResponse({"verdict": _result_verdict(ResultForm(sheet, kind, request.GET))})
    return _show_result(keeper, sheet, ResultForm(sheet, kind))


def back_to_sheet(
    keeper: Keeper, opened: OpenScorecard | None, notice: str, level: int = messages.SUCCESS
) -> HttpResponse:
    """The script gets the sheet in the same answer; so does a table whose link has just died."""
    sheet = keeper.read(opened)
    if not keeper.is_scripted and not keeper.is_shut_out(sheet):
        return keeper.go_to(keeper.url("sheet"), notice, level)
    messages.add_message(keeper.request, level, notice)
    response = _show_sheet(keeper, sheet)
    response["Content-Location"] = keeper.url("sheet")
    return response


def _show_sheet(keeper: Keeper, sheet: ScoreSheet) -> HttpResponse:
    number = len(sheet.lines) + 1
    is_open = sheet.scorecard.round and not sheet.opened.sheet.outcome
    return _show_form(keeper, sheet, DealForm(sheet, number) if is_open else None, number)


def _show_form(
    keeper: Keeper,
    sheet: ScoreSheet,
    form: DealForm | None,
    number: int,
    status: int = 200,
    **more: Any,
) -> HttpResponse:
    if not keeper.from_table:
        most = None if "history" in keeper.request.GET else RECENT_LOG
        more["log"] = log_lines(sheet, most)
        more["has_more_log"] = len(more["log"]) == most
    is_correction = more.pop("is_correction", number <= len(sheet.lines))
    return keeper.render(
        "scorecards/desk/sheet.html",
        sheet,
        status,
        tab="sheet",
        winners=describing.who_wins(sheet, sheet.opened.sheet.winners),
        stands=_as_it_stands(sheet),
        deals_in_game=0 if is_correction else _deals_to_play(sheet),
        form=form,
        number=number,
        is_correction=is_correction,
        action=keeper.url("deal", number) if is_correction else keeper.url("sheet"),
        **more,
    )


def _deals_to_play(sheet: ScoreSheet) -> int:
    match = sheet.opened.sheet.match
    limit = match.rules.deal_limit(match.sides) or 0
    return max(limit - (match.counted_deals if match.game_is_open else 0), 0) if limit > 1 else 0


def _preview_deal(keeper: Keeper, sheet: ScoreSheet, number: int) -> HttpResponse:
    form = DealForm(sheet, number, keeper.request.GET)
    try:
        verdict = describing.deal_verdict(sheet, number, form.values) if form.is_valid() else ""
    except Refusal:
        verdict = ""
    return JsonResponse({"verdict": verdict})


def _save_deal(keeper: Keeper, sheet: ScoreSheet, number: int, *, is_new: bool) -> HttpResponse:
    data = keeper.request.POST
    # After a conflict, the second scorer may add their deal instead of replacing the first's.
    number = whole_number(data.get("add_as"), number)
    if number < 1:
        raise Http404
    form = DealForm(sheet, number, data)
    try:
        if form.is_valid():
            opened = scorekeeping.save_deal(
                keeper.scorecard, number, form.values, posted_change(keeper)
            )
            return back_to_sheet(keeper, opened, _("Deal %(number)s saved.") % {"number": number})
        status, trouble = 400, _unchanged(keeper)
    except Refusal as refusal:
        sheet = keeper.read()
        form = DealForm(sheet, number, data)
        status, trouble = _explain(keeper, form, refusal)
    if "conflict" in trouble:
        number = min(number, len(sheet.lines) + 1)
        trouble |= _both_deals(sheet, form, number, is_new)
    else:
        trouble["is_correction"] = not is_new
    return _show_form(keeper, sheet, form, number, status, **trouble)


def _both_deals(sheet: ScoreSheet, form: DealForm, number: int, is_new: bool) -> dict[str, Any]:
    deals, is_over = sheet.opened.deals, bool(sheet.opened.sheet.outcome)
    return {
        "yours": describing.describe_deal(sheet, form.values),
        "theirs": describing.describe_deal(sheet, deals[number - 1])
        if number <= len(deals)
        else _as_it_stands(sheet),
        "add_as": len(deals) + 1 if is_new and number <= len(deals) and not is_over else None,
    }


def _as_it_stands(sheet: ScoreSheet) -> str:
    totals = {"totals": list(sheet.opened.sheet.match.totals)}
    return describing.describe_result(sheet, sheet.scorecard.result or totals)


def _unchanged(keeper: Keeper) -> dict[str, Any]:
    """A refused form keeps the version it was typed against, or it could overwrite unseen."""
    return {"version": whole_number(keeper.request.POST.get("version"))}


def _explain(keeper: Keeper, form: ScoreForm, refusal: Refusal) -> tuple[int, dict[str, Any]]:
    form.is_valid()
    if is_overtaken(refusal):
        latest = [] if keeper.from_table else log_lines(form.sheet, 1)
        return 409, {"conflict": True, "latest": latest}
    if isinstance(refusal, NeedsConfirmation):
        return 409, _unchanged(keeper) | consequences(keeper, refusal)
    form.refuse(refusal)
    return 409 if isinstance(refusal, Conflict) else 400, _unchanged(keeper)


def _show_result(
    keeper: Keeper, sheet: ScoreSheet, form: ResultForm, status: int = 200, **more: Any
) -> HttpResponse:
    kinds = result_kinds(sheet, from_table=keeper.from_table)
    action = keeper.url("result", form.kind)
    return keeper.render(
        "scorecards/desk/result.html",
        sheet,
        status,
        tab="result",
        stands=_as_it_stands(sheet),
        form=form,
        kinds=kinds,
        action=action,
        **more,
    )


def _result_verdict(form: ResultForm) -> str:
    """Empty while the result cannot be saved."""
    if not form.is_valid():
        return ""
    try:
        stored = scorekeeping.stored_result(form.sheet.opened, form.values)
    except Refusal:
        return ""
    return describing.result_verdict(form.sheet, stored)


def _save_result(keeper: Keeper, sheet: ScoreSheet, form: ResultForm) -> HttpResponse:
    data = keeper.request.POST
    if not form.is_valid():
        return _show_result(keeper, sheet, form, 400, **_unchanged(keeper))
    verdict = _result_verdict(form)
    # A slip read the wrong way round names the wrong winner, so the scorer sees the name first.
    if verdict and "counted_up" in form.fields and data.get("verdict") != verdict:
        return _show_result(
            keeper, sheet, form, 409, verdict=verdict, to_check=True, **_unchanged(keeper)
        )
    try:
        opened = scorekeeping.save_result(keeper.scorecard, form.values, posted_change(keeper))
    except Refusal as refusal:
        sheet = keeper.read()
        form = ResultForm(sheet, form.kind, data)
        status, trouble = _explain(keeper, form, refusal)
        theirs = _as_it_stands(sheet)
        if sheet.winners:
            theirs = f"{describing.who_wins(sheet, sheet.opened.sheet.winners)} {theirs}"
        return _show_result(
            keeper, sheet, form, status, verdict=verdict, yours=verdict, theirs=theirs, **trouble
        )
    notice = _("Table %(table)s saved. %(verdict)s") % {
        "table": sheet.scorecard.table,
        "verdict": verdict,
    }
    if keeper.from_table:
        return back_to_sheet(keeper, opened, notice)
    return keeper.go_to(desk_url(sheet.scorecard.event_id, sheet.scorecard.round), notice)


def desk_url(event_id: int, round_: Round | None) -> str:
    """The latest round goes unnamed, so that the desk moves on when the next is drawn."""
    address = reverse("desk:event", args=[event_id])
    if round_ and Round.objects.filter(event=event_id, number__gt=round_.number).exists():
        return f"{address}?round={round_.number}"
    return address
