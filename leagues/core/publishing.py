"""Working out derived figures and storing them under their version."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from django.apps import apps
from django.db import transaction
from django.db.models import Case, Count, F, Min, Model, Q, QuerySet, Value, When
from django.utils import timezone

from leagues.core.revisions import revise
from leagues.core.versions import consistent_read
from leagues.models.versioned import OUTDATED, Versioned

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Versioned)
Figures = TypeVar("Figures")
Stored = TypeVar("Stored", bound=Model)

LONGEST_PAUSE_SECONDS = 60
PROVISIONAL_PAUSE = timedelta(seconds=1)
# No service may import these.
ONLY_SHOWING = {"pages", "api", "display", "admin", "web"}


def sources() -> list[Path]:
    """The code behind published figures. Leaving folders out, not listing them, misses no move."""
    return [
        root / path
        for root in (Path(str(files(package))) for package in ("games", "scoring", "leagues"))
        for path in sorted(each.relative_to(root) for each in root.rglob("*.py"))
        if ONLY_SHOWING.isdisjoint(path.with_suffix("").parts)
    ]


@cache
def release() -> str:
    """Changes with the code behind published figures, so an upgrade republishes them."""
    return digest([source.read_bytes() for source in sources()])[:16]


def version_to_build_on(row: Versioned) -> int | None:
    """What was stored under it serves again, unless a new release or a restore came since.

    A restore moves the published version on. After it, ids may be given out a second time.
    """
    return row.published_version if row.published_release == release() else None


def to_build_on(row: Versioned, stored: QuerySet[Stored]) -> QuerySet[Stored]:
    version = version_to_build_on(row)
    return stored.none() if version is None else stored.filter(version=version)


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]


def publish(
    model: type[Row],
    pk: int,
    compute: Callable[[Row], Figures],
    store: Callable[[Row, Figures], None],
    is_provisional: Callable[[Row], bool] | None = None,
) -> bool:
    """Safe to run twice or late: it never replaces newer figures. A failure is kept for staff.

    Figures that are provisional are stored, and worked out again after a pause.
    """
    rows = model._default_manager.filter(pk=pk)
    try:
        with consistent_read():
            row = rows.filter(OUTDATED).first()
            if row is None:
                return False
            figures = compute(row)
            again = is_provisional is not None and is_provisional(row)
        with transaction.atomic():
            # The figures may build on those they replace, so these must still be the same.
            is_next = rows.filter(published_version=row.published_version).update(
                published_version=row.version,
                published_release=release(),
                outdated_at=Case(When(version__gt=row.version, then=Value(timezone.now()))),
                failures=0,
                last_error="",
                retry_at=None,
            )
            if is_next:
                store(row, figures)
                revise(row.club_id)
            if is_next and again:
                now = timezone.now()
                rows.filter(version=row.version).update(
                    version=row.version + 1, outdated_at=now, retry_at=now + PROVISIONAL_PAUSE
                )
        return bool(is_next) or publish(model, pk, compute, store, is_provisional)
    except Exception as error:
        logger.exception("Publishing %s %s failed", model._meta.model_name, pk)
        failures = rows.values_list("failures", flat=True).first() or 0
        pause = timedelta(seconds=min(2 ** min(failures, 10), LONGEST_PAUSE_SECONDS))
        rows.filter(OUTDATED).update(
            failures=F("failures") + 1,
            last_error=f"{type(error).__name__}: {error}"[:500],
            retry_at=timezone.now() + pause,
        )
        return False


def versioned_models() -> list[type[Versioned]]:
    return [model for model in apps.get_models() if issubclass(model, Versioned)]


def due(model: type[Versioned]) -> list[int]:
    """Ids that need publishing, leaving out those pausing after a failure.

    Live changes come first, the longest waiting first; then the rest after an upgrade.
    """
    ready = Q(retry_at=None) | Q(retry_at__lte=timezone.now())
    rows = model._default_manager.filter(OUTDATED, ready)
    order = F("outdated_at").asc(nulls_last=True)
    return list(rows.order_by(order, "-pk").values_list("pk", flat=True))


def outdate_other_releases() -> None:
    for model in versioned_models():
        rows = model._default_manager.exclude(OUTDATED).exclude(published_release=release())
        rows.update(version=F("version") + 1)


@dataclass(frozen=True)
class Lag:
    outdated: int
    failing: int
    seconds: float


def lag() -> Lag:
    """How far publishing is behind. Failing rows are counted, but do not add to `seconds`."""
    now = timezone.now()
    found = [
        model._default_manager.filter(OUTDATED).aggregate(
            outdated=Count("pk"),
            failing=Count("pk", filter=Q(failures__gt=0)),
            since=Min("outdated_at", filter=Q(failures=0)),
        )
        for model in versioned_models()
    ]
    return Lag(
        outdated=sum(each["outdated"] for each in found),
        failing=sum(each["failing"] for each in found),
        seconds=max((now - (each["since"] or now)).total_seconds() for each in found),
    )
