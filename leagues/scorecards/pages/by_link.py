"""Letting in whoever holds a table's link, for that one scorecard."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from leagues.core.actors import TABLE_LINK
from leagues.models import UNFINISHED
from leagues.scorecards.pages.keeper import Keeper, mark_answered
from leagues.scorecards.services import table_links

View = Callable[..., HttpResponse]


def by_link(page: View) -> View:
    """No cookie grants anything here, so a forged request gains nothing without the link."""

    @csrf_exempt
    @never_cache
    def view(request: HttpRequest, token: str, **rest: Any) -> HttpResponse:
        response = _answer(request, token, page, rest)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex"
        return response

    return view


def _answer(request: HttpRequest, token: str, page: View, rest: dict[str, Any]) -> HttpResponse:
    scorecard = table_links.find_scorecard(token)
    if scorecard is None:
        return _closed(request, 404)
    if scorecard.state not in UNFINISHED:
        # The save that ended the match may come again, if its answer was lost.
        if table_links.was_saved(scorecard, request.POST.get("key", "")):
            return mark_answered(render(request, "scorecards/table_scoring/arrived.html"), "done")
        return _closed(request, 410)
    if request.method == "POST" and table_links.is_over_limit(scorecard):
        response = render(request, "scorecards/table_scoring/too_fast.html", status=429)
        response["Retry-After"] = "60"
        return response
    with timezone.override(scorecard.event.club.zone):
        return page(Keeper(request, scorecard, TABLE_LINK, "table_scoring", token), **rest)


def _closed(request: HttpRequest, status: int) -> HttpResponse:
    response = render(request, "scorecards/table_scoring/closed.html", status=status)
    return mark_answered(response, "closed")
