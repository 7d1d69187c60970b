"""Drawing a season's fixtures at once, for one division or several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import comb
from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, say_count
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.records import load_event
from leagues.core.versions import consistent_read, outdate
from leagues.models import Entry, Event, Fixture, Round, Scorecard, SitOut, Stage, Venue
from leagues.rounds.services.cautions import cautions_for_draw
from leagues.rounds.services.rounds import MOST_ROUNDS_IN_EVENT, stage_to_draw
from leagues.rounds.services.tables import Draft, store_scorecards, time_of_play
from scoring.formats.base import Draw
from scoring.schedule.days import Rhythm
from scoring.schedule.grid import Match
from scoring.schedule.planner import Division, MatchDay, Schedule, plan_season

MOST_FIXTURES = 5000


@dataclass(frozen=True)
class Scheduled:
    """`rounds` are by event id."""

    rounds: dict[int, list[Round]]
    warnings: list[Message]


@dataclass(frozen=True)
class _ToDraw:
    """One event's stage. Each of its groups is a division to the planner."""

    event: Event
    stage: Stage
    first_round: int
    lineup: list[int]
    divisions: list[Division]
    plan: Any
    cautions: list[Message]


@dataclass(frozen=True)
class _Inputs:
    """`venues` are by entry. `taken` has the hosts of other fixtures, by venue and day."""

    stages: list[_ToDraw]
    venues: dict[int, int]
    taken: dict[int, dict[date, list[int]]]


def schedule_season(events: Sequence[Event], rhythm: Rhythm, actor: Actor) -> Scheduled:
    """All or none of these events of one club. As with a draw, planning holds no lock."""
    with consistent_read():
        inputs = _read(events)
    divisions = [division for each in inputs.stages for division in each.divisions]
    if sum(comb(len(each.teams), 2) * each.cycles for each in divisions) > MOST_FIXTURES:
        message = say(
            "too_many_fixtures", "A schedule has at most %(most)s fixtures.", most=MOST_FIXTURES
        )
        raise Conflict(message)
    seed = events[0].seed
    schedule = plan_season(divisions, rhythm, seed, venues=inputs.venues, taken=inputs.taken)
    days = dict(zip(divisions, schedule.divisions, strict=True))
    with transaction.atomic():
        lock_club(events[0].club_id)
        outdate(Event.objects.filter(pk__in=[event.pk for event in events]))
        if _read(events) != inputs:
            message = say("schedule_overtaken", "Teams or fixtures changed meanwhile. Draw again.")
            raise Conflict(message)
        rounds = {
            each.event.pk: _store(each, [d for one in each.divisions for d in days[one]], actor)
            for each in inputs.stages
        }
        return Scheduled(rounds, list(_warnings(inputs, schedule, rhythm)))


def _read(events: Sequence[Event]) -> _Inputs:
    stages = [_to_draw(event) for event in events]
    at_home = Entry.objects.filter(event__in=events, team__venue__isnull=False)
    venues = dict(at_home.values_list("pk", "team__venue"))
    booked = Fixture.objects.filter(
        venue__in=at_home.values("team__venue"), date__isnull=False, scorecard__seats__side=0
    ).exclude(scorecard__state__in=(Scorecard.State.VOID, Scorecard.State.CANCELLED))
    taken: dict[int, dict[date, list[int]]] = defaultdict(lambda: defaultdict(list))
    columns = ("venue", "date", "scorecard__seats__entry")
    for venue, day, entry in booked.order_by("pk").values_list(*columns):
        taken[venue][day].append(entry)
    return _Inputs(stages, venues, {venue: dict(days) for venue, days in taken.items()})


def _to_draw(event: Event) -> _ToDraw:
    event.refresh_from_db()
    record = load_event(event)
    stage = stage_to_draw(record)
    if not (event.fixture and stage.format.meets_everyone):
        message = say(
            "schedule_needs_league",
            "“%(event)s” is not a round robin for teams, so it is drawn round by round.",
            event=event.name,
        )
        raise Refusal(message)
    if stage.rounds:
        message = say(
            "schedule_exists",
            "“%(event)s” already has rounds. Undo them to draw its season afresh.",
            event=event.name,
        )
        raise Conflict(message)
    # The format refuses a field that is too small or too large, and settles the groups.
    plan = stage.format.accept(stage.plain, Draw(())).plan
    group_of, members = stage.format.groups(stage.plain), defaultdict(list)
    for entrant in stage.plain.active:
        members[group_of.get(entrant.id)].append(entrant.id)
    divisions = [Division(tuple(each), stage.plain.options["cycles"]) for each in members.values()]
    lineup = [each.id for each in stage.plain.entrants]
    first, cautions = len(record.rounds) + 1, cautions_for_draw(record)
    return _ToDraw(event, stage.row, first, lineup, divisions, plan, cautions)


def _store(drawn: _ToDraw, match_days: Sequence[MatchDay], actor: Actor) -> list[Round]:
    event, stage = drawn.event, drawn.stage
    matches: dict[date, list[Match]] = defaultdict(list)
    for each in sorted(match_days, key=lambda each: each.day):
        matches[each.day] += each.matches
    if drawn.first_round + len(matches) - 1 > MOST_ROUNDS_IN_EVENT:
        most = MOST_ROUNDS_IN_EVENT
        raise Conflict(say("too_many_rounds", "An event has at most %(most)s rounds.", most=most))
    Stage.objects.filter(pk=stage.pk).update(lineup=drawn.lineup)
    rounds = Round.objects.bulk_create(
        Round(event=event, stage=stage, number=number, date=day, plan=drawn.plan)
        for number, day in enumerate(matches, drawn.first_round)
    )
    drafts = [
        Draft(round_.pk, table, match, time_of_play(event, round_.date))
        for round_ in rounds
        for table, match in enumerate(matches[round_.date], 1)
    ]
    store_scorecards(stage, drafts)
    teams = {team for division in drawn.divisions for team in division.teams}
    SitOut.objects.bulk_create(
        SitOut(round=round_, entry_id=entry, kind=SitOut.Kind.BYE)
        for round_ in rounds
        for entry in sorted(teams.difference(*matches[round_.date]))
    )
    Entry.objects.filter(event=event, resting=True).update(resting=False)
    summary = say(
        "season_drawn",
        "Rounds %(first)s to %(last)s drawn",
        first=rounds[0].number,
        last=rounds[-1].number,
    )
    log.record(event, actor, summary)
    return rounds


def _warnings(inputs: _Inputs, schedule: Schedule, rhythm: Rhythm) -> Iterator[Message]:
    """They are not stored with the rounds, since moving a fixture would leave them untrue."""
    venues = Venue.objects.in_bulk({clash.venue for clash in schedule.clashes})
    for clash in schedule.clashes:
        hosts = (*clash.teams, *inputs.taken.get(clash.venue, {}).get(clash.day, ()))
        yield say(
            "venue_clash",
            "On %(day)s, more than one team is at home at %(venue)s: %(teams)s.",
            day=str(clash.day),
            venue=venues[clash.venue].name,
            teams=[Ref("entry", entry) for entry in hosts],
        )
    pauses = iter(schedule.pauses)
    for each in inputs.stages:
        if longest := max(next(pauses) for _ in each.divisions):
            yield say_count(
                "schedule_pauses",
                "To share venues, “%(event)s” pauses for %(count)s match day between cycles.",
                "To share venues, “%(event)s” pauses for %(count)s match days between cycles.",
                longest,
                event=each.event.name,
            )
        yield from each.cautions
    for day in rhythm.idle_skips():
        yield say("idle_skip", "%(day)s is no match day, so it was not skipped.", day=str(day))
