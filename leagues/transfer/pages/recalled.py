"""Filling in the preview's form from the last import of the same sheet."""

from typing import Any

from django.db.models import Count, Max
from django.http import QueryDict

from games.messages import Message
from leagues.core.confirming import digest_of
from leagues.models import Club, Upload
from leagues.transfer.pages.questions import COLUMN_PREFIX
from leagues.transfer.services.imports.recalling import Recalled, recall
from leagues.transfer.spreadsheets.choices import Choices

# Each begins the names of the radio buttons for such rows, as in "changed-17".
DIFFERENCES = ("changed", "vanished")
# What rests on the imports that there were, as well as on the sheet.
DECISIONS = ("import", "source", "same_sheet", *DIFFERENCES)
WHERE_TO = (
    "event",
    "event_name",
    "game",
    "split",
    "lowest_wins",
    "known_slug",
    "known_game",
    "preset",
)


def imports_mark(club: Club) -> str:
    """It changes with each import or undo, after which a preview may no longer be true."""
    return digest_of(club.imports.aggregate(Count("pk"), Max("pk")))


def without_decisions(posted: Any) -> Any:
    """The rest is kept, and the sheet is recognised anew."""
    kept = posted.copy()
    for name in posted:
        if name.partition("-")[0] in DECISIONS:
            del kept[name]
    return kept


def with_recalled(posted: Any, upload: Upload, club: Club) -> tuple[Any, Message | None]:
    """Once shown, the form carries `source` and everything else itself."""
    if posted and "afresh" in posted:
        return None, None
    if posted and "source" in posted:
        return posted, None
    known = recall(club, upload.kind, bytes(upload.data), Choices(club.language), None)
    if not (known.notice or known.target):
        return posted, None
    filled = QueryDict(mutable=True)
    for name, value in _as_fields(known, club).items():
        filled[name] = "" if value is None else str(value)
    for name, values in posted.lists() if posted else ():
        # A form that was shown before the sheet was known would send it to a second event.
        if not ("seen" in posted and name in WHERE_TO and known.target and known.target.slug):
            filled.setlist(name, values)
    return filled, known.notice


def _as_fields(known: Recalled, club: Club) -> dict[str, object]:
    choices, target = known.choices, known.target
    fields = {name: value for name, value in vars(choices).items() if not hasattr(value, "keys")}
    for name in ("skip_rows", "keep_rows"):
        fields[name] = ", ".join(map(str, sorted(fields[name])))
    for key, role in choices.columns.items():
        fields[COLUMN_PREFIX + key.removeprefix("@")] = role
    if target:
        exists = not target.split and club.events.filter(slug=target.slug).exists()
        fields |= {
            "source": target.source,
            "event": target.slug if exists else "",
            "event_name": target.name,
            "known_slug": target.slug if target.split else "",
            "game": target.game or "points",
            "known_game": target.game,
            "preset": target.preset,
            "split": target.split,
            "lowest_wins": target.lowest_wins,
        }
    return fields
