"""Published ratings and careers, with names filled in for one audience."""

import json
from dataclasses import dataclass
from datetime import date

from games.base import Game
from games.messages import from_json
from games.registry import GAMES
from leagues.core.audience import Audience, Row, by_name
from leagues.core.results import published_finishes
from leagues.core.versions import consistent_read
from leagues.models import Event, Player, Snapshot
from leagues.models.history import GameHistory
from scoring.chronicle import join_chapters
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
    figures = history and _rating_list(audience, history)
    if not history or not figures:
        return GameRatings(game, stale, 0, False, 0.5, [], {})
    if not audience.sees(_counted(audience, history)):
        return GameRatings(game, True, 0, False, 0.5, [], {})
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


@consistent_read()
def careers_of(audience: Audience, player: Player) -> list[Row]:
    """One for each game, the most played first."""
    careers = [
        _career(audience, history, figures)
        for history in _histories(audience).values()
        if audience.sees(_counted(audience, history))
        and (figures := _career_figures(audience, history, player))
    ]
    return sorted(careers, key=lambda career: -career["matches"])


def _career_figures(audience: Audience, history: GameHistory, player: Player) -> Row | None:
    stored = history.careers.filter(player=player, public=audience.public).order_by("pk")
    chapters: list[Row] = list(map(json.loads, stored.values_list("figures", flat=True)))
    if not chapters or "rating" in chapters[0]:  # Release 1.0 stored each career whole.
        return chapters[0] if chapters else None
    figures = _rating_list(audience, history)
    row = next((row for row in figures["rows"] if row["player"] == player.pk), None)
    entered = Snapshot.objects.filter(event__published_as_over=True, event__entries__players=player)
    texts, finishes = dict(entered.values_list("event", "finishes")), []
    for event in reversed(_counted(audience, history)):
        text = texts.get(event, "[]")  # Empty in a snapshot of release 1.0.
        rows = json.loads(text) if text else next(published_finishes([Event.objects.get(pk=event)]))
        finishes += [(event, each[0], len(rows)) for each in rows if player.pk in each[1]][:1]
    more = {"tells_apart": figures["tells_apart"], "events": finishes}
    return row and row | more | join_chapters(chapters)


def _rating_list(audience: Audience, history: GameHistory) -> Row:
    stored = history.lists.filter(public=audience.public).values_list("figures", flat=True)
    return dict(json.loads(stored.first() or "{}"))


def _career(audience: Audience, history: GameHistory, figures: Row) -> Row:
    meetings = audience.named(
        {"player": rival, "ahead": ahead, "level": level, "behind": behind}
        for rival, ahead, level, behind in figures["meetings"]
    )
    meetings.sort(key=lambda row: (-row["ahead"] - row["level"] - row["behind"], by_name(row)))
    # What release 1.0 stored has no partners, until it is published again.
    partners = audience.named(
        {"player": other, "played": won + drawn + lost, "won": won, "drawn": drawn, "lost": lost}
        for other, won, drawn, lost in figures.get("partners", ())
    )
    partners.sort(key=lambda row: (-row["played"], -row["won"], by_name(row)))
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
            row
            | {
                part: audience.named({"player": each} for each in row.get(part, ()))
                for part in ("opponents", "partners")
            }
            for row in _placed(audience, figures["recent"])
        ],
        "meetings": meetings,
        "partners": partners,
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
