"""A season's published table, with names filled in for one audience."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from games.registry import GAMES
from leagues.core.audience import Audience, Row, by_name
from leagues.core.names import name_key, sort_key
from leagues.models import Event, Season
from leagues.models.history import SeasonTable
from scoring.seasons import shared_ranks


@dataclass(frozen=True)
class SeasonStandings:
    """A row has `rank`, `player`, `name`, `total` and `results`; `events` come with weights.

    In a table `by_matches`, a row also has `played`, `won`, `drawn`, `win_rate` and `average`,
    of one `game` or of all `games`. `under_way` and `casual` are ids of events.
    """

    season: Season
    stale: bool
    events: list[tuple[Event, float]]
    rows: list[Row]
    categories: list[str]
    category: str
    under_way: frozenset[int] = frozenset()
    casual: frozenset[int] = frozenset()
    by_matches: bool = False
    games: Sequence[str] = ()
    game: str = ""


def visible_seasons(audience: Audience) -> QuerySet[Season]:
    return (
        audience.club.seasons.filter(public=True)
        if audience.public
        else audience.club.seasons.all()
    )


def season_standings(
    audience: Audience, season: Season, category: str = "", game: str = ""
) -> SeasonStandings:
    stored = SeasonTable.objects.filter(season=season, public=audience.public).first()
    figures = json.loads(stored.figures) if stored else None
    if not figures or not audience.sees(event["id"] for event in figures["events"]):
        return SeasonStandings(season, True, [], [], [], "")
    by_matches, games = "games" in figures, figures.get("games", [])
    game = game if by_matches else ""
    is_all = not game or games == [game]
    rows = audience.named(figures["rows"] if is_all else figures["by_game"].get(game, []))
    rows.sort(key=lambda row: (row["rank"] is None, row["rank"] or -row["total"], by_name(row)))
    held = dict(audience.club.players.values_list("pk", "categories"))
    categories = {name_key(each): each for row in rows for each in held.get(row["player"], ())}
    if wanted := name_key(category):
        rows = [row for row in rows if wanted in map(name_key, held.get(row["player"], ()))]
        ranked = [row for row in rows if row["rank"]]
        for row, rank in zip(ranked, shared_ranks([r["rank"] for r in ranked]), strict=True):
            row["rank"] = rank
    return SeasonStandings(
        season,
        season.stale or audience.awaits_events,
        [(audience.events[event["id"]], event["weight"]) for event in figures["events"]],
        rows,
        sorted(categories.values(), key=sort_key),
        categories.get(wanted, category),
        frozenset(event["id"] for event in figures["events"] if event.get("under_way")),
        frozenset(event["id"] for event in figures["events"] if event.get("casual")),
        by_matches,
        [key for key in GAMES if key in games],
        game,
    )
