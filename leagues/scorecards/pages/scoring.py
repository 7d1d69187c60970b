"""The score sheet, the correction of a deal, and the result form."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import Conflict, Refusal
from leagues.models import Round, Scorecard
from leagues.scorecards.display import describing
from leagues.scorecards.display.log import fixture_log, log_lines
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.fixture import show_fixture
from leagues.scorecards.pages.forms.deal import DealForm
from leagues.scorecards.pages.forms.inputs import ScoreForm
from leagues.scorecards.pages.forms.result import ResultForm, result_kinds
from leagues.scorecards.pages.keeper import Keeper, consequences, is_overtaken, posted_change
from leagues.scorecards.services import leavers, scorekeeping
from leagues.scorecards.services.editing import Unconfirmed
from leagues.scorecards.services.reports import rights_of
from leagues.web.parameters import whole_number

RECENT_LOG = 20
# With these, an open sheet asks what others have saved.
FOLLOWED_VERSION = "Kibitz-Version"
FOLLOWED_SINCE = "Kibitz-Seen"


def sheet_page(keeper: Keeper) -> HttpResponse:
    """The sheet, with the form for the next deal."""
    request = keeper.request
    if request.headers.get(FOLLOWED_VERSION) == str(keeper.scorecard.version):
        return HttpResponse(status=204)
    sheet = keeper.read()
    if FOLLOWED_VERSION in request.headers:
        changes = keeper.changes_since(sheet, request.headers.get(FOLLOWED_SINCE))
        return _show_sheet(keeper, sheet, changes=changes)
    if request.method == "POST" and not keeper.scorecard.is_fixture:
        # The form names its deal, so that a late retry cannot become the one after.
        number = whole_number(request.POST.get("number"), len(sheet.lines) + 1)
        return _save_deal(keeper, sheet, number, is_new=True)
    if "preview" in request.GET and sheet.takes_deals:
        return _preview_deal(keeper, sheet, len(sheet.lines) + 1)
    return _show_sheet(keeper, sheet)


def deal_page(keeper: Keeper, number: int) -> HttpResponse:
    sheet, request = keeper.read(), keeper.request
    if request.method == "POST" and not keeper.scorecard.is_fixture:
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


def back_to_sheet(keeper: Keeper, notice: str, level: int = messages.SUCCESS) -> HttpResponse:
    """The script gets the sheet in the same answer; so does a table whose link has just died."""
    sheet = keeper.read()
    if not keeper.is_scripted and (keeper.captain or not keeper.is_shut_out(sheet)):
        return keeper.go_to(keeper.url("sheet"), notice, level)
    messages.add_message(keeper.request, level, notice)
    response = _show_sheet(keeper, sheet)
    response["Content-Location"] = keeper.url("sheet")
    return response


def _show_sheet(keeper: Keeper, sheet: ScoreSheet, **more: Any) -> HttpResponse:
    number = len(sheet.lines) + 1
    is_open = sheet.scorecard.round and sheet.takes_deals and not sheet.opened.sheet.outcome
    return _show_form(keeper, sheet, DealForm(sheet, number) if is_open else None, number, **more)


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
        more["log"] = (fixture_log if sheet.scorecard.is_fixture else log_lines)(sheet, most)
        more["has_more_log"] = len(more["log"]) == most
    if sheet.scorecard.is_fixture:
        return show_fixture(keeper, sheet, **more)
    is_correction = more.pop("is_correction", number <= len(sheet.lines))
    return keeper.render(
        "scorecards/desk/sheet.html",
        sheet,
        status,
        tab="sheet",
        winners=describing.who_wins(sheet, sheet.opened.sheet.winners),
        stands=_as_it_stands(sheet),
        deals_in_game=0 if is_correction else sheet.deals_to_play,
        form=form,
        seats_may_change=leavers.may_leave(sheet.opened),
        number=number,
        is_correction=is_correction,
        action=keeper.url("deal", number) if is_correction else keeper.url("sheet"),
        **more,
    )


def _preview_deal(keeper: Keeper, sheet: ScoreSheet, number: int) -> HttpResponse:
    form = DealForm(sheet, number, keeper.request.GET)
    try:
        verdict = describing.deal_verdict(sheet, number, form.values) if form.is_valid() else ""
    except Refusal:
        verdict = ""
    return JsonResponse({"verdict": verdict})


def _save_deal(keeper: Keeper, sheet: ScoreSheet, number: int, *, is_new: bool) -> HttpResponse:
    data = keeper.request.POST
    # After a conflict, the second scorer says which deal theirs is.
    number = whole_number(data.get("add_as"), number)
    if number < 1:
        raise Http404
    form = DealForm(sheet, number, data)
    try:
        if form.is_valid():
            scorekeeping.save_deal(keeper.scorecard, number, form.values, posted_change(keeper))
            return back_to_sheet(keeper, _("Deal %(number)s saved.") % {"number": number})
        status, trouble = 400, _unchanged(keeper, sheet)
    except Refusal as refusal:
        sheet = keeper.read()
        form = DealForm(sheet, number, data)
        status, trouble = _explain(keeper, form, refusal)
    if "conflict" in trouble and _is_too_late(keeper, sheet):
        return _not_saved(keeper, describing.describe_deal(sheet, form.values))
    if "conflict" in trouble:
        number = min(number, len(sheet.lines) + 1)
        trouble |= _both_deals(form, number, is_new)
    replaces = number <= len(sheet.lines) and not _is_behind(keeper, sheet)
    is_correction = not is_new or (replaces and "conflict" not in trouble)
    return _show_form(keeper, sheet, form, number, status, is_correction=is_correction, **trouble)


def _is_too_late(keeper: Keeper, sheet: ScoreSheet) -> bool:
    """A player cannot replace another's result, but only answer it."""
    player, scorecard = keeper.player, sheet.scorecard
    return bool(player and scorecard.has_outcome and rights_of(player, scorecard).obstacle)


def _not_saved(keeper: Keeper, yours: str) -> HttpResponse:
    notice = _("Someone else entered the result first. Yours was not saved: %(yours)s")
    return back_to_sheet(keeper, notice % {"yours": yours}, messages.WARNING)


def _both_deals(form: DealForm, number: int, is_new: bool) -> dict[str, Any]:
    """A new deal from a page that fell behind may be any of those saved since, or the next."""
    sheet, deals = form.sheet, form.sheet.opened.deals
    at_stake = deals[number - 1 : None if is_new else number]
    theirs = [describing.describe_deal(sheet, facts) for facts in at_stake]
    may_add = (is_new or not theirs) and not sheet.opened.sheet.outcome
    return {
        "yours": describing.describe_deal(sheet, form.values),
        "theirs": theirs or [_as_it_stands(sheet)],
        "at_stake": list(enumerate(theirs, number)),
        "add_as": len(deals) + 1 if may_add else None,
    }


def _as_it_stands(sheet: ScoreSheet) -> str:
    if sheet.scorecard.state == Scorecard.State.UNPLAYED:
        return _("This board is not in play. See the fixture for why.")
    totals = {"totals": list(sheet.opened.sheet.match.totals)}
    return describing.describe_result(sheet, sheet.scorecard.result or totals)


def _is_behind(keeper: Keeper, sheet: ScoreSheet) -> bool:
    return posted_change(keeper).version != sheet.scorecard.version


def _unchanged(keeper: Keeper, sheet: ScoreSheet) -> dict[str, Any]:
    """A refused form keeps the version it was typed against, or it could overwrite unseen."""
    seen = keeper.request.POST.get("seen")
    return {
        "version": posted_change(keeper).version,
        "seen": str(whole_number(seen)),
        "changes": keeper.changes_since(sheet, seen) if _is_behind(keeper, sheet) else [],
    }


def _explain(keeper: Keeper, form: ScoreForm, refusal: Refusal) -> tuple[int, dict[str, Any]]:
    form.is_valid()
    if is_overtaken(refusal):
        changes = keeper.changes_since(form.sheet, keeper.request.POST.get("seen"))
        return 409, {"conflict": True, "changes": changes}
    if isinstance(refusal, Unconfirmed):
        return 409, _unchanged(keeper, form.sheet) | consequences(keeper, refusal)
    form.refuse(refusal)
    return 409 if isinstance(refusal, Conflict) else 400, _unchanged(keeper, form.sheet)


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
        return _show_result(keeper, sheet, form, 400, **_unchanged(keeper, sheet))
    verdict = _result_verdict(form)
    # A slip read the wrong way round names the wrong winner, so the scorer sees the name first.
    is_unseen = verdict and "counted_up" in form.fields and data.get("verdict") != verdict
    if is_unseen and not _is_behind(keeper, sheet):
        return _show_result(
            keeper, sheet, form, 409, verdict=verdict, to_check=True, **_unchanged(keeper, sheet)
        )
    try:
        scorekeeping.save_result(keeper.scorecard, form.values, posted_change(keeper))
    except Refusal as refusal:
        sheet = keeper.read()
        form = ResultForm(sheet, form.kind, data)
        status, trouble = _explain(keeper, form, refusal)
        if "conflict" in trouble and _is_too_late(keeper, sheet):
            return _not_saved(keeper, verdict)
        theirs = _as_it_stands(sheet)
        if sheet.winners:
            theirs = f"{describing.who_wins(sheet, sheet.opened.sheet.winners)} {theirs}"
        if "conflict" in trouble:
            trouble |= {"yours": verdict, "theirs": [theirs]}
        return _show_result(keeper, sheet, form, status, verdict=verdict, **trouble)
    notice = _("Table %(table)s saved. %(verdict)s") % {
        "table": sheet.scorecard.table,
        "verdict": verdict,
    }
    if keeper.player or sheet.scorecard.event.casual:
        notice = _("Saved.")
    elif sheet.scorecard.part_of_id:
        notice = _("Board %(number)s saved. %(verdict)s") % {
            "number": sheet.scorecard.board,
            "verdict": verdict,
        }
    if keeper.fixture_address:
        return keeper.go_to(keeper.fixture_address, notice)
    if keeper.from_table or sheet.scorecard.event.casual:
        return back_to_sheet(keeper, notice)
    return keeper.go_to(desk_url(sheet.scorecard.event_id, sheet.scorecard.round), notice)


def desk_url(event_id: int, round_: Round | None) -> str:
    """The latest round goes unnamed, so that the desk moves on when the next is drawn."""
    address = reverse("desk:event", args=[event_id])
    if round_ and Round.objects.filter(event=event_id, number__gt=round_.number).exists():
        return f"{address}?round={round_.number}"
    return address
