"""The hidden club in which an import is written, and to which an undone one is moved."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.core.inserting import delete_rows
from leagues.core.turns import Steps, Turns
from leagues.models import Club, Entry, EntryPlayer, Event, Import, Player, Round, Scorecard, Stage
from leagues.models.backstage import on_show
from leagues.models.imports import Backstage
from scoring.formats.registry import FOR_IMPORTS

# Far longer than anyone waits for the write lock.
ABANDONED_AFTER = timedelta(minutes=2)
# Whatever refers to a row comes before it. With each, its way to the club and how many at once.
CLEARING_ORDER = (
    (Scorecard, "event__club", 250),
    (Round, "event__club", 500),
    (Entry, "event__club", 500),
    (Event, "club", 50),
    (Import, "club", 1),
    (Player, "club", 50),
)


def new_backstage() -> Club:
    """Not saved yet, so that it can be made in the transaction that first needs it."""
    number = 1 + secrets.randbits(48)
    return Club(pk=-number, slug=f"~{number}")


def open_backstage(backstage: Club) -> None:
    backstage.save(force_insert=True)
    Backstage.objects.create(club=backstage)


def keep_open(backstage: Club) -> bool:
    """False if it was taken for abandoned, as after a laptop's sleep."""
    return bool(_row_of(backstage).filter(is_closed=False).update(touched_at=timezone.now()))


def stand_in(backstage: Club, slug: str, format_: str = FOR_IMPORTS) -> Stage:
    """The stage of an event that holds rows on their way into a real one, or out of it."""
    now = timezone.now()
    event = Event.objects.create(club=backstage, slug=slug, date=now.date(), finished_at=now)
    return Stage.objects.create(event=event, number=1, format=format_)


def clear(backstage: Club) -> None:
    Turns(lambda: close(backstage)).take(clearing(backstage))


def close(backstage: Club) -> None:
    """Nothing more is written here. It also tells others that the clearing is seen to."""
    _row_of(backstage).update(is_closed=True, touched_at=timezone.now())


def clearing(backstage: Club) -> Steps:
    for model, club, at_once in CLEARING_ORDER:
        rows = model._base_manager.filter(**{club: backstage.pk}).order_by()
        while ids := list(rows.values_list("pk", flat=True)[:at_once]):
            delete_rows(model, _not_entered(ids) if model is Player else ids)
            yield None
    delete_rows(Club, [backstage.pk])


def clear_abandoned() -> None:
    """Remove what killed processes left behind."""
    abandoned = Backstage.objects.filter(touched_at__lt=timezone.now() - ABANDONED_AFTER)
    for row in list(abandoned.select_related("club")):
        with transaction.atomic():
            is_ours = abandoned.filter(pk=row.pk).update(is_closed=True, touched_at=timezone.now())
        if is_ours:
            clear(row.club)


def _not_entered(players: Sequence[int]) -> list[int]:
    """On PostgreSQL, someone may be entered in the moment of an undo. They go back to the club."""
    entered = EntryPlayer.objects.filter(on_show("entry__event__club"), player__in=players)
    clubs = dict(entered.values_list("player", "entry__event__club"))
    for player, club in clubs.items():
        Player.objects.filter(pk=player).update(club=club)
    return [player for player in players if player not in clubs]


def _row_of(backstage: Club) -> QuerySet[Backstage]:
    return Backstage.objects.filter(club=backstage.pk)
