"""The view behind every route: it finds what the address names, and reads the request."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from rest_framework.exceptions import NotAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.api import paging
from leagues.api.parsing import check_value
from leagues.api.shapes import Json, Shape
from leagues.core import access
from leagues.models import Club, Event, Role, Scorecard, User
from leagues.web.cache import cache_until_changed

CLUB = "clubs/<slug:club>/"
EVENT = CLUB + "events/<slug:event>/"
SCORECARD = "scorecards/<id:scorecard>/"

Row = TypeVar("Row")


class ApiView(APIView):
    """`operation` calls `admit`, `find` and `read` before a handler, and they set these."""

    club: Club
    event: Event
    scorecard: Scorecard
    role: Role | None
    query: Json
    body: Json
    # The id of the club in the address, if the caller is on its staff.
    staff_of: int | None = None

    @property
    def public(self) -> bool:
        """Whether the answer is for an outsider, who must not see hidden names."""
        return self.staff_of is None

    @property
    def user(self) -> User:
        if not isinstance(self.request.user, User):
            raise NotAuthenticated
        return self.request.user

    def admit(self, least: Role | None) -> None:
        """What is private is 404 to outsiders. Outside any club, only superusers have a role."""
        club_id, is_public = self.locate()
        caller = self.request.user
        if club_id is None:
            role = Role.OWNER if caller.is_superuser else None
        else:
            role = access.role_in(caller, club_id)
        if role is None and not is_public:
            raise Http404
        if least and role not in access.ROLES_FROM[least]:
            raise PermissionDenied if caller.is_authenticated else NotAuthenticated
        self.role, self.staff_of = role, club_id if role else None

    def locate(self) -> tuple[int | None, bool]:
        """Load the address's scorecard, event or club. Gives the club's id and if it is public."""
        address = self.kwargs
        if "scorecard" in address:
            self.scorecard = Scorecard.objects.select_related("event").get(pk=address["scorecard"])
            self.event = self.scorecard.event
        elif "event" in address:
            events = Event.objects.select_related("club")
            self.event = events.get(club__slug=address["club"], slug=address["event"])
        elif "club" in address:
            self.club = Club.objects.get(slug=address["club"])
            return self.club.pk, True
        else:
            return None, True
        return self.event.club_id, self.event.public

    def find(self) -> None:
        """Views override this to load what else the address names, such as a deck."""

    def read(self, query: Shape | None, body: Shape | None) -> None:
        if query:
            asked = self.request.query_params.dict()
            check_value(asked)
            self.query = query().run_validation(asked)
        if body:
            given = self.request.data
            # As a list, `null` is refused like any other body that is no object.
            self.body = body().run_validation([] if given is None else given)

    def save_changes(self, save: Callable[..., Row], row: Row, **more: Any) -> Row:
        """Apply a PATCH's body to the row, and hand it to the service that saves it."""
        for name, value in self.body.items():
            setattr(row, name, value)
        return save(row, self.user, **more)

    def page(
        self, rows: QuerySet[Any] | Sequence[Any], describe: Callable[[list[Any]], Any]
    ) -> Json:
        """`describe` gets the page's rows all at once, so that it needs no query for each."""
        return paging.page(self.request.build_absolute_uri(), self.query, rows, describe)

    def cached(self, data: Json) -> Response:
        """An answer that visitors without a token share until the event changes."""
        response = Response(data)
        return cache_until_changed(response, self.event) if self.public else response
