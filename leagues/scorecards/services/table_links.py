"""Links that open one scorecard without an account.

A link is a signature, not a stored secret: printing one writes nothing, and a copy of the
database alone gives none away.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.errors import Conflict
from games.messages import say
from leagues.core import log
from leagues.core.versions import changing
from leagues.models import Event, LogEntry, Scorecard, User
from leagues.models.scorecards import UNFINISHED
from leagues.scorecards.services.editing import digest_of

SIGNATURE_BYTES = 18
TOKEN = re.compile(r"([0-9]{1,18})-[\w-]+")
WRITES_PER_MINUTE = 30


def link_paths(event: Event, cards: Iterable[Scorecard]) -> dict[int, str]:
    """Paths by scorecard id, for those whose link works now. Makes no query of its own."""
    return {
        card.pk: reverse("table_scoring:sheet", args=[_token(event, card)])
        for card in cards
        if _is_offered(event, card) and card.state in UNFINISHED
    }


def find_scorecard(token: str) -> Scorecard | None:
    """The scorecard of a link that was not revoked. Its result may be final by now."""
    parts = TOKEN.fullmatch(token)
    cards = Scorecard.objects.select_related("event__club")
    card = cards.filter(pk=int(parts[1])).first() if parts else None
    if card and _is_offered(card.event, card):
        return card if constant_time_compare(token, _token(card.event, card)) else None
    return None


def was_saved(card: Scorecard, key: str) -> bool:
    """Whether the table's write with this idempotency key has been saved."""
    saved = LogEntry.objects.filter(scorecard=card, from_table=True, request_key=digest_of(key))
    return bool(key) and saved.exists()


def is_over_limit(card: Scorecard) -> bool:
    since = timezone.now() - timedelta(minutes=1)
    recent = LogEntry.objects.filter(scorecard=card, from_table=True, at__gt=since)
    return recent.count() >= WRITES_PER_MINUTE


def revoke_link(card: Scorecard, user: User | None) -> None:
    with changing(card.event):
        _replace(card, revoked=True)
        log.record(card.event, user, say("link_revoked", "Table link revoked"), scorecard=card)


def renew_link(card: Scorecard, user: User | None) -> str:
    """Give the path of a new link. Earlier ones stop working."""
    with changing(card.event):
        _replace(card, revoked=False)
        path = link_paths(card.event, [card]).get(card.pk)
        if path is None:
            message = say(
                "no_table_link",
                "A link needs an unfinished match in an event where tables enter results.",
            )
            raise Conflict(message)
        log.record(card.event, user, say("link_renewed", "New table link made"), scorecard=card)
    return path


def _replace(card: Scorecard, *, revoked: bool) -> None:
    Scorecard.objects.filter(pk=card.pk).update(
        link_serial=F("link_serial") + 1, link_revoked=revoked
    )
    card.refresh_from_db(fields=["link_serial", "link_revoked", "state"])


def _is_offered(event: Event, card: Scorecard) -> bool:
    is_running = event.table_scoring != Event.TableScoring.OFF and not event.finished_at
    return is_running and not card.link_revoked


def _token(event: Event, card: Scorecard) -> str:
    # The seed keeps a slip from opening another table after a restore has reused its id.
    signed = f"{event.seed}:{card.pk}:{card.link_serial}"
    signature = salted_hmac("kibitz.table_link", signed, algorithm="sha256").digest()
    return f"{card.pk}-{urlsafe_b64encode(signature[:SIGNATURE_BYTES]).decode()}"
