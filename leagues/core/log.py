"""The append-only record of who changed what."""

from typing import Any

from django.utils.translation import gettext

from games.messages import Message, to_json
from leagues.core.actors import TABLE_LINK, VISITOR, Actor, account_of, player_of
from leagues.core.revisions import revise
from leagues.models import Club, Event, LogEntry


def record(
    subject: Club | Event,
    actor: Actor,
    summary: Message,
    *,
    before: Any = None,
    after: Any = None,
    **details: Any,
) -> LogEntry:
    """Name people only by `Ref`, so that forgetting one leaves nothing behind here."""
    event = subject if isinstance(subject, Event) else None
    if not event:
        revise(subject.pk)
    where = {"club_id": event.club_id if event else subject.pk, "event": event}
    who = {"user": account_of(actor), "player": player_of(actor)} | {
        "from_table": actor is TABLE_LINK,
        "from_visitor": actor is VISITOR,
    }
    what = {"action": summary.code, "summary": to_json(summary), "before": before, "after": after}
    return LogEntry.objects.create(**(where | who | what | details))


def who_acted(entry: LogEntry) -> str:
    """For staff. What a command did is the installation's own doing."""
    if entry.player:
        return str(entry.player)
    if entry.from_visitor:
        return gettext("A visitor")
    if entry.side is not None:
        return gettext("Visiting captain") if entry.side else gettext("Home captain")
    return gettext("At the table") if entry.from_table else str(entry.user or "Kibitz")
