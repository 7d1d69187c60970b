"""Reading one scorecard's rows, which every saved deal does while it holds the event's lock.

Turning these querysets into SQL takes several times as long as running it, so that is done once.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.http import Http404

from leagues.models import Deal, Event, Round, Scorecard, Seat

Row = TypeVar("Row", bound=Model)


class Prepared:
    """A `values_list` whose only parameter is an id."""

    def __init__(self, build: Callable[[int], QuerySet[Any, Any]]) -> None:
        self.build = build

    @cached_property
    def compiled(self) -> tuple[Any, str]:
        compiler = self.build(1).query.get_compiler(connection=connection)
        return compiler, compiler.as_sql()[0]

    def rows(self, pk: int) -> list[Sequence[Any]]:
        compiler, sql = self.compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [pk])
            return list(compiler.results_iter([cursor.fetchall()]))


def _columns(model: type[Model], *deferred: str) -> list[str]:
    return [each.attname for each in model._meta.fields if each.attname not in deferred]


CARD, EVENT, SEAT = _columns(Scorecard), _columns(Event), _columns(Seat)
# A plan grows with the event, and a save must not.
ROUND = _columns(Round, "plan", "warnings")

_card = Prepared(
    lambda pk: Scorecard.objects.filter(pk=pk).values_list(
        *CARD, *(f"event__{name}" for name in EVENT), *(f"round__{name}" for name in ROUND)
    )
)
_seats = Prepared(lambda pk: Seat.objects.filter(scorecard=pk).values_list(*SEAT))
_facts = Prepared(lambda pk: Deal.objects.filter(scorecard=pk).values_list("facts"))


def _take(model: type[Row], names: list[str], values: Iterator[Any]) -> Row:
    return model.from_db(DEFAULT_DB_ALIAS, names, list(islice(values, len(names))))


def read_scorecard(pk: int) -> Scorecard:
    """With its event and its round."""
    rows = _card.rows(pk)
    if not rows:
        raise Http404
    values = iter(rows[0])
    scorecard = _take(Scorecard, CARD, values)
    scorecard.event = _take(Event, EVENT, values)
    if scorecard.round_id:
        scorecard.round = _take(Round, ROUND, values)
    return scorecard


def read_seats(scorecard: int) -> list[Seat]:
    return [_take(Seat, SEAT, iter(row)) for row in _seats.rows(scorecard)]


def read_facts(scorecard: int) -> list[Any]:
    return [facts for (facts,) in _facts.rows(scorecard)]
