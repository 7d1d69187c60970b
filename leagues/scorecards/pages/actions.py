"""The changes to a scorecard that take one button."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import Refusal
from leagues.core.naming import event_wording
from leagues.models import Scorecard
from leagues.scorecards.pages.keeper import Keeper, consequences, is_overtaken, posted_change
from leagues.scorecards.pages.scoring import back_to_sheet, desk_url
from leagues.scorecards.services import disputes, scorekeeping, seats
from leagues.scorecards.services.editing import Change, Unconfirmed
from leagues.scorecards.services.opening import OpenScorecard
from leagues.teams.services import captains
from leagues.web.parameters import whole_number

Action = Callable[[Scorecard, QueryDict, Change], OpenScorecard]

TABLE_ACTIONS: dict[str, Action] = {
    "remove": lambda scorecard, data, change: scorekeeping.remove_deal(
        scorecard, whole_number(data.get("number")), change
    ),
    "close": lambda scorecard, data, change: scorekeeping.close_match(scorecard, change),
    "reopen": lambda scorecard, data, change: scorekeeping.reopen_match(scorecard, change),
}
CAPTAINS_ACTIONS: dict[str, Action] = TABLE_ACTIONS | {
    "hand_in": lambda fixture, data, change: captains.hand_in_fixture(fixture, change),
    "confirm": lambda fixture, data, change: captains.confirm_fixture(fixture, change),
}
PLAYERS_ACTIONS: dict[str, Action] = TABLE_ACTIONS | {
    "confirm": lambda scorecard, data, change: scorekeeping.confirm_result(scorecard, change),
    "dispute": lambda scorecard, data, change: disputes.dispute_result(
        scorecard, data.get("reason", ""), change
    ),
}
DESK_ACTIONS: dict[str, Action] = TABLE_ACTIONS | {
    "confirm": PLAYERS_ACTIONS["confirm"],
    "void": lambda scorecard, data, change: scorekeeping.void_match(
        scorecard, change, reason=data.get("reason", ""), replay="replay" in data
    ),
    "join": lambda scorecard, data, change: seats.join_table(
        scorecard,
        whole_number(data.get("entry")),
        change,
        [whole_number(each) for each in data.getlist("partner") if each],
    ),
    "leave": lambda scorecard, data, change: seats.leave_table(
        scorecard, whole_number(data.get("entry")), change
    ),
}
CARRIED_OVER = ("version", "number", "entry", "partner", "reason", "replay")


def act(keeper: Keeper, name: str) -> HttpResponse:
    action = _actions_of(keeper).get(name)
    if action is None:
        raise Http404
    if keeper.request.method != "POST":
        # After a log-in, the browser returns here with GET.
        return redirect(keeper.url("sheet"))
    data = keeper.request.POST
    try:
        opened = action(keeper.scorecard, data, posted_change(keeper))
    except Unconfirmed as warning:
        return keeper.render(
            "scorecards/desk/confirm.html",
            keeper.read(),
            409,
            action=keeper.url("act", name),
            carried={field: data[field] for field in CARRIED_OVER if field in data},
            **consequences(keeper, warning),
        )
    except Refusal as refusal:
        return back_to_sheet(keeper, _why_not(keeper, refusal), messages.ERROR)
    return _carry_on(keeper, name, opened)


def _actions_of(keeper: Keeper) -> dict[str, Action]:
    if not keeper.from_table:
        return DESK_ACTIONS
    if keeper.player:
        return PLAYERS_ACTIONS
    return CAPTAINS_ACTIONS if keeper.scorecard.is_fixture else TABLE_ACTIONS


def _why_not(keeper: Keeper, refusal: Refusal) -> str:
    if is_overtaken(refusal):
        return _("Someone else changed this scorecard first, so nothing was done. Check the sheet.")
    return event_wording(keeper.scorecard.event, public=keeper.from_table)(refusal.message)


def _carry_on(keeper: Keeper, name: str, opened: OpenScorecard) -> HttpResponse:
    scorecard = opened.scorecard
    if name in ("confirm", "dispute") and keeper.player:
        return back_to_sheet(keeper, _("Saved."))
    if name == "confirm" and scorecard.part_of_id:
        return keeper.go_to(keeper.fixture_address, _("Saved."))
    if name in ("confirm", "hand_in") and scorecard.is_fixture:
        return back_to_sheet(keeper, _("Saved."))
    if name == "confirm":
        notice = _("Table %(table)s confirmed.") % {"table": scorecard.table}
        return keeper.go_to(desk_url(scorecard.event_id, scorecard.round), notice)
    if name == "void" and (fresh := scorekeeping.rematch_of(scorecard)):
        notice = _("The match is void. This is the scorecard for its replay.")
        return keeper.go_to(reverse("desk:sheet", args=[fresh]), notice)
    notices = {
        "remove": _("Deal %(number)s removed.")
        % {"number": whole_number(keeper.request.POST.get("number"))},
        "close": _("The match is closed."),
        "reopen": _("The match is open again."),
        "void": _("The match is void."),
    }
    return back_to_sheet(keeper, notices.get(name, _("The seats are changed.")))
