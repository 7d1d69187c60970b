"""Importing an upload once, however often it is asked for, and perhaps outlasting the request.

A large one runs in a thread of the web server. So it needs no worker, and fills no queue in
which standings wait. If the server stops, the upload is still there to be imported again.
"""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Message, from_json, say, to_json
from leagues.models import Club, Upload
from leagues.models.imports import ImportRun
from leagues.transfer.services.imports.report import Report
from leagues.transfer.services.imports.watching import Watcher, every_second

logger = logging.getLogger(__name__)

# Longer than a sign of life can wait for the write lock.
SILENT_FOR_TOO_LONG = timedelta(seconds=30)
KEPT_FOR = timedelta(days=1)
INTERRUPTED = say("import_interrupted", "The import was interrupted. Please try again.")
# Each holds a whole sheet in memory.
_room = threading.BoundedSemaphore(2)

Work = Callable[[Watcher], Report]


def under_way(club: Club) -> QuerySet[ImportRun]:
    return ImportRun.objects.filter(~_is_over(), club=club)


def _is_over() -> Q:
    return Q(has_ended=True) | Q(touched_at__lt=timezone.now() - SILENT_FOR_TOO_LONG)


def outcome_of(run: ImportRun) -> Message:
    """Of a run that is over. It has imported the sheet if its upload is gone."""
    outcome: Message = from_json(run.outcome) if run.outcome else INTERRUPTED
    return outcome


def claim(upload: Upload, posted: list[tuple[str, str]]) -> ImportRun | None:
    """`None` if another press has come first."""
    old = Q(touched_at__lt=timezone.now() - KEPT_FOR)
    try:
        with transaction.atomic():
            ImportRun.objects.filter(old | (Q(upload=upload) & _is_over())).delete()
            return ImportRun.objects.create(
                pk=upload.pk, club_id=upload.club_id, upload=upload, posted=posted
            )
    except IntegrityError:
        return None


def run_now(run: ImportRun, work: Work) -> None:
    try:
        _run(_Recorder(run), work)
    except Exception:
        ImportRun.objects.filter(upload=run.pk).delete()
        raise


def run_in_background(run: ImportRun, work: Work) -> None:
    threading.Thread(target=_run_alone, args=(run, work), name="import", daemon=True).start()


def _run_alone(run: ImportRun, work: Work) -> None:
    recorder, unsaved = _Recorder(run), ImportRun.objects.filter(upload=run.pk)
    try:
        with every_second(recorder.write_down), _room:
            _run(recorder, work)
    except Refusal as refusal:
        unsaved.update(has_ended=True, outcome=to_json(refusal.message))
    except Exception:
        logger.exception("Importing upload %s failed", run.pk)
        recorder.row.update(has_ended=True)
    finally:
        connection.close()


def _run(recorder: "_Recorder", work: Work) -> None:
    report = work(recorder)
    if report.record is None:
        with transaction.atomic():
            recorder.commit_with(report)
    recorder.row.update(has_ended=True)


class _Recorder(Watcher):
    """Keeps the progress where any server process finds it."""

    def __init__(self, run: ImportRun) -> None:
        super().__init__()
        self.run, self.row = run, ImportRun.objects.filter(pk=run.pk)

    def write_down(self) -> None:
        try:
            self.row.update(touched_at=timezone.now(), phase=self.phase, percent=self.percent)
        except DatabaseError:
            connection.close()  # The next second may do better.

    def commit_with(self, report: Report) -> None:
        """The upload goes as its matches come, so no crash or second press can double them."""
        events = self.run.club.events.filter(slug__in=report.events)
        event = events.first() if len(report.events) == 1 else None
        done = {"upload": None, "posted": [], "outcome": to_json(report.summary), "event": event}
        if not self.row.filter(upload=self.run.pk).update(**done):
            raise Conflict(INTERRUPTED)
        Upload.objects.filter(pk=self.run.pk).only("pk").delete()
