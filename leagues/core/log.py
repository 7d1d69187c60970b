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
    entry = unsaved_entry(subject, actor, summary, before=before, after=after, **details)
    entry.save()
    if isinstance(subject, Club):
        revise(subject.pk)
    return entry


def unsaved_entry(
    subject: Club | Event, actor: Actor, summary: Message, **details: Any
) -> LogEntry:
    event = subject if isinstance(subject, Event) else None
    where = {"club_id": event.club_id if event else subject.pk, "event": event}
    who = {"user": account_of(actor), "player": player_of(actor)} | {
        "from_table": actor is TABLE_LINK,
        "from_visitor": actor is VISITOR,
    }
    what = {"action": summary.code, "summary": to_json(summary)}
    return LogEntry(**(where | who | what | details))


def who_acted(entry: LogEntry) -> str:
    """For staff. What a command did is the installation's own doing."""
    if entry.player:
        return str(entry.player)
    if entry.from_visitor:
        return gettext("A visitor")
    if entry.side is not None:
        return gettext("Visiting captain") if entry.side else gettext("Home captain")
    return gettext("At the table") if entry.from_table else str(entry.user or "Kibitz")
