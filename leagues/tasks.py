"""Celery tasks. Each takes an id, is safe to run twice, and does nothing if nothing is due."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from celery import Task, shared_task
from django.conf import settings
from django.dispatch import receiver
from filelock import FileLock, Timeout

from leagues.core import publishing
from leagues.core.versions import outdated
from leagues.hosting import queues
from leagues.models import Event
from leagues.models.history import GameHistory, Season
from leagues.models.versioned import Versioned
from leagues.ratings.services import ratings
from leagues.ratings.services.ratings import outdate_ratings
from leagues.seasons.services import season_tables
from leagues.seasons.services.season_tables import outdate_seasons
from leagues.standings.services import standings

logger = logging.getLogger(__name__)

# After this many rows a runner looks again, so that a backlog never buries a live event.
BATCH = 20


@shared_task
def publish_event(event_id: int) -> None:
    standings.publish_event(event_id)


@shared_task
def publish_season(season_id: int) -> None:
    _leaving_room(publish_season, season_tables.publish_season, season_id)


@shared_task
def publish_ratings(history_id: int) -> None:
    _leaving_room(publish_ratings, ratings.publish_ratings, history_id)


def _leaving_room(task: "Task[[int], None]", replay: Callable[[int], bool], pk: int) -> None:
    """A worker that also serves standings gives long replays only one of its processes."""
    if task.request.is_eager or "standings" not in task.app.amqp.queues.consume_from:
        replay(pk)
        return
    turn = FileLock(Path(gettempdir(), f"kibitz-worker-{os.getppid()}.lock"), blocking=False)
    try:
        with turn:
            replay(pk)
    except Timeout:
        task.apply_async((pk,), countdown=1, expires=60)


@receiver(standings.results_changed)
def _outdate_seasons_and_ratings(event: Event, **_: Any) -> None:
    outdate_ratings(event)
    outdate_seasons(event)


LANES: "dict[str, dict[type[Versioned], Task[[int], None]]]" = {
    "standings": {Event: publish_event},
    # Ratings go first: they are extended, while a season is added up anew.
    "history": {GameHistory: publish_ratings, Season: publish_season},
}
TASKS = {model: task for lane in LANES.values() for model, task in lane.items()}


@cache
def _notice_release() -> None:
    publishing.outdate_other_releases()


@shared_task
def sweep() -> None:
    """Queue whatever the broker lost, or was never told."""
    _notice_release()
    for lane in LANES:
        if (work := _due(lane, 5 * BATCH)) and queues.has_room(lane):
            for task, pk in work:
                task.apply_async((pk,), expires=60)


def _due(lane: str, most: int) -> "list[tuple[Task[[int], None], int]]":
    return [
        (task, pk) for model, task in LANES[lane].items() for pk in publishing.due(model)[:most]
    ]


def has_work(lane: str) -> bool:
    return bool(_due(lane, 1))


def run_outdated(lane: str) -> int:
    """Run a lane's due tasks in this process, and say how many there were."""
    _notice_release()
    work = _due(lane, BATCH)
    for task, pk in work:
        task.apply((pk,), throw=True)
    return len(work)


# A dict, to be sent in the order announced.
_unsent: dict[tuple[type[Versioned], int], None] = {}


@cache
def _sender(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(1, "broker-sender")


def _send_all() -> None:
    try:
        for model, pk in list(_unsent):
            del _unsent[model, pk]
            TASKS[model].delay(pk)
    except Exception as error:
        _unsent.clear()
        logger.warning("The broker is out of reach (%s); the sweep will catch up.", error)


@receiver(outdated)
def _dispatch(sender: type[Versioned], ids: list[int], **_: Any) -> None:
    """The embedded runner needs no message: it watches the database."""
    if settings.TASK_RUNNER == "inline":
        for pk in ids:
            TASKS[sender].apply((pk,), throw=True)
    elif settings.TASK_RUNNER == "broker":
        # Sent from another thread, so that saving never waits on the broker.
        _unsent.update({(sender, pk): None for pk in ids})
        _sender(os.getpid()).submit(_send_all)
