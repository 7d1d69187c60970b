"""Lists come a page at a time: `count`, `next`, `previous` and `results`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from leagues.api.base import ApiView
from leagues.api.fields import Output

USUAL_PAGE = 100
LARGEST_PAGE = 1000


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=USUAL_PAGE)


def page(
    view: ApiView, rows: QuerySet[Any] | Sequence[Any], describe: Callable[[list[Any]], list[Any]]
) -> Response:
    """`describe` gets the page's rows all at once, so that it needs no query for each."""
    asked = view.query(PageQuery)
    number, size = asked["page"], asked["page_size"]
    count = len(rows) if isinstance(rows, Sequence) else rows.count()
    address = view.request.build_absolute_uri()
    start, end = (number - 1) * size, number * size
    return Response(
        {
            "count": count,
            "next": replace_query_param(address, "page", number + 1) if end < count else None,
            "previous": replace_query_param(address, "page", number - 1) if start else None,
            "results": describe(list(rows[start:end])),
        }
    )


@cache
def page_of(item: type[Output]) -> type[Output]:
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": item(many=True),
    }
    return type(f"{item.__name__}Page", (Output,), fields)
