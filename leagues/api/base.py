"""What every route builds on: finding things as the caller may see them, and being described."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from leagues.api.errors import Error
from leagues.api.fields import Input
from leagues.api.parsing import check_value
from leagues.core import access
from leagues.models import Club, Event, Role, Scorecard, User
from leagues.web.cache import cache_until_changed

CLUB = "clubs/<slug:club>/"
EVENT = CLUB + "events/<slug:event>/"
SCORECARD = "scorecards/<id:scorecard>/"

Method = TypeVar("Method", bound=Callable[..., Any])
Row = TypeVar("Row")


class ApiView(APIView):
    """A handler first calls `club`, `event` or `scorecard`, with the least role it needs.

    With no role, anyone may read what is public.
    """

    # The id of the club that was looked up, if the caller is on its staff.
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

    def club(self, least: Role | None = None) -> Club:
        club = get_object_or_404(Club, slug=self.kwargs["club"])
        self.admit(club.pk, least, is_public=True)
        return club

    def event(self, least: Role | None = None) -> Event:
        events = Event.objects.select_related("club")
        event = get_object_or_404(events, club__slug=self.kwargs["club"], slug=self.kwargs["event"])
        self.admit(event.club_id, least, is_public=event.public)
        return event

    def scorecard(self, least: Role | None = None) -> Scorecard:
        scorecards = Scorecard.objects.select_related("event")
        scorecard = get_object_or_404(scorecards, pk=self.kwargs["scorecard"])
        self.admit(scorecard.event.club_id, least, is_public=scorecard.event.public)
        return scorecard

    def admit(self, club_id: int, least: Role | None, *, is_public: bool) -> None:
        """To outsiders, what is private does not exist."""
        role = access.role_in(self.request.user, club_id)
        if role is None and not is_public:
            raise Http404
        if least and role not in access.ROLES_FROM[least]:
            raise PermissionDenied if self.request.user.is_authenticated else NotAuthenticated
        self.staff_of = club_id if role else None

    def body(self, shape: type[Input]) -> dict[str, Any]:
        given = self.request.data
        return _read(shape, [] if given is None else given)  # `null` is no object either.

    def query(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        given = self.request.query_params.dict()
        check_value(given)
        return _read(shape, given)

    def cached(self, data: Any, event: Event) -> Response:
        """An answer that visitors without a token share until the event changes."""
        response = Response(data)
        return cache_until_changed(response, event) if self.public else response


def _read(shape: type[Serializer[Any]], given: Any) -> dict[str, Any]:
    values: dict[str, Any] = shape().run_validation(given)
    return values


FAULTS = {
    400: "Bad input.",
    401: "The token is missing or unknown.",
    403: "The caller's role does not allow this.",
    404: "It does not exist, or it is private.",
    409: "It conflicts with the current state.",
    413: "The body is too large.",
    429: "Too many writes. See `Retry-After`.",
    503: "The database cannot be reached. See `Retry-After`.",
}


def operation(
    summary: str,
    answer: Any = None,
    *,
    body: Any = None,
    query: Sequence[type[Serializer[Any]] | OpenApiParameter] = (),
    status: int = 200,
    role: Role | None = None,
) -> Callable[[Method], Method]:
    """Describe a handler for the schema. With no `answer` it gives 204."""
    responses: Mapping[int, Any] = {
        (204 if answer is None else status): answer,
        **{code: OpenApiResponse(Error, text) for code, text in FAULTS.items()},
    }
    describe = extend_schema(
        summary=summary,
        request=body,
        responses=dict(responses),
        parameters=list(query),
        extensions={"x-least-role": role.value} if role else None,
    )

    def decorate(handler: Method) -> Method:
        vars(handler)["least_role"] = role
        return describe(handler)

    return decorate


def attributes(row: object, shape: type[Serializer[Any]], **given: Any) -> dict[str, Any]:
    """An answer of this shape: what is `given`, and the row's attributes for the rest."""
    names = vars(shape)["_declared_fields"]
    return {name: given[name] if name in given else getattr(row, name) for name in names}


def assign(row: Row, values: Mapping[str, Any]) -> Row:
    for name, value in values.items():
        setattr(row, name, value)
    return row
