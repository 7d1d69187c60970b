"""How a route is declared, and how that one declaration guards, reads and describes it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from leagues.api.errors import FAULTS, Error
from leagues.api.parsing import check_value
from leagues.api.shapes import Json, PageQuery, Shape
from leagues.core import access
from leagues.core.names import common_alphabet
from leagues.core.versions import consistent_read
from leagues.models import Club, Event, Player, Role, Scorecard, User
from leagues.models.backstage import is_backstage
from leagues.web.stamps import cache_until_changed

CLUB = "clubs/<slug:club>/"
EVENT = CLUB + "events/<slug:event>/"
SCORECARD = "scorecards/<id:scorecard>/"

Handler = Callable[[Any], Any]
Decorator = Callable[[Handler], Callable[..., HttpResponseBase]]


class ApiView(APIView):
    """Served at the address given as `at`."""

    address: str | None = None
    # Set before a handler runs, as far as the address and the declaration name them.
    club: Club
    event: Event
    scorecard: Scorecard
    role: Role | None
    query: Json
    body: Json
    # The id of the club in the address, if the caller is on its staff.
    staff_of: int | None = None

    def __init_subclass__(cls, at: str | None = None) -> None:
        cls.address = at

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with common_alphabet():
            return super().dispatch(request, *args, **kwargs)

    @property
    def public(self) -> bool:
        """Whether the answer is for an outsider, who must not see hidden names."""
        return self.staff_of is None

    @property
    def user(self) -> User:
        if not isinstance(self.request.user, User):
            raise NotAuthenticated
        return self.request.user

    @property
    def holder(self) -> Player | None:
        """The player whose personal link the caller holds."""
        return self.request.auth if isinstance(self.request.auth, Player) else None

    @property
    def actor(self) -> User | Player:
        return self.holder or self.user

    def admit(self, least: Role | None, players: bool = False) -> None:
        """What is private is 404 to outsiders. Outside any club, only superusers have a role."""
        club_id, is_public = self.locate()
        if club_id and is_backstage(club_id):
            raise Http404
        caller = self.request.user
        role = Role.OWNER if caller.is_superuser else self.membership(club_id)
        holder = self.holder
        if role is None and not is_public and not access.plays_in(holder, self.event_id):
            raise Http404
        as_staff = role in access.ROLES_FROM[least] if least else not players
        if not as_staff and not (players and holder and holder.club_id == club_id):
            raise PermissionDenied if caller.is_authenticated or holder else NotAuthenticated
        self.role, self.staff_of = role, club_id if role else None

    @property
    def event_id(self) -> int:
        """0 where what is private is no event."""
        if hasattr(self, "scorecard"):
            return self.scorecard.event_id
        return self.event.pk if hasattr(self, "event") else 0

    def membership(self, club_id: int | None) -> Role | None:
        return access.role_in(self.request.user, club_id) if club_id else None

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

    def reader(self, shape: Shape) -> Serializer[Any]:
        return shape()

    def read(self, query: Shape | None, body: Shape | None) -> None:
        if query:
            asked = self.request.query_params.dict()
            check_value(asked)
            self.query = self.reader(query).run_validation(asked)
        if body:
            given = self.request.data
            # A JSON `null` becomes a list, so that the serializer says it expects an object.
            self.body = self.reader(body).run_validation([] if given is None else given)

    def page(
        self, rows: QuerySet[Any] | Sequence[Any], describe: Callable[[list[Any]], Any]
    ) -> Json:
        """`describe` gets the page's rows all at once, so that it needs no query for each."""
        number, size = self.query["page"], self.query["page_size"]
        count = len(rows) if isinstance(rows, Sequence) else rows.count()
        start, end = (number - 1) * size, number * size
        url = self.request.build_absolute_uri()
        return {
            "count": count,
            "next": replace_query_param(url, "page", number + 1) if end < count else None,
            "previous": replace_query_param(url, "page", number - 1) if start else None,
            "results": describe(list(rows[start:end])),
        }

    def cached(self, data: Json) -> Response:
        """An answer that visitors without a token share until the event changes."""
        response = Response(data)
        return cache_until_changed(response, self.event) if self.public else response


def operation(
    summary: str,
    answer: Any = None,
    *,
    role: Role | None = None,
    players: bool = False,
    body: Shape | Json | None = None,
    query: Shape | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    status: int = 200,
    media_types: Sequence[str] = ("application/json",),
) -> Decorator:
    """Run the handler only for a caller with at least `role`, and only with valid input.

    With no role, anyone may ask about what is public. `players` lets in the club's members by
    their personal links: beside the `role`, or else alone. A `body` given as a bare schema is
    left for the handler to check.

    The handler returns an object for `answer` to render (for `page_of`, all the rows), or else a
    finished dict or response. With no `answer` the status is 204.

    A GET sees one moment from start to end, and so does the rendering of what a write returns.
    """
    item = getattr(answer, "item", None)
    query = query or (PageQuery if item else None)
    checked_body = body if isinstance(body, type) else None
    status = 204 if answer is None else status
    describe = extend_schema(
        summary=summary,
        request=body,
        responses={(status, media_type): answer for media_type in media_types}
        | {(code, "application/json"): OpenApiResponse(Error, FAULTS[code]) for code in FAULTS},
        parameters=[*parameters, query] if query else parameters,
        extensions=({"x-least-role": role.value} if role else {})
        | ({"x-players": True} if players else {}),
    )

    def respond(view: ApiView, result: Any) -> HttpResponseBase:
        if result is None or isinstance(result, dict):
            return Response(result, status)
        if isinstance(result, HttpResponseBase):
            return result
        with consistent_read():
            if item:
                return Response(view.page(result, lambda rows: item(rows, many=True).data))
            return Response(answer(result).data, status)

    def decorate(handler: Handler) -> Callable[..., HttpResponseBase]:
        @wraps(handler)
        def guarded(view: ApiView, request: Request, **address: Any) -> HttpResponseBase:
            with consistent_read() if request.method in SAFE_METHODS else nullcontext():
                view.admit(role, players)
                view.find()
                view.read(query, checked_body)
                return respond(view, handler(view))

        vars(guarded).update(least_role=role, for_players=players)
        return describe(guarded)

    return decorate
