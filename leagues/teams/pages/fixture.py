"""The one view behind all of a fixture's forms, for staff and captains."""

from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect

from games.errors import Conflict, Refusal
from leagues.core.naming import wording_for
from leagues.scorecards.pages.keeper import Keeper, consequences, is_overtaken, posted_change
from leagues.scorecards.pages.scoring import back_to_sheet
from leagues.scorecards.services.editing import Unconfirmed
from leagues.teams.pages.fixture_forms import (
    DecisionForm,
    DisputeForm,
    FixtureForm,
    MoveForm,
    PostponeForm,
    ReplayForm,
    ScoreForm,
    WalkoverForm,
)
from leagues.teams.pages.line_up_forms import LineUpForm, SigningForm

SHARED: dict[str, type[FixtureForm]] = {
    "line-up": LineUpForm,
    "sign": SigningForm,
    "score": ScoreForm,
}
FOR_CAPTAINS = SHARED | {"dispute": DisputeForm}
FOR_STAFF = SHARED | {
    "postpone": PostponeForm,
    "move": MoveForm,
    "walkover": WalkoverForm,
    "decide": DecisionForm,
    "replay": ReplayForm,
}


def form_page(keeper: Keeper, name: str) -> HttpResponse:
    kind = (FOR_CAPTAINS if keeper.from_table else FOR_STAFF).get(name)
    if kind is None or not keeper.scorecard.is_fixture:
        raise Http404
    sheet, request = keeper.read(), keeper.request
    if request.method == "POST":
        return _save(keeper, kind(keeper, sheet, request.POST))
    if "preview" in request.GET:
        return JsonResponse({"verdict": kind(keeper, sheet, request.GET).verdict()})
    if not sheet.scorecard.round:
        return redirect(keeper.url("sheet"))
    return _show(keeper, kind(keeper, sheet))


def _save(keeper: Keeper, form: FixtureForm) -> HttpResponse:
    change = posted_change(keeper)
    # A refused form keeps the version it was typed against, or it could overwrite unseen.
    unchanged = {"version": str(change.version)}
    if not form.is_valid():
        return _show(keeper, form, 400, **unchanged)
    try:
        then = form.save(change)
    except Unconfirmed as asking:
        return _show(keeper, form, 409, **unchanged, **consequences(keeper, asking))
    except Refusal as refusal:
        if is_overtaken(refusal):
            return _show(keeper, form.over(keeper.read()), 409, is_overtaken=True)
        club = keeper.scorecard.event.club_id
        words = wording_for(refusal.message, club, public=keeper.from_table)
        field = refusal.field if refusal.field in form.fields else None
        form.add_error(field, words(refusal.message))
        return _show(keeper, form, 409 if isinstance(refusal, Conflict) else 400, **unchanged)
    return keeper.go_to(then, str(form.done)) if then else back_to_sheet(keeper, str(form.done))


def _show(keeper: Keeper, form: FixtureForm, status: int = 200, **more: Any) -> HttpResponse:
    if not form.is_tied_to_version:
        more["version"] = "0"
    return keeper.render(form.template, form.sheet, status, form=form, **more)
