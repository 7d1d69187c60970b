"""What every staff view starts with: the admin's log-in, a role, and the club's time zone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from leagues.core.access import ROLES_FROM, require_role
from leagues.models import Club, Event, Role, Scorecard, User

View = Callable[..., HttpResponse]


class StaffRequest(HttpRequest):
    """Templates read these too, to show the navigation and leave out what a role cannot do."""

    user: User
    club: Club
    event: Event | None
    may_direct: bool
    may_own: bool


def club_view(least: Role = Role.DIRECTOR) -> Callable[[View], View]:
    """Turn the `club` slug into `view(request, club, …)`."""

    def find(slug: str) -> tuple[Club, Club]:
        club = get_object_or_404(Club, slug=slug)
        return club, club

    return _staff_view("club", find, least)


def event_view(least: Role = Role.DIRECTOR) -> Callable[[View], View]:
    """Turn the `event` id into `view(request, event, …)`."""

    def find(pk: int) -> tuple[Event, Club]:
        event = get_object_or_404(Event.objects.select_related("club"), pk=pk)
        return event, event.club

    return _staff_view("event", find, least)


def scorecard_view(least: Role = Role.SCORER) -> Callable[[View], View]:
    """Turn the `scorecard` id into `view(request, scorecard, …)`."""

    def find(pk: int) -> tuple[Scorecard, Club]:
        scorecard = get_object_or_404(Scorecard.objects.select_related("event__club"), pk=pk)
        return scorecard, scorecard.event.club

    return _staff_view("scorecard", find, least)


def _staff_view(
    argument: str, find: Callable[[Any], tuple[object, Club]], least: Role
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: StaffRequest, **rest: Any) -> HttpResponse:
            subject, club = find(rest.pop(argument))
            enter_club(request, club, require_role(request.user, club.pk, least))
            vars(request)["event"] = subject if isinstance(subject, Event) else None
            with timezone.override(club.zone):
                return view(request, subject, **rest)

        guarded: View = admin.site.admin_view(wrapped)
        vars(guarded)["least_role"] = least
        return guarded

    return decorate


def enter_club(request: HttpRequest, club: Club, role: Role) -> None:
    vars(request).update(
        club=club, may_direct=role in ROLES_FROM[Role.DIRECTOR], may_own=role == Role.OWNER
    )
