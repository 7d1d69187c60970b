"""What every staff view starts with: the admin's log-in, a role, and the club's time zone."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_POST

from leagues.core.access import require_role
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
    return _staff_view("club", Club.objects.all(), "slug", lambda club: club, least)


def event_view(least: Role = Role.DIRECTOR) -> Callable[[View], View]:
    """Turn the `event` id into `view(request, event, …)`."""
    events = Event.objects.select_related("club")
    return _staff_view("event", events, "pk", attrgetter("club"), least)


def event_button(least: Role = Role.DIRECTOR) -> Callable[[View], View]:
    return lambda view: event_view(least)(require_POST(view))


def scorecard_view(least: Role = Role.SCORER) -> Callable[[View], View]:
    """Turn the `scorecard` id into `view(request, scorecard, …)`."""
    scorecards = Scorecard.objects.select_related("event__club")
    return _staff_view("scorecard", scorecards, "pk", attrgetter("event.club"), least)


def superuser_view(view: View) -> View:
    """For what concerns the whole installation."""

    @wraps(view)
    def wrapped(request: StaffRequest, **rest: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **rest)

    guarded: View = admin.site.admin_view(wrapped)
    return guarded


def _staff_view(
    argument: str, rows: QuerySet[Any], key: str, club_of: Callable[[Any], Club], least: Role
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: StaffRequest, **rest: Any) -> HttpResponse:
            subject = get_object_or_404(rows, **{key: rest.pop(argument)})
            club = club_of(subject)
            role = require_role(request.user, club.pk, least)
            request.club, request.event = club, subject if isinstance(subject, Event) else None
            request.may_direct, request.may_own = role != Role.SCORER, role == Role.OWNER
            with timezone.override(club.zone):
                return view(request, subject, **rest)

        guarded: View = admin.site.admin_view(wrapped)
        vars(guarded)["least_role"] = least
        return guarded

    return decorate
