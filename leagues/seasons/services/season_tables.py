"""Which events a season gathers, and publishing its table."""

import json
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from typing import cast

from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from leagues.core.publishing import publish
from leagues.core.records import EventRecord, load_event
from leagues.models import Event, Scorecard, Stage
from leagues.models.history import Season, SeasonTable
from scoring import records
from scoring.formats.registry import without_draw
from scoring.seasons import Basis, Finish, SeasonEvent, SeasonRules, season_table
from scoring.standings import rank_event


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
    def is_ready(self) -> bool:
        return self.open_ended or self.event.published_as_over


@dataclass(frozen=True)
class Gathered:
    """An event that staff chose counts `whole`, whatever the season's dates."""

    span: Span
    weight: Fraction
    whole: bool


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
            and (not season.games or span.event.game in season.games)
            and _overlaps(season, span.first, span.last)
        ):
            gathered.append(Gathered(span, Fraction(1), whole=not span.open_ended))
    return [each for each in gathered if each.weight]


def _overlaps(season: Season, first: date, last: date) -> bool:
    return (season.starts or date.min) <= last and first <= (season.ends or date.max)


def publish_season(season_id: int) -> bool:
    return publish(Season, season_id, _compute, _store)


def _compute(season: Season) -> tuple[list[int], dict[bool, str]]:
    counted, public = [], []
    for each in gather(season, spans(season.club.events.all())):
        if not each.span.is_ready:
            continue
        event = each.span.event
        finishes = _finishes(load_event(event), None if each.whole else season)
        if any(finish.players for finish in finishes):
            counted.append(SeasonEvent(event.pk, finishes, each.weight, event.rules.lowest_wins))
            if event.public:
                public.append(counted[-1])
    tables = {False: _encode(season, counted), True: _encode(season, public)}
    return [event.id for event in counted], tables


def _store(season: Season, figures: tuple[list[int], dict[bool, str]]) -> None:
    counted, tables = figures
    Season.objects.filter(pk=season.pk).update(counted=counted)
    season.tables.all().delete()
    SeasonTable.objects.bulk_create(
        SeasonTable(season=season, public=public, figures=text) for public, text in tables.items()
    )


def _finishes(record: EventRecord, within: Season | None) -> list[Finish]:
    stages = [stage.plain for stage in record.begun]
    if within:
        stages = [_cut(record, within)]
    came = set().union(*map(_who_came, stages))
    people = {entrant.id: tuple(entrant.people) for entrant in stages[0].entrants}
    return [
        # An entry that never turned up keeps its place in the field, and earns nobody anything.
        Finish(
            people[row.entry] if row.entry in came else (),
            row.rank,
            row.metrics["points"],
            row.metrics["score"],
        )
        for row in rank_event(stages).rows
    ]


def _cut(record: EventRecord, season: Season) -> records.Stage:
    """Free play as if it held only the season's matches, and those who played them."""
    zone, stage = record.event.club.zone, record.stages[0].plain
    days = {table.id: table.played_at.astimezone(zone).date() for table in record.tables}
    kept = {table for table, day in days.items() if _overlaps(season, day, day)}
    rounds = tuple(
        replace(round_, tables=tables)
        for round_ in stage.rounds
        if (tables := tuple(table for table in round_.tables if table.id in kept))
    )
    seated = {entry for round_ in rounds for table in round_.tables for entry in table.entries}
    return replace(
        stage,
        rounds=rounds,
        entrants=tuple(entrant for entrant in stage.entrants if entrant.id in seated),
        penalties=tuple(penalty for penalty in stage.penalties if penalty.entry in seated),
    )


def _who_came(stage: records.Stage) -> set[int]:
    came = {entry for round_ in stage.rounds for entry in round_.byes}
    for table in (table for round_ in stage.rounds for table in round_.tables):
        if table.outcome:
            absent = table.outcome.absent
            came.update(entry for side, entry in enumerate(table.entries) if side not in absent)
    return came


def _encode(season: Season, events: list[SeasonEvent]) -> str:
    rank_points = [Fraction(str(points)) for points in season.rank_points]
    rules = SeasonRules(cast(Basis, season.basis), rank_points, season.best, season.least_events)
    rows = [
        {
            "player": row.player,
            "rank": row.rank,
            "total": row.total,
            "results": [
                {
                    "event": credit.event,
                    "rank": credit.rank,
                    "points": credit.points,
                    "counted": credit.counted,
                }
                for credit in row.credits
            ],
        }
        for row in season_table(events, rules)
    ]
    weights = [{"id": event.id, "weight": event.weight} for event in events]
    return json.dumps(
        {"events": weights, "rows": rows}, default=lambda value: float(round(value, 4))
    )
