"""Lists come a page at a time: `count`, `next`, `previous` and `results`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from leagues.api.shapes import Json, Output

USUAL_PAGE = 100
LARGEST_PAGE = 1000


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=USUAL_PAGE)


def page(
    address: str,
    asked: Json,
    rows: QuerySet[Any] | Sequence[Any],
    describe: Callable[[list[Any]], Any],
) -> Json:
    number, size = asked["page"], asked["page_size"]
    count = len(rows) if isinstance(rows, Sequence) else rows.count()
    start, end = (number - 1) * size, number * size
    return {
        "count": count,
        "next": replace_query_param(address, "page", number + 1) if end < count else None,
        "previous": replace_query_param(address, "page", number - 1) if start else None,
        "results": describe(list(rows[start:end])),
    }


@cache
def page_of(item: type[Output]) -> type[Output]:
    """An operation with this answer takes `PageQuery`, unless it names a subclass."""
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": item(many=True),
    }
    return type(f"{item.__name__}Page", (Output,), {**fields, "item": item})
