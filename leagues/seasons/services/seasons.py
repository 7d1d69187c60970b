"""Creating and changing seasons."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import say
from games.registry import GAMES
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name
from leagues.core.validation import apply_changes, check_model, unique_slug
from leagues.core.versions import outdate
from leagues.models import ALL_TIME, Event, EventWeight, Season

SEASON_FIELDS = (
    "name",
    "slug",
    "public",
    "starts",
    "ends",
    "games",
    "chosen_only",
    "under_way",
    "quick_play",
    "basis",
    "rank_points",
    "best",
    "least_events",
)
MOST_RANKS = 2000
MOST_RANK_POINTS = 10**6
MOST_WEIGHT = 1000


def save_season(
    season: Season,
    actor: Actor,
    weights: Mapping[int, Decimal] | None = None,
    changes: Mapping[str, Any] | None = None,
    *,
    weight_changes: Mapping[int, Decimal | None] | None = None,
) -> Season:
    """`weights`, by event id, replace the season's chosen events.

    `weight_changes` sets only those it names; `None` unsets one.
    """
    with unique_slug(season):
        apply_changes(season, (changes or {}) if weight_changes is not None else changes)
        if weight_changes:
            merged = {**dict(season.weights.values_list("event", "weight")), **weight_changes}
            weights = {event: weight for event, weight in merged.items() if weight is not None}
        season.name = clean_name(season.name)
        before = Season.objects.filter(pk=season.pk).first()
        _check(season, before)
        season.save(update_fields=SEASON_FIELDS if before else None)
        if weights is not None:
            _set_weights(season, weights)
        summary = say("season_saved", "Season saved")
        after = _details(season) | {"weights": _weights(season)}
        log.record(season.club, actor, summary, before=before and _details(before), after=after)
        outdate(Season.objects.filter(pk=season.pk))
    return season


def delete_season(season: Season, actor: Actor) -> None:
    if season.slug == ALL_TIME:
        message = say(
            "all_time_stays", "The all-time table cannot be deleted, but you can make it private."
        )
        raise Conflict(message)
    with transaction.atomic():
        summary = say("season_deleted", "Season deleted")
        log.record(season.club, actor, summary, before=_details(season))
        season.delete()


def _check(season: Season, before: Season | None) -> None:
    check_model(season)
    is_all_time = ALL_TIME in (season.slug, before and before.slug)
    if is_all_time and (season.slug != ALL_TIME or season.starts or season.ends):
        message = say(
            "all_time_fixed", "The all-time table has the short name “all-time” and no dates."
        )
        raise Refusal(message, "slug")
    if not season.name and not is_all_time:
        raise Refusal(say("season_unnamed", "Give the season a name."), "name")
    if season.starts and season.ends and season.ends < season.starts:
        raise Refusal(say("season_backwards", "The last day is before the first."), "ends")
    if season.best == 0:
        raise Refusal(say("best_none", "At least one result must count."), "best")
    games, table = season.games, season.rank_points
    if not isinstance(games, list) or not all(key in list(GAMES) for key in games):
        message = say("unknown_games", "Choose among these games: %(games)s.", games=list(GAMES))
        raise Refusal(message, "games")
    if (
        not isinstance(table, list)
        or len(table) > MOST_RANKS
        or not all(type(each) in (int, float) and abs(each) <= MOST_RANK_POINTS for each in table)
    ):
        message = say(
            "bad_rank_points",
            "Give at most %(ranks)s numbers, none above %(most)s.",
            ranks=MOST_RANKS,
            most=MOST_RANK_POINTS,
        )
        raise Refusal(message, "rank_points")


def _set_weights(season: Season, weights: Mapping[int, Decimal]) -> None:
    own = Event.objects.filter(club=season.club_id).values_list("pk", flat=True)
    if not weights.keys() <= set(own):
        raise Refusal(say("unknown_event", "The club has no such event."), "weights")
    if not all(0 <= weight <= MOST_WEIGHT for weight in weights.values()):
        message = say("bad_weight", "A weight is a number from 0 to %(most)s.", most=MOST_WEIGHT)
        raise Refusal(message, "weights")
    season.weights.all().delete()
    EventWeight.objects.bulk_create(
        EventWeight(season=season, event_id=event, weight=weight)
        for event, weight in weights.items()
    )


def _weights(season: Season) -> dict[str, str]:
    rows = EventWeight.objects.filter(season=season).values_list("event", "weight")
    return {str(event): str(weight) for event, weight in rows}


def _details(season: Season) -> dict[str, Any]:
    details = {name: getattr(season, name) for name in SEASON_FIELDS}
    return details | {name: details[name] and str(details[name]) for name in ("starts", "ends")}
