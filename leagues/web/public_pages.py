"""What every public view of a club or an event starts with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from leagues.core.access import has_role, plays_in
from leagues.core.versions import consistent_read
from leagues.models import Club, Event
from leagues.web.private_pages import signed_in_player
from leagues.web.stamps import cache_until_changed, cache_until_club_changes

View = Callable[..., HttpResponse]


def event_page(view: View) -> View:
    """Turn the `club` and `event` slugs into `view(request, event, …)`.

    A public event's page is cached, so it must not depend on who asks. A private one opens
    for staff, and for those who play in it.
    """

    @require_safe
    @wraps(view)
    def wrapped(request: HttpRequest, club: str, event: str, **rest: Any) -> HttpResponse:
        with consistent_read():
            found = get_object_or_404(
                Event.objects.select_related("club"), club__slug=club, slug=event
            )
            if not found.public and not _is_insider(request, found):
                raise Http404
            with as_in_club(request, found.club):
                response = view(request, found, **rest)
        if found.public:
            return cache_until_changed(response, found)
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex"
        return response

    return wrapped


def _is_insider(request: HttpRequest, event: Event) -> bool:
    return has_role(request.user, event.club_id) or plays_in(
        signed_in_player(request, event.club_id, note_use=False), event.pk
    )


def club_page(view: View) -> View:
    """Turn the `club` slug into `view(request, club, …)`.

    The page is cached until anything in the club changes. Of who asks, it may depend only on
    `request.user`, and is then drawn afresh for those who are logged in.
    """

    @require_safe
    @wraps(view)
    def wrapped(request: HttpRequest, club: str, **rest: Any) -> HttpResponse:
        with consistent_read():
            found = get_object_or_404(Club, slug=club)
            with as_in_club(request, found):
                response = view(request, found, **rest)
            response.setdefault("Cache-Control", "no-cache")
            return cache_until_club_changes(response, found)

    return wrapped


@contextmanager
def as_in_club(request: HttpRequest, club: Club) -> Iterator[None]:
    """The club's time zone, and its language for a reader who asks for none of ours."""
    asked = request.headers.get("Accept-Language", "").lower()
    knows = {part.strip()[:2] for part in asked.split(",")} & dict(settings.LANGUAGES).keys()
    if not knows and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(club.language)
    with timezone.override(club.zone):
        yield


def render_event(
    request: HttpRequest, event: Event, template: str, /, **context: Any
) -> HttpResponse:
    """The template is named like the route whose tab it lies under."""
    name = PurePath(template).stem
    context = {"event": event, "club": event.club, "current_tab": f"public:{name}", **context}
    return render(request, template, context)
