"""The one reader of scorecards: their rows, their seats and the facts of their deals."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from leagues.core.versions import consistent_read
from leagues.models import Deal, Scorecard, Seat

Values = Sequence[Any]
Columns = tuple[str, ...]


def columns_of(model: type[Model], *without: str) -> Columns:
    return tuple(each.attname for each in model._meta.fields if each.attname not in without)


def read_scorecards(
    chosen: QuerySet[Scorecard] | int, columns: Columns, seat_columns: Columns
) -> Iterator[tuple[Values, list[Values], list[Any]]]:
    """Three queries, for one id or however many are chosen. `columns` begin with the id."""
    with consistent_read():
        answers = (
            (query(chosen) for query in _compiled(columns, seat_columns))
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
def _compiled(columns: Columns, seat_columns: Columns) -> list[Callable[[int], list[Any]]]:
    """Building these queries each time makes a save miss its target (docs/performance.md).

    This uses Django's SQL compiler, which is private: check it when upgrading Django.
    """

    def run(compiler: Any, sql: str, pk: int) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, [pk])
            return list(compiler.results_iter([cursor.fetchall()]))

    queries = _queries(Scorecard.objects.filter(pk=1), columns, seat_columns)
    compilers = (each.query.get_compiler(connection=connection) for each in queries)
    return [partial(run, compiler, compiler.as_sql()[0]) for compiler in compilers]


def select(sql: str, *parameters: int | str) -> list[Any]:
    """Plain SQL, for small, frequent queries that take longer to build than to run."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
