"""Drawing a season's fixtures at once, for one division or several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import comb
from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, say_count, term
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.records import load_event
from leagues.core.versions import consistent_read, outdate
from leagues.models import Entry, Event, Fixture, Round, Scorecard, SitOut, Stage, Venue
from leagues.rounds.services.cautions import cautions_for_draw
from leagues.rounds.services.consequences import tidy_stages
from leagues.rounds.services.rounds import MOST_ROUNDS_IN_EVENT, stage_to_draw
from leagues.rounds.services.tables import Draft, store_scorecards, time_of_play
from scoring.formats.base import Draw
from scoring.schedule.days import Rhythm
from scoring.schedule.grid import Match
from scoring.schedule.planner import Division, MatchDay, Schedule, plan_season

State = Scorecard.State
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


@dataclass(frozen=True)
class Plan:
    """A season that is not stored. `matches` are by event id and day, as home and away entry."""

    matches: dict[int, dict[date, list[Match]]]
    warnings: list[Message]
    inputs: _Inputs

    @property
    def question(self) -> NeedsConfirmation:
        asked = term("Publish this schedule?")
        return NeedsConfirmation([], question=asked, note=asked, basis=repr(self.matches))


def plan_schedule(events: Sequence[Event], rhythm: Rhythm, seed: int | None = None) -> Plan:
    """For events of one club. The same `seed` gives the same plan, and it holds no lock."""
    with consistent_read():
        inputs = _read(events)
    divisions = [division for each in inputs.stages for division in each.divisions]
    if sum(comb(len(each.teams), 2) * each.cycles for each in divisions) > MOST_FIXTURES:
        message = say(
            "too_many_fixtures", "A schedule has at most %(most)s fixtures.", most=MOST_FIXTURES
        )
        raise Conflict(message)
    seed = events[0].seed if seed is None else seed
    schedule = plan_season(divisions, rhythm, seed, venues=inputs.venues, taken=inputs.taken)
    days = dict(zip(divisions, schedule.divisions, strict=True))
    matches = {
        each.event.pk: _by_day([day for one in each.divisions for day in days[one]])
        for each in inputs.stages
    }
    return Plan(matches, list(_warnings(inputs, schedule, rhythm)), inputs)


def schedule_season(
    events: Sequence[Event],
    rhythm: Rhythm,
    actor: Actor,
    *,
    seed: int | None = None,
    confirm: Confirm = True,
) -> Scheduled:
    """Plan and store all of these events, or none. `confirm` answers the plan's `question`."""
    plan = plan_schedule(events, rhythm, seed)
    ask_first(plan.question, confirm)
    with transaction.atomic():
        lock_club(events[0].club_id)
        outdate(Event.objects.filter(pk__in=[event.pk for event in events]))
        if _read(events) != plan.inputs:
            message = say("schedule_overtaken", "Teams or fixtures changed meanwhile. Draw again.")
            raise Conflict(message)
        rounds = {
            each.event.pk: _store(each, plan.matches[each.event.pk], actor)
            for each in plan.inputs.stages
        }
    return Scheduled(rounds, plan.warnings)


def take_schedule_back(events: Sequence[Event], actor: Actor, *, confirm: Confirm = True) -> None:
    """All their rounds, as long as nothing has been played."""
    if not events or not all(event.fixture for event in events):
        raise Refusal(say("no_team_event", "This is not a team event."))
    with transaction.atomic():
        lock_club(events[0].club_id)
        outdate(Event.objects.filter(pk__in=[event.pk for event in events]))
        fixtures = Scorecard.objects.filter(event__in=events, round__isnull=False).matches()
        if begun := fixtures.exclude(state__in=(State.TO_PLAY, State.CANCELLED)).first():
            message = say(
                "season_has_begun",
                "“%(event)s” has results, so its schedule stays. Move single fixtures instead.",
                event=begun.event.name,
            )
            raise Conflict(message)
        asking = NeedsConfirmation(
            [],
            question=term("Take the schedule back?"),
            note=term("Every fixture goes, with its date and line-ups. The teams stay."),
            basis=list(fixtures.order_by("pk").values_list("pk", "version")),
        )
        ask_first(asking, confirm)
        for event in events:
            event.rounds.all().delete()
            tidy_stages(event)
            log.record(event, actor, say("schedule_taken_back", "Schedule taken back"))


def _by_day(match_days: Sequence[MatchDay]) -> dict[date, list[Match]]:
    matches: dict[date, list[Match]] = {}
    for each in sorted(match_days, key=lambda each: each.day):
        matches.setdefault(each.day, []).extend(each.matches)
    return matches


def _read(events: Sequence[Event]) -> _Inputs:
    stages = [_to_draw(event) for event in events]
    at_home = Entry.objects.filter(event__in=events, team__venue__isnull=False)
    venues = dict(at_home.values_list("pk", "team__venue"))
    booked = Fixture.objects.filter(
        venue__in=at_home.values("team__venue"), date__isnull=False, scorecard__seats__side=0
    ).exclude(scorecard__state__in=(State.VOID, State.CANCELLED))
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


def _store(drawn: _ToDraw, matches: dict[date, list[Match]], actor: Actor) -> list[Round]:
    event, stage = drawn.event, drawn.stage
    if drawn.first_round + len(matches) - 1 > MOST_ROUNDS_IN_EVENT:
        most = MOST_ROUNDS_IN_EVENT
        raise Conflict(say("too_many_rounds", "An event has at most %(most)s rounds.", most=most))
    if drawn.first_round == 1:
        Event.objects.filter(pk=event.pk).update(date=min(matches))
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
            day=Ref("day", str(clash.day)),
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
        named = Ref("day", str(day))
        yield say("idle_skip", "%(day)s is no match day, so it was not skipped.", day=named)
