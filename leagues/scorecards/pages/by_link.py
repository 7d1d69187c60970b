"""Letting in whoever holds a table's link or a captain's, for that one match."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from leagues.core.actors import TABLE_LINK
from leagues.models import UNFINISHED
from leagues.scorecards.pages.keeper import Keeper, mark_answered
from leagues.scorecards.services import table_links
from leagues.scorecards.services.captain_links import FIXTURE_TOKEN, find_captain
from leagues.web.private_pages import behind_a_link

View = Callable[..., HttpResponse]


def by_link(page: View) -> View:
    return behind_a_link(lambda request, token, **rest: _answer(request, token, page, rest))


def _answer(request: HttpRequest, token: str, page: View, rest: dict[str, Any]) -> HttpResponse:
    scorecard, captain = find_captain(token) or (table_links.find_scorecard(token), None)
    if scorecard is None:
        return closed(request, 404, is_captain=bool(FIXTURE_TOKEN.fullmatch(token)))
    # A captain goes on seeing the fixture, and the services refuse what is too late.
    if not captain and scorecard.state not in UNFINISHED:
        # The save that ended the match may come again, if its answer was lost.
        if table_links.was_saved(scorecard, request.POST.get("key", "")):
            return mark_answered(render(request, "scorecards/table_scoring/arrived.html"), "done")
        return closed(request, 410)
    if request.method == "POST" and table_links.is_over_limit(scorecard):
        return too_fast(request)
    with timezone.override(scorecard.event.club.zone):
        return page(Keeper(request, scorecard, TABLE_LINK, "table_scoring", token, captain), **rest)


def too_fast(request: HttpRequest) -> HttpResponse:
    response = render(request, "scorecards/table_scoring/too_fast.html", status=429)
    response["Retry-After"] = "60"
    return response


def closed(request: HttpRequest, status: int, *, is_captain: bool = False) -> HttpResponse:
    context = {"is_captain": is_captain}
    response = render(request, "scorecards/table_scoring/closed.html", context, status=status)
    return mark_answered(response, "closed")
