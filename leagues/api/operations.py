"""A handler's one declaration, which both guards it and describes it in the schema."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import ApiView
from leagues.api.errors import FAULTS, Error
from leagues.api.paging import PageQuery
from leagues.api.shapes import Json, Shape
from leagues.models import Role

Handler = Callable[[Any], Any]
Decorator = Callable[[Handler], Callable[..., HttpResponseBase]]


def operation(
    summary: str,
    answer: Any = None,
    *,
    role: Role | None = None,
    body: Shape | Json | None = None,
    query: Shape | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    status: int = 200,
    media_types: Sequence[str] = ("application/json",),
) -> Decorator:
    """Run the handler only for a caller with at least `role`, and only with valid input.

    With no role, anyone may ask about what is public. A `body` given as a bare schema is left
    for the handler to check.

    The handler returns a row or a query set, which `answer` renders; or finished data or a
    response. With no `answer` the status is 204.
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
        extensions={"x-least-role": role.value} if role else None,
    )

    def decorate(handler: Handler) -> Callable[..., HttpResponseBase]:
        @wraps(handler)
        def guarded(view: ApiView, request: Request, **address: Any) -> HttpResponseBase:
            view.admit(role)
            view.find()
            view.read(query, checked_body)
            match result := handler(view):
                case HttpResponseBase():
                    return result
                case Model():
                    result = answer(result).data
                case QuerySet():
                    result = view.page(result, lambda rows: answer.item(rows, many=True).data)
            return Response(result, status)

        vars(guarded)["least_role"] = role
        return describe(guarded)

    return decorate
