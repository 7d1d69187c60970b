"""The one reader of scorecards: their rows, their seats and the facts of their deals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Model, QuerySet

from leagues.core.versions import consistent_read
from leagues.models import Deal, Scorecard, Seat

Values = Sequence[Any]


def columns_of(model: type[Model], *without: str) -> list[str]:
    return [each.attname for each in model._meta.fields if each.attname not in without]


def read_scorecards(
    chosen: QuerySet[Scorecard], columns: Sequence[str], seat_columns: Sequence[str]
) -> Iterator[tuple[Values, list[Values], list[Any]]]:
    """Three queries, however many there are. `columns` begin with the id."""
    ids = chosen.order_by().values("pk")
    seats: dict[int, list[Values]] = defaultdict(list)
    deals: dict[int, list[Any]] = defaultdict(list)
    with consistent_read():
        rows = list(chosen.values_list(*columns))
        for pk, *seat in Seat.objects.filter(scorecard__in=ids).values_list(
            "scorecard", *seat_columns
        ):
            seats[pk].append(seat)
        for pk, facts in Deal.objects.filter(scorecard__in=ids).values_list("scorecard", "facts"):
            deals[pk].append(facts)
    return ((row, seats[row[0]], deals[row[0]]) for row in rows)
