"""The one reader of scorecards: their rows, their seats and the facts of their deals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from leagues.core.statements import Compiled, select_compiled
from leagues.core.versions import consistent_read
from leagues.models import Deal, Scorecard, Seat

Values = Sequence[Any]
Columns = tuple[Any, ...]  # Names, or expressions.


def columns_of(model: type[Model], *without: str) -> tuple[str, ...]:
    return tuple(each.attname for each in model._meta.fields if each.attname not in without)


def read_scorecards(
    chosen: QuerySet[Scorecard] | int, columns: Columns, seat_columns: Columns
) -> Iterator[tuple[Values, list[Values], list[Any]]]:
    """Three queries, for one id or however many are chosen. `columns` begin with the id."""
    with consistent_read():
        answers = (
            iter(select_compiled(_compiled(columns, seat_columns), chosen))
            if isinstance(chosen, int)
            else map(list, _queries(chosen, columns, seat_columns))
        )
        rows = next(answers)
        seat_rows, deal_rows = answers if rows else ([], [])
    seats: dict[int, list[Values]] = defaultdict(list)
    deals: dict[int, list[Any]] = defaultdict(list)
    for pk, *seat in seat_rows:
        seats[pk].append(seat)
    for pk, facts in deal_rows:
        deals[pk].append(facts)
    return ((row, seats[row[0]], deals[row[0]]) for row in rows)


def _queries(chosen: QuerySet[Scorecard], columns: Columns, seat_columns: Columns) -> Iterator[Any]:
    yield chosen.values_list(*columns)
    ids = chosen.order_by().values("pk")
    yield Seat.objects.filter(scorecard__in=ids).values_list("scorecard", *seat_columns)
    yield Deal.objects.filter(scorecard__in=ids).values_list("scorecard", "facts")


@cache
def _compiled(columns: Columns, seat_columns: Columns) -> list[Compiled]:
    return list(map(Compiled, _queries(Scorecard.objects.filter(pk=1), columns, seat_columns)))


def select(sql: str, *parameters: int | str) -> list[Any]:
    """Plain SQL, for small, frequent queries that take longer to build than to run."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
