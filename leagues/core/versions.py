"""Raising versions. A version ahead of the published one is the only to-do list."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from leagues.core.statements import write_soon
from leagues.models import Event
from leagues.models.versioned import OUTDATED, Versioned

# Sent after the commit, with the model as sender and `ids`. The tasks listen.
outdated = Signal()


class _Unannounced(threading.local):
    def __init__(self) -> None:
        self.ids: dict[type[Versioned], set[int]] = {}
        self.is_sending = False


_unannounced = _Unannounced()


def announce(model: type[Versioned], ids: list[int]) -> None:
    """Merged with all else that a commit, or the tasks it runs inline, have to announce.

    The ids of a change that is rolled back go out with the next, which does no harm.
    """
    _unannounced.ids.setdefault(model, set()).update(ids)
    transaction.on_commit(_send_announcements, robust=True)


def _send_announcements() -> None:
    if _unannounced.is_sending:
        return
    _unannounced.is_sending, waiting = True, _unannounced.ids
    try:
        while waiting:
            # Events first, since publishing them outdates the rest.
            model = Event if Event in waiting else next(iter(waiting))
            outdated.send(model, ids=sorted(waiting.pop(model)))
    finally:
        _unannounced.is_sending = False


@contextmanager
def holding_announcements() -> Iterator[None]:
    """Around several commits: what they announce goes out at the end, if it is still due."""
    was_sending, _unannounced.is_sending = _unannounced.is_sending, True
    try:
        yield
    finally:
        _unannounced.is_sending = was_sending
    if events := _unannounced.ids.get(Event):
        events.intersection_update(Event.objects.filter(OUTDATED).values_list("pk", flat=True))
    transaction.on_commit(_send_announcements, robust=True)


def outdate(rows: QuerySet[Any]) -> None:
    """Have these published again, and their cached pages dropped."""
    with transaction.atomic(savepoint=False):
        # Locking in one order keeps two such calls from deadlocking.
        for pk in sorted(set(rows.values_list("pk", flat=True))):
            raise_version(rows.model, pk)


def raise_version(model: type[Versioned], pk: int, if_gone: type[Exception] | None = None) -> None:
    """It also locks the row until the commit. A row backstage counts as gone."""
    write_soon(
        f"UPDATE {model._meta.db_table} SET version = version + 1, retry_at = NULL,"
        " outdated_at = COALESCE(outdated_at, %s) WHERE id = %s AND club_id >= 0",
        connection.ops.adapt_datetimefield_value(timezone.now()),
        pk,
        if_none=if_gone,
    )
    announce(model, [pk])


def lock_event(event_id: int) -> None:
    raise_version(Event, event_id, Http404)


def lock_events(ids: list[int]) -> None:
    """As `lock_event` does, in two statements. Those that are gone are passed over."""
    if not ids:
        return
    events = Event.objects.filter(pk__in=ids)
    list(events.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    since = Coalesce("outdated_at", Value(timezone.now()))
    events.update(version=F("version") + 1, retry_at=None, outdated_at=since)
    announce(Event, ids)


@contextmanager
def changing(event: Event) -> Iterator[None]:
    """One transaction, alone with the event, which is read afresh. A refusal undoes it all."""
    with transaction.atomic():
        lock_event(event.pk)
        event.refresh_from_db()
        yield


@contextmanager
def consistent_read() -> Iterator[None]:
    """Several queries that all see one moment, without holding up writers."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Transactions normally begin by taking SQLite's one write lock.
        connection.ensure_connection()
        settings = vars(connections[DEFAULT_DB_ALIAS])
        mode, settings["transaction_mode"] = settings["transaction_mode"], "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            settings["transaction_mode"] = mode
