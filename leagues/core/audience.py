"""Published seasons, ratings and careers, with names filled in for one audience.

Figures that drew on an event since made private are withheld from the public at once, without
waiting for the replay that leaves it out.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from games.base import Game
from games.messages import from_json
from games.registry import GAMES
from leagues.models import Club, EntryPlayer, Event, Player, Substitute
from leagues.models.clubs import player_label
from leagues.models.history import Career, GameHistory, RatingList, Season, SeasonTable
from leagues.models.versioned import OUTDATED
from leagues.names import name_key, sort_key
from leagues.services.naming import PLAYER_FIELDS
from scoring.seasons import shared_ranks

Row = dict[str, Any]


@dataclass(frozen=True)
class SeasonStandings:
    """A row has `rank`, `player`, `name`, `total` and `results`; `events` come with weights."""

    season: Season
    stale: bool
    events: list[tuple[Event, float]]
    rows: list[Row]
    categories: list[str]
    category: str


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


class Reader:
    def __init__(self, club: Club, *, public: bool) -> None:
        self.club = club
        self.public = public

    @cached_property
    def events(self) -> dict[int, Event]:
        events = self.club.events.only("club", "name", "slug", "date", "public")
        return (events.filter(public=True) if self.public else events).in_bulk()

    @cached_property
    def names(self) -> dict[int, str]:
        rows = self.club.players.values_list(*PLAYER_FIELDS)
        return {row[0]: player_label(*row, public=self.public) for row in rows}

    def name(self, player: int) -> str:
        return self.names.get(player) or player_label(player, "", "", True, True, public=True)

    def players(self) -> QuerySet[Player]:
        """The public knows only of those who appear in a public event."""
        if not self.public:
            return self.club.players.all()
        entered = EntryPlayer.objects.filter(
            entry__event__club=self.club, entry__event__public=True
        )
        stood_in = Substitute.objects.filter(
            seat__scorecard__event__club=self.club, seat__scorecard__event__public=True
        )
        return self.club.players.filter(
            Q(pk__in=entered.values("player")) | Q(pk__in=stood_in.values("player"))
        )

    def seasons(self) -> QuerySet[Season]:
        return self.club.seasons.filter(public=True) if self.public else self.club.seasons.all()

    def season(self, season: Season, category: str = "") -> SeasonStandings:
        stored = SeasonTable.objects.filter(season=season, public=self.public).first()
        figures = json.loads(stored.figures) if stored else None
        if not figures or not self._sees(event["id"] for event in figures["events"]):
            return SeasonStandings(season, True, [], [], [], "")
        rows = self._named(figures["rows"])
        rows.sort(
            key=lambda row: (row["rank"] is None, row["rank"] or -row["total"], _by_name(row))
        )
        held = dict(self.club.players.values_list("pk", "categories"))
        categories = {name_key(each): each for row in rows for each in held.get(row["player"], ())}
        if wanted := name_key(category):
            rows = [row for row in rows if wanted in map(name_key, held.get(row["player"], ()))]
            ranked = [row for row in rows if row["rank"]]
            for row, rank in zip(ranked, shared_ranks([r["rank"] for r in ranked]), strict=True):
                row["rank"] = rank
        return SeasonStandings(
            season,
            season.stale or self._awaits_events,
            [(self.events[event["id"]], event["weight"]) for event in figures["events"]],
            rows,
            sorted(categories.values(), key=sort_key),
            categories.get(wanted, category),
        )

    def games(self) -> list[Game]:
        """Those with rated events, the most played first."""
        known = [each for each in self._histories.values() if self._counted(each)]
        known.sort(key=lambda history: -len(self._counted(history)))
        return [GAMES[history.game] for history in known]

    def ratings(self, game: Game) -> GameRatings:
        history = self._histories.get(game.key)
        stale = self._awaits_events or bool(history and history.stale)
        stored = RatingList.objects.filter(history=history, public=self.public).first()
        if not history or not stored:
            return GameRatings(game, stale, 0, False, 0.5, [], {})
        if not self._sees(self._counted(history)):
            return GameRatings(game, True, 0, False, 0.5, [], {})
        figures = json.loads(stored.figures)
        rows = self._named(figures["rows"])
        for row, rank in zip(rows, shared_ranks([row["rating"] for row in rows]), strict=True):
            row["rank"] = rank if figures["tells_apart"] else None
            row["last_played"] = date.fromisoformat(row["last_played"])
        return GameRatings(
            game,
            stale,
            figures["matches"],
            figures["tells_apart"],
            figures["stronger_wins"],
            rows if figures["tells_apart"] else sorted(rows, key=_by_name),
            {kind: self._placed(self._named(each)) for kind, each in figures["records"].items()},
        )

    def careers(self, player: Player) -> list[Row]:
        """One for each game, the most played first."""
        histories = {history.pk: history for history in self._histories.values()}
        careers = [
            self._career(history, json.loads(stored.figures))
            for stored in Career.objects.filter(player=player, public=self.public)
            if (history := histories.get(stored.history_id)) and self._sees(self._counted(history))
        ]
        return sorted(careers, key=lambda career: -career["matches"])

    def _career(self, history: GameHistory, figures: Row) -> Row:
        meetings = self._named(
            {"player": rival, "ahead": ahead, "level": level, "behind": behind}
            for rival, ahead, level, behind in figures["meetings"]
        )
        meetings.sort(key=lambda row: (-row["ahead"] - row["level"] - row["behind"], _by_name(row)))
        partner = figures["best_partner"]
        return figures | {
            "game": GAMES[history.game],
            "stale": history.stale or self._awaits_events,
            "history": [
                {"date": date.fromisoformat(day), "rating": rating, "deviation": deviation}
                for day, rating, deviation in figures["history"]
            ],
            "events": [
                {"event": self.events[event], "rank": rank, "entries": entries}
                for event, rank, entries in figures["events"]
            ],
            "recent": [
                row | {"opponents": self._named({"player": each} for each in row["opponents"])}
                for row in self._placed(figures["recent"])
            ],
            "meetings": meetings,
            "statistics": [
                each | {"label": from_json(each["label"])}
                for each in figures["statistics"]
                if each["kind"] == "count" or each["out_of"]
            ],
            "best_partner": partner and self._named([partner])[0],
        }

    @cached_property
    def _histories(self) -> dict[str, GameHistory]:
        return {history.game: history for history in self.club.histories.all()}

    @cached_property
    def _awaits_events(self) -> bool:
        """A change reaches seasons and ratings by way of its event's standings."""
        waiting = self.club.events.filter(OUTDATED).values_list("pk", flat=True)
        return any(event in self.events for event in waiting)

    def _counted(self, history: GameHistory) -> list[int]:
        events: list[int] = history.counted_in_public if self.public else history.counted
        return events

    def _sees(self, events: Iterable[int]) -> bool:
        return self.events.keys() >= set(events)

    def _named(self, rows: Iterable[Row]) -> list[Row]:
        return [row | {"name": self.name(row["player"])} for row in rows]

    def _placed(self, rows: list[Row]) -> list[Row]:
        return [
            row | {"date": date.fromisoformat(row["date"]), "event": self.events.get(row["event"])}
            for row in rows
        ]


def _by_name(row: Row) -> str:
    return sort_key(row["name"])
