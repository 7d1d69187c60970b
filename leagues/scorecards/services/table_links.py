"""Links that open one scorecard without an account.

A link is a signature, not a stored secret: printing one writes nothing, and a copy of the
database alone gives none away.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.errors import Conflict
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import digest_of
from leagues.core.versions import changing
from leagues.models import UNFINISHED, Event, LogEntry, Scorecard

SIGNATURE_BYTES = 18
TOKEN = re.compile(r"([0-9]{1,18})-[\w-]+")
WRITES_PER_MINUTE = 30


def link_paths(event: Event, scorecards: Iterable[Scorecard]) -> dict[int, str]:
    """Paths by scorecard id, for those whose link works now. Makes no query of its own."""
    return {
        scorecard.pk: reverse("table_scoring:sheet", args=[_token(event, scorecard)])
        for scorecard in scorecards
        if _is_offered(event, scorecard) and scorecard.state in UNFINISHED
    }


def find_scorecard(token: str) -> Scorecard | None:
    """The scorecard of a link that was not revoked. Its result may be final by now."""
    parts = TOKEN.fullmatch(token)
    scorecards = Scorecard.objects.select_related("event__club")
    scorecard = scorecards.filter(pk=int(parts[1])).first() if parts else None
    if scorecard and _is_offered(scorecard.event, scorecard):
        return (
            scorecard if constant_time_compare(token, _token(scorecard.event, scorecard)) else None
        )
    return None


def was_saved(scorecard: Scorecard, key: str) -> bool:
    """Whether the table's write with this idempotency key has been saved."""
    saved = LogEntry.objects.filter(
        scorecard=scorecard, from_table=True, request_key=digest_of(key)
    )
    return bool(key) and saved.exists()


def is_over_limit(scorecard: Scorecard) -> bool:
    since = timezone.now() - timedelta(minutes=1)
    by_link = Q(from_table=True) | Q(player__isnull=False)
    recent = LogEntry.objects.filter(by_link, scorecard=scorecard, at__gt=since)
    return recent.exclude(action="deal_voided").count() >= WRITES_PER_MINUTE


def revoke_link(scorecard: Scorecard, actor: Actor) -> None:
    with changing(scorecard.event):
        _replace(scorecard, revoked=True)
        log.record(
            scorecard.event, actor, say("link_revoked", "Table link revoked"), scorecard=scorecard
        )


def renew_link(scorecard: Scorecard, actor: Actor) -> str:
    """Give the path of a new link. Earlier ones stop working."""
    with changing(scorecard.event):
        _replace(scorecard, revoked=False)
        path = link_paths(scorecard.event, [scorecard]).get(scorecard.pk)
        if path is None:
            message = say(
                "no_table_link",
                "A link needs an unfinished match in an event where tables enter results.",
            )
            raise Conflict(message)
        log.record(
            scorecard.event, actor, say("link_renewed", "New table link made"), scorecard=scorecard
        )
    return path


def _replace(scorecard: Scorecard, *, revoked: bool) -> None:
    Scorecard.objects.filter(pk=scorecard.pk).update(
        link_serial=F("link_serial") + 1, link_revoked=revoked
    )
    scorecard.refresh_from_db(fields=["link_serial", "link_revoked", "state"])


def _is_offered(event: Event, scorecard: Scorecard) -> bool:
    is_running = event.table_scoring != Event.TableScoring.OFF and not event.finished_at
    # A fixture has its captains' links instead.
    is_table = not event.fixture or scorecard.part_of_id is not None
    return is_running and is_table and not scorecard.link_revoked


def _token(event: Event, scorecard: Scorecard) -> str:
    # The seed keeps a slip from opening another table after a restore has reused its id.
    signed = f"{event.seed}:{scorecard.pk}:{scorecard.link_serial}"
    return f"{scorecard.pk}-{signature('table', signed)}"


def signature(kind_of_link: str, signed: str) -> str:
    digest = salted_hmac(f"kibitz.{kind_of_link}_link", signed, algorithm="sha256").digest()
    return urlsafe_b64encode(digest[:SIGNATURE_BYTES]).decode()
