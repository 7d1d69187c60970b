"""A scorecard's log in words: who, when, before and after."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from django.utils import formats, timezone
from django.utils.translation import gettext

from games.messages import from_json
from leagues.core.log import who_acted
from leagues.core.naming import player_names, wording_for
from leagues.models import Deck, LogEntry
from leagues.scorecards.display.describing import describe_deal, describe_result
from leagues.scorecards.display.score_sheet import ScoreSheet, score_sheet


@dataclass(frozen=True)
class LogLine:
    at: datetime
    who: str
    what: str
    before: str
    after: str


def log_lines(
    sheet: ScoreSheet, most: int | None = None, *, since: int = 0, public: bool = False
) -> list[LogLine]:
    """The latest first, back to the entry `since`. Unless `public`, it names staff and everyone."""
    event = sheet.scorecard.event
    entries = LogEntry.objects.filter(scorecard=sheet.scorecard, pk__gt=since)
    log = list(entries.select_related("user", "player")[:most])
    summaries = [from_json(entry.summary) for entry in log]
    words = sheet.words if public else wording_for(summaries, event.club_id)
    decks = {deck.pk: str(deck) for deck in Deck.objects.filter(club=event.club_id)}
    return [
        LogLine(
            entry.at,
            _who(sheet, entry, public),
            words(summary),
            _state(sheet, entry.before, decks, public),
            _state(sheet, entry.after, decks, public),
        )
        for entry, summary in zip(log, summaries, strict=True)
    ]


def fixture_log(sheet: ScoreSheet, most: int | None) -> list[LogLine]:
    """For staff: a fixture's own lines among those of its boards."""
    lines = log_lines(sheet, most)
    for board in (each for each in sheet.opened.boards if each.scorecard.version > 1):
        name = board.scorecard.board_name
        own = log_lines(score_sheet(board, public=False), most)
        lines += [replace(line, what=f"{name}: {line.what}") for line in own]
    return sorted(lines, key=lambda line: line.at, reverse=True)[:most]


def _who(sheet: ScoreSheet, entry: LogEntry, public: bool) -> str:
    if entry.player:
        return entry.player.label(public=public)
    if entry.side is not None:
        return gettext("Captain of %(team)s") % {"team": sheet.columns[entry.side].name}
    return gettext("Desk") if public and not entry.from_table else who_acted(entry)


def _line_up(board: dict[str, Any], public: bool) -> str:
    if not any(board["players"]):
        return ""
    names = player_names((player for side in board["players"] for player in side), public=public)
    home, away = (" & ".join(names.get(p, "?") for p in side) or "…" for side in board["players"])
    return f"{gettext('Board %(number)s') % {'number': board['board']}}: {home} – {away}"


def _state(sheet: ScoreSheet, state: Any, decks: dict[int, str], public: bool) -> str:
    match state:
        case {"boards": boards}:
            return "; ".join(filter(None, (_line_up(board, public) for board in boards)))
        case {"board": _}:
            return _line_up(state, public)
        case {"date": day, "venue": venue}:
            when = day and formats.date_format(date.fromisoformat(day))
            return " · ".join(filter(None, [when, venue]))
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
