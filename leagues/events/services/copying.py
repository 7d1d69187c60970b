"""What a new event takes over from an earlier one, even with another game or format."""

from datetime import date, datetime
from typing import Any

from games.base import Game
from games.errors import Refusal
from leagues.core.records import entry_players
from leagues.events.services import stages
from leagues.models import Event, Prize, Stage
from scoring.formats.registry import find_format
from scoring.standings import resolve_ranking

SETTINGS_COPIED = (
    "points",
    "table_scoring",
    "self_report",
    "sign_up",
    "capacity",
    "fee",
    "rebuy_fee",
    "round_minutes",
    "start_time",
    "venue",
    "description",
)
# The options of a format that may not fit another game.
TABLE_SHAPE = {"table_size", "advance"}


def copied_settings(like: Event, game: str, format_key: str) -> dict[str, Any]:
    """Tie-breaks that were chosen go along. The usual ones give way to the new format's."""
    settings = {name: getattr(like, name) for name in SETTINGS_COPIED}
    if like.fixture:
        settings["fixture"] = like.fixture
    first = like.stages.get(number=1)
    is_chosen = tuple(first.ranking) != resolve_ranking(first.kind, like.match_rules, None)
    if (like.game, first.format) == (game, format_key) or (
        is_chosen and first.kind.eliminates == find_format(format_key).eliminates
    ):
        settings["ranking"] = first.ranking
    return settings


def copied_deadline(like: Event, day: date) -> datetime | None:
    """Sign-up closes as many days before the new event, at the same time on the club's clock."""
    closes = like.sign_up_closes
    return closes and closes.astimezone(like.club.zone) + (day - like.date)


def copy_prizes(like: Event, event: Event) -> None:
    copied = like.prizes.values("place", "category", "thing", "amount", "share")
    Prize.objects.bulk_create(Prize(event=event, **prize) for prize in copied)


def copied_stage(stage: Stage, game: Game) -> dict[str, Any] | None:
    """A later stage as `add_stage` takes it, or `None` if the game cannot be played that way."""
    least = stage.kind.fewest_entries(game)
    if not stage.kind.suits(game) or (stage.qualifiers or least) < least:
        return None
    details = {name: getattr(stage, name) for name in stages.DETAILS}
    try:
        stage.kind.resolve_options(game, stage.format_options)
    except Refusal:
        kept = stage.format_options.keys() - TABLE_SHAPE - {"max_entries"}
        details["format_options"] = {name: stage.format_options[name] for name in kept}
    return details


def guests_of(event: Event) -> set[frozenset[int]]:
    """The ids of each guest entry's players."""
    players = entry_players(event)
    return {frozenset(players[entry.pk]) for entry in event.entries.filter(guest=True, team=None)}


def team_names(event: Event) -> dict[frozenset[int], str]:
    """By the ids of a team's players."""
    players = entry_players(event)
    named = event.entries.exclude(team_name="").values_list("pk", "team_name")
    return {frozenset(players[entry]): name for entry, name in named}
