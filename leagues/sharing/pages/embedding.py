"""Public pages in another site's frame: `?embed` draws a page's content without what surrounds it.

`web/public/base.html` then extends `sharing/frame.html` in place of `base.html`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.http import urlencode

from leagues.sharing.pages.standings import standings_alone
from leagues.web.middleware import Handler
from leagues.web.public_pages import View

# Never list a page with a form: another site could trick a reader into sending it.
FRAMEABLE = frozenset(
    f"public:{name}"
    for name in (
        "event", "stage", "embed", "cross_table", "stage_cross_table", "bracket", "draw", "round",
        "keizer", "ladder", "lives", "prizes", "fixtures", "grid", "averages", "league",
        "latest_league", "team", "season", "ratings", "game_ratings", "records",
    )
)  # fmt: skip
# An event's own page tells much more than its table.
STAND_INS: dict[str, View] = {"public:event": standings_alone, "public:stage": standings_alone}
ALWAYS_FRAMED = "public:embed"
# The parameters that choose what a page shows.
CHOICES = ("stage", "category", "game", "page")
HEIGHT = 480


@dataclass(frozen=True)
class Frame:
    """`whole_page` is the address of the same thing with its surroundings."""

    whole_page: str
    template: str = "sharing/frame.html"


class Embedding:
    """The innermost middleware, so that the others see what it lets be framed."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: View, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> HttpResponse | None:
        route = route_of(request)
        if route not in FRAMEABLE or not ("embed" in request.GET or route == ALWAYS_FRAMED):
            return None
        _as_a_visitor(request)
        # Links that build on the query lead to whole pages.
        query = vars(request)["GET"] = request.GET.copy()
        query.pop("embed", None)
        whole_page = page_address(request)
        if route == ALWAYS_FRAMED:
            whole_page = request.path.removesuffix("embed/")
        vars(request)["frame"] = Frame(whole_page)
        try:
            response = STAND_INS.get(route, view)(request, *args, **kwargs)
        except Http404:
            # A browser would show a page that it may not frame as a broken one.
            response = render(request, "sharing/gone.html", status=404)
        vars(response)["xframe_options_exempt"] = True
        return response


def _as_a_visitor(request: HttpRequest) -> None:
    """Staff and players see in a frame what everyone sees, and so nothing private."""
    request.user = AnonymousUser()
    language = settings.LANGUAGE_COOKIE_NAME
    request.COOKIES = {name: value for name, value in request.COOKIES.items() if name == language}


def route_of(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def page_address(request: HttpRequest) -> str:
    """Without whatever else has stuck to the link on its way."""
    chosen = {name: request.GET[name][:100] for name in CHOICES if request.GET.get(name)}
    return f"{request.path}?{urlencode(chosen)}" if chosen else request.path


@dataclass(frozen=True)
class Snippet:
    """For `sharing/snippet.html`."""

    link: str
    title: str
    height: int = HEIGHT

    @property
    def source(self) -> str:
        return f"{self.link}{'&' if '?' in self.link else '?'}embed"
