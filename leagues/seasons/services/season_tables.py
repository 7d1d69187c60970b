"""Publishing a season's table: which events it gathers, and when one outdates it."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from typing import Any, cast

from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from leagues.core.played import list_matches, outcomes_of
from leagues.core.publishing import publish
from leagues.core.results import (
    fetch_marks,
    has_unpublished_results,
    load_frame,
    parse_marks,
    published_finishes,
    recall_event,
)
from leagues.core.versions import raise_version
from leagues.models import ALL_TIME, EntryPlayer, Event, ReplacedMatch, Scorecard, Seat, Stage
from leagues.models.history import Season, SeasonTable
from scoring.exact import fraction, rounded
from scoring.formats.registry import without_draw
from scoring.season_matches import SeasonMatch, match_tables
from scoring.seasons import (
    Basis,
    Finish,
    SeasonEvent,
    SeasonRules,
    cut_down,
    finishes_in,
    published_rows,
)
from scoring.standings import rank_event

# Points by rank are for a whole evening, which two friends' game must not be worth.
QUICK_PLAY_WEIGHT = Fraction(1, 10)


@dataclass(frozen=True)
class Span:
    """The days an event covers, in the club's time zone.

    Free play that goes on for days, such as years of imported sheets, is `open_ended`: a season
    takes the matches within its dates, and does not wait for the event to finish.
    """

    event: Event
    first: date
    last: date
    open_ended: bool

    @property
    def is_under_way(self) -> bool:
        """Quick play never is: each of its matches is whole when it ends."""
        return not (self.event.published_as_over or self.event.casual)

    def is_ready_for(self, season: Season) -> bool:
        return self.open_ended or season.under_way or not self.is_under_way


@dataclass(frozen=True)
class Gathered:
    """An event that staff chose counts `whole`, whatever the season's dates."""

    span: Span
    weight: Fraction
    whole: bool


Figures = dict[str, Any]
# The events that count, and how any choice of them adds up.
AddedUp = tuple[list[Gathered], Callable[[list[Gathered]], Figures]]


def spans(events: QuerySet[Event]) -> list[Span]:
    drawn = Stage.objects.filter(event=OuterRef("pk")).exclude(format__in=without_draw())
    played = Scorecard.objects.filter(
        event__in=events.filter(~Exists(drawn)).values("pk"), state=Scorecard.State.FINISHED
    )
    times = played.order_by().values_list("event").annotate(Min("played_at"), Max("played_at"))
    free_play = {event: (first, last) for event, first, last in times}
    found = []
    for event in events.select_related("club").order_by("date", "pk"):
        days = [time.astimezone(event.club.zone).date() for time in free_play.get(event.pk, ())]
        if days and days[1] - days[0] > timedelta(days=1):
            found.append(Span(event, days[0], days[1], open_ended=True))
        else:
            found.append(Span(event, event.date, event.date, open_ended=False))
    return found


def gather(season: Season, candidates: list[Span]) -> list[Gathered]:
    weights = {each.event_id: Fraction(each.weight) for each in season.weights.all()}
    gathered = []
    for span in candidates:
        if span.event.pk in weights:
            gathered.append(Gathered(span, weights[span.event.pk], whole=True))
        elif (
            not season.chosen_only
            and (season.quick_play or not span.event.casual)
            and (not season.games or span.event.game in season.games)
            and _overlaps(season, span.first, span.last)
        ):
            is_light = span.event.casual and season.basis == Season.Basis.RANK
            weight = QUICK_PLAY_WEIGHT if is_light else Fraction(1)
            gathered.append(Gathered(span, weight, whole=not span.open_ended))
    return [each for each in gathered if each.weight]


def _overlaps(season: Season, first: date, last: date) -> bool:
    return (season.starts or date.min) <= last and first <= (season.ends or date.max)


def publish_season(season_id: int) -> bool:
    return publish(Season, season_id, _compute, _store, _is_provisional)


def _is_provisional(season: Season) -> bool:
    return has_unpublished_results(season.club.events.all())


def _compute(season: Season) -> tuple[list[int], dict[bool, str]]:
    ready = _ready(season, spans(season.club.events.all()))
    add_up = _by_matches if season.basis == Season.Basis.GAMES else _by_events
    counted, figures_of = add_up(season, ready)
    public = [each for each in counted if each.span.event.public]
    table = _encode(counted, figures_of(counted))
    public_table = table if len(public) == len(counted) else _encode(public, figures_of(public))
    return [each.span.event.pk for each in counted], {False: table, True: public_table}


def _ready(season: Season, candidates: list[Span]) -> list[Gathered]:
    return [each for each in gather(season, candidates) if each.span.is_ready_for(season)]


def _by_events(season: Season, ready: list[Gathered]) -> AddedUp:
    # Before its first result, all that an event has given out is byes.
    running = [each.span.event for each in ready if each.span.is_under_way]
    results = Scorecard.objects.filter(event__in=running, state=Scorecard.State.FINISHED)
    begun = set(results.order_by().values_list("event", flat=True).distinct())
    ready = [each for each in ready if not each.span.is_under_way or each.span.event.pk in begun]
    # A name that an import has corrected stays entered, but is no part of the field.
    replaced = ReplacedMatch.objects.filter(record__club=season.club_id)
    corrected = set(replaced.values_list("scorecard__event", flat=True))
    as_published = {each.span.event.pk for each in ready if each.whole} - corrected
    whole = published_finishes([e.span.event for e in ready if e.span.event.pk in as_published])
    events = {}
    for each in ready:
        event = each.span.event
        if event.pk in as_published:
            finishes = _as_finishes(next(whole))
        else:
            finishes = _within(Season() if each.whole else season, event)
        if any(finish.players for finish in finishes):
            events[event.pk] = SeasonEvent(event.pk, finishes, each.weight, event.rules.lowest_wins)
    rank_points = [Fraction(str(points)) for points in season.rank_points]
    rules = SeasonRules(cast(Basis, season.basis), rank_points, season.best, season.least_events)

    def figures_of(chosen: list[Gathered]) -> Figures:
        return {"rows": published_rows([events[each.span.event.pk] for each in chosen], rules)}

    return [each for each in ready if each.span.event.pk in events], figures_of


def _by_matches(season: Season, ready: list[Gathered]) -> AddedUp:
    """Every match counts once, whatever its event's weight."""
    events = [each.span.event for each in ready]
    cut = {each.span.event.pk for each in ready if not each.whole}
    listed = [
        each
        for each in list_matches(events)
        if each.event.pk not in cut or _overlaps(season, each.day, each.day)
    ]
    outcomes, lowest_wins = outcomes_of(listed), {e.pk: e.rules.lowest_wins for e in events}
    as_guests = EntryPlayer.objects.filter(entry__event__club=season.club_id, entry__guest=True)
    guests = set(as_guests.values_list("entry__event", "player"))
    matches = defaultdict(list)
    for each in listed:
        event, outcome = each.event, outcomes.get(each.mark.id)
        if outcome and not outcome.is_walkover:
            sides = [[p for p in side if (event.pk, p) not in guests] for side in each.sides]
            outcome = outcome if event.counts_past_target else outcome.without_excess()
            matches[event.pk].append(SeasonMatch(event.game, lowest_wins[event.pk], sides, outcome))

    def figures_of(chosen: list[Gathered]) -> Figures:
        own = [match for each in chosen for match in matches[each.span.event.pk]]
        return match_tables(own, season.least_events)

    counted = [replace(each, weight=Fraction(1)) for each in ready if each.span.event.pk in matches]
    return counted, figures_of


def _store(season: Season, figures: tuple[list[int], dict[bool, str]]) -> None:
    counted, tables = figures
    Season.objects.filter(pk=season.pk).update(counted=counted)
    season.tables.all().delete()
    SeasonTable.objects.bulk_create(
        SeasonTable(season=season, public=public, figures=text) for public, text in tables.items()
    )


def _as_finishes(rows: list[Any]) -> list[Finish]:
    return [
        Finish(tuple(players) if came else (), rank, fraction(points), fraction(score))
        for rank, players, came, points, score in rows
    ]


def _within(season: Season, event: Event) -> list[Finish]:
    seated = Seat.objects.filter(entry=OuterRef("pk"), scorecard__round__event=OuterRef("event"))
    idle = event.entries.filter(~Exists(seated))
    empty = event.rounds.filter(scorecards=None)
    if not (season.starts or season.ends or idle.exists() or empty.exists()):
        return _as_finishes(*published_finishes([event]))  # There is nothing to cut.
    record = recall_event(load_frame(event), parse_marks(fetch_marks(event.scorecards.all())))
    zone = event.club.zone
    times = {table.id: table.played_at for table in record.tables}
    days = {table: time.astimezone(zone).date() for table, time in times.items()}
    kept = {table for table, day in days.items() if _overlaps(season, day, day)}
    stages = [cut_down(record.stages[0].plain, kept, times)]
    return finishes_in(stages, rank_event(stages))


def _encode(counted: list[Gathered], figures: Figures) -> str:
    events = [
        {"id": each.span.event.pk, "weight": each.weight}
        | {"under_way": each.span.is_under_way, "casual": each.span.event.casual}
        for each in counted
    ]
    return json.dumps({"events": events, **figures}, default=rounded)


def outdate_seasons(event: Event) -> None:
    seasons = list(Season.objects.filter(club=event.club_id).order_by("pk"))
    results = event.scorecards.filter(state=Scorecard.State.FINISHED)
    if all(each.slug != ALL_TIME for each in seasons) and results.exists():
        seasons.append(_begin_all_time(event))
    own = cache(lambda: spans(Event.objects.filter(pk=event.pk)))
    # A stale row may be being published from the event as it was before this change.
    for season in seasons:
        if season.stale or event.pk in season.counted or _ready(season, own()):
            raise_version(Season, season.pk)


def _begin_all_time(first: Event) -> Season:
    """A family that begins with quick play has no evenings to rank."""
    basis = {"basis": Season.Basis.GAMES} if first.casual else {}
    return Season.objects.get_or_create(club_id=first.club_id, slug=ALL_TIME, defaults=basis)[0]
