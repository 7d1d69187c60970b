"""Published ratings and careers, with names filled in for one audience."""

import json
from dataclasses import dataclass
from datetime import date

from games.base import Game
from games.messages import from_json
from games.registry import GAMES
from leagues.core.audience import Audience, Row, by_name
from leagues.models import Player
from leagues.models.history import Career, GameHistory, RatingList
from scoring.seasons import shared_ranks


@dataclass(frozen=True)
class GameRatings:
    """Unless the ratings tell players apart, `rows` are sorted by name and have no `rank`."""

    game: Game
    stale: bool
    matches: int
    tells_apart: bool
    stronger_wins: float
    rows: list[Row]
    records: dict[str, list[Row]]


def rated_games(audience: Audience) -> list[Game]:
    """Those with rated events, the most played first."""
    known = [each for each in _histories(audience).values() if _counted(audience, each)]
    known.sort(key=lambda history: -len(_counted(audience, history)))
    return [GAMES[history.game] for history in known]


def game_ratings(audience: Audience, game: Game) -> GameRatings:
    history = _histories(audience).get(game.key)
    stale = audience.awaits_events or bool(history and history.stale)
    stored = RatingList.objects.filter(history=history, public=audience.public).first()
    if not history or not stored:
        return GameRatings(game, stale, 0, False, 0.5, [], {})
    if not audience.sees(_counted(audience, history)):
        return GameRatings(game, True, 0, False, 0.5, [], {})
    figures = json.loads(stored.figures)
    rows = audience.named(figures["rows"])
    for row, rank in zip(rows, shared_ranks([row["rating"] for row in rows]), strict=True):
        row["rank"] = rank if figures["tells_apart"] else None
        row["last_played"] = date.fromisoformat(row["last_played"])
    return GameRatings(
        game,
        stale,
        figures["matches"],
        figures["tells_apart"],
        figures["stronger_wins"],
        rows if figures["tells_apart"] else sorted(rows, key=by_name),
        {
            kind: _placed(audience, audience.named(each))
            for kind, each in figures["records"].items()
        },
    )


def careers_of(audience: Audience, player: Player) -> list[Row]:
    """One for each game, the most played first."""
    histories = {history.pk: history for history in _histories(audience).values()}
    careers = [
        _career(audience, history, json.loads(stored.figures))
        for stored in Career.objects.filter(player=player, public=audience.public)
        if (history := histories.get(stored.history_id))
        and audience.sees(_counted(audience, history))
    ]
    return sorted(careers, key=lambda career: -career["matches"])


def _career(audience: Audience, history: GameHistory, figures: Row) -> Row:
    meetings = audience.named(
        {"player": rival, "ahead": ahead, "level": level, "behind": behind}
        for rival, ahead, level, behind in figures["meetings"]
    )
    meetings.sort(key=lambda row: (-row["ahead"] - row["level"] - row["behind"], by_name(row)))
    partner = figures["best_partner"]
    return figures | {
        "game": GAMES[history.game],
        "stale": history.stale or audience.awaits_events,
        "history": [
            {"date": date.fromisoformat(day), "rating": rating, "deviation": deviation}
            for day, rating, deviation in figures["history"]
        ],
        "events": [
            {"event": audience.events[event], "rank": rank, "entries": entries}
            for event, rank, entries in figures["events"]
        ],
        "recent": [
            row | {"opponents": audience.named({"player": each} for each in row["opponents"])}
            for row in _placed(audience, figures["recent"])
        ],
        "meetings": meetings,
        "statistics": [
            each | {"label": from_json(each["label"])}
            for each in figures["statistics"]
            if each["kind"] == "count" or each["out_of"]
        ],
        "best_partner": partner and audience.named([partner])[0],
    }


def _histories(audience: Audience) -> dict[str, GameHistory]:
    return {history.game: history for history in audience.club.histories.all()}


def _counted(audience: Audience, history: GameHistory) -> list[int]:
    events: list[int] = history.counted_in_public if audience.public else history.counted
    return events


def _placed(audience: Audience, rows: list[Row]) -> list[Row]:
    return [
        row | {"date": date.fromisoformat(row["date"]), "event": audience.events.get(row["event"])}
        for row in rows
    ]
