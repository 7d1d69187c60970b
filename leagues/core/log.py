"""The append-only record of who changed what."""

from typing import Any

from games.messages import Message, to_json
from leagues.models import Club, Event, LogEntry, User


def record(
    subject: Club | Event,
    user: User | None,
    summary: Message,
    *,
    before: Any = None,
    after: Any = None,
    **details: Any,
) -> LogEntry:
    """Name people only by `Ref`, so that forgetting one leaves nothing behind here."""
    place = (
        {"club_id": subject.club_id, "event": subject}
        if isinstance(subject, Event)
        else {"club": subject}
    )
    return LogEntry.objects.create(
        user=user,
        action=summary.code,
        summary=to_json(summary),
        before=before,
        after=after,
        **place,
        **details,
    )
