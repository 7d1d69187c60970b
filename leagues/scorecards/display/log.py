"""A scorecard's log in words: who, when, before and after."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import formats, timezone

from games.messages import from_json
from leagues.core.log import who_acted
from leagues.core.naming import entry_names
from leagues.core.wording import Translated
from leagues.models import Deck, LogEntry, Player
from leagues.scorecards.display.describing import describe_deal, describe_result
from leagues.scorecards.display.score_sheet import ScoreSheet


@dataclass(frozen=True)
class LogLine:
    at: datetime
    who: str
    what: str
    before: str
    after: str


def log_lines(sheet: ScoreSheet, most: int | None = None) -> list[LogLine]:
    """The latest first. For staff only: it names them, and hidden players."""
    event = sheet.scorecard.event
    log = list(LogEntry.objects.filter(scorecard=sheet.scorecard).select_related("user")[:most])
    summaries = [entry.summary for entry in log]
    players = Player.objects.filter(pk__in=list(_named(summaries, "player")))
    words = Translated(
        entries=entry_names(event, public=False, only=_named(summaries, "entry")),
        players={player.pk: str(player) for player in players},
    )
    has_decks = any(entry.action == "decks_assigned" for entry in log)
    decks = (
        {deck.pk: str(deck) for deck in Deck.objects.filter(club=event.club_id)}
        if has_decks
        else {}
    )
    return [
        LogLine(
            entry.at,
            who_acted(entry),
            words(from_json(entry.summary)),
            _state(sheet, entry.before, decks),
            _state(sheet, entry.after, decks),
        )
        for entry in log
    ]


def _named(stored: Any, kind: str) -> Iterator[int]:
    if isinstance(stored, dict) and stored.get("ref") == kind:
        yield stored["key"]
    elif isinstance(stored, dict | list):
        for part in stored.values() if isinstance(stored, dict) else stored:
            yield from _named(part, kind)


def _state(sheet: ScoreSheet, state: Any, decks: dict[int, str]) -> str:
    match state:
        case {"facts": facts}:
            return describe_deal(sheet, facts)
        case {"result": dict(result)}:
            return describe_result(sheet, result)
        case {"decks": ids}:
            return ", ".join(decks.get(pk, "–") for pk in ids)
        case {"played_at": moment}:
            local = timezone.localtime(datetime.fromisoformat(moment))
            return formats.date_format(local, "SHORT_DATETIME_FORMAT")
        case {"reason": reason}:
            return str(reason)
    return ""
