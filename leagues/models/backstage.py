"""Rows that no reader sees: those of an import being written, or being cleared away.

They belong to a club with a negative id, and appear or vanish when their `club` is changed.
Their entries and seats refer to real players and entries. So a query that goes from a player to
entries, or from an entry to seats, without naming a club or an event, has to use `on_show`.
"""

from typing import Any, TypeVar

from django.db import models
from django.db.models import Q, QuerySet
from django.db.models.deletion import Collector

Row = TypeVar("Row", bound=models.Model)

CLUB_OF = {"Seat": "scorecard__event__club", "EntryPlayer": "entry__event__club"}


def is_backstage(club_id: int) -> bool:
    return club_id < 0


def on_show(club: str) -> Q:
    """`club` is the way to a row's club. Negated, or SQLite would walk the index of clubs."""
    return ~Q(**{f"{club}__lt": 0})


class OnShow(models.Manager[Row]):
    """The default manager of clubs, events and imports. `_base_manager` has the rest too."""

    def get_queryset(self) -> QuerySet[Row]:
        club = "pk" if self.model._meta.model_name == "club" else "club"
        return super().get_queryset().filter(on_show(club))


def restrict_if_on_show(collector: Collector, field: Any, rows: QuerySet[Any], using: str) -> None:
    """A row backstage stops no deletion. Its import notices the change, and starts again."""
    shown = on_show(CLUB_OF[rows.model.__name__])
    models.CASCADE(collector, field, rows.exclude(shown), using)
    models.RESTRICT(collector, field, rows.filter(shown), using)
