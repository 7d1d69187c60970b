"""Carrying out an import, all or nothing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, time
from itertools import groupby, islice, repeat

from django.db import transaction
from django.db.models import Max

from games.errors import Conflict
from games.messages import say, say_count
from leagues.clubs import services as clubs
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor, account_of
from leagues.core.inserting import insert_rows
from leagues.core.names import clean_name
from leagues.core.versions import lock_event
from leagues.events.services import events
from leagues.events.services.entries import Team, store_entries
from leagues.models import Club, Event, Import, ImportedMatch, Player, Round, SheetKind
from leagues.models.imports import LONGEST_FILE_NAME
from leagues.rounds.services.tables import Draft, store_scorecards
from leagues.transfer.services.imports.planning import (
    Part,
    Plan,
    club_state,
    entries_by_players,
    sides_of,
)
from leagues.transfer.services.imports.repeats import Candidate
from leagues.transfer.services.imports.report import Report, report_on
from leagues.transfer.spreadsheets.cells import Side
from scoring.formats.registry import FOR_IMPORTS

ATTEMPTS = 3
SAVED_AT_ONCE = 1000
MOST_TABLES_IN_A_ROUND = 1000
# Far enough from midnight that the date survives a change of the club's time zone.
TIME_OF_PLAY = time(12)

Progress = Callable[[int, int], object]
# By the names of a side: its entry, or the entries that share it.
Seating = Mapping[Side, int | list[int]]


def carry_out(
    club: Club,
    make_plan: Callable[[], Plan],
    actor: Actor,
    file_name: str,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Plan with nothing locked, and save if the plan still holds. An unsaved club is created."""
    for _ in range(ATTEMPTS):
        plan = make_plan()
        report = report_on(plan)
        if not plan.changes_anything:
            return report
        with transaction.atomic():
            if club.pk is None:
                clubs.save_club(club, actor)
            lock_club(club.pk)
            for pk in sorted(part.event.pk for part in plan.parts if part.event.pk):
                lock_event(pk)
            if club_state(club) == plan.state:
                record = _save(club, plan, actor, file_name, progress)
                return replace(report, record=record)
            transaction.set_rollback(True)
    raise Conflict(say("import_overtaken", "The club kept changing during the import. Try again."))


def _save(club: Club, plan: Plan, actor: Actor, file_name: str, progress: Progress) -> Import:
    record = Import.objects.create(
        club=club,
        user=account_of(actor),
        kind=SheetKind.PLAYERS if plan.new_players and not plan.parts else SheetKind.RESULTS,
        file_name=clean_name(file_name)[-LONGEST_FILE_NAME:],
    )
    new_players = plan.new_players
    for player in new_players:
        player.make_keys()
    record.new_players.add(*Player.objects.bulk_create(new_players))
    done, total = 0, len(plan.matches)
    for part in plan.parts:
        event = part.event if part.event.pk else _create_event(part.event, record, actor)
        entries = _enter(event, part, plan, record)
        for saved in _save_rounds(event, part, plan, entries, record):
            done += saved
            progress(done, total)
        count = len(part.matches)
        summary = say_count(
            "matches_imported", "%(count)s match imported", "%(count)s matches imported", count
        )
        log.record(event, actor, summary, after={"import": record.pk})
    if new_players:
        count = len(new_players)
        summary = say_count(
            "players_imported", "%(count)s player imported", "%(count)s players imported", count
        )
        log.record(club, actor, summary, after={"import": record.pk})
    plan.finish(record, actor)
    return record


def _create_event(planned: Event, record: Import, actor: Actor) -> Event:
    event = events.create_event(
        record.club,
        actor,
        format=FOR_IMPORTS,
        finished=True,
        **{n: getattr(planned, n) for n in ("game", "preset", "options", "name", "slug", "date")},
    )
    insert_rows(Import.new_events.through, ("event",), [(event.pk,)], **{"import": record.pk})
    return event


def _enter(event: Event, part: Part, plan: Plan, record: Import) -> Seating:
    sides = sides_of(part.matches)
    if event.slug not in plan.entered_alone:
        return _enter_teams(event, part, plan, record, sides)
    alone = _enter_teams(event, part, plan, record, [(name,) for side in sides for name in side])
    return {side: [alone[name,] for name in side] for side in sides}


def _enter_teams(
    event: Event, part: Part, plan: Plan, record: Import, names: list[Side]
) -> dict[Side, int]:
    """One entry for each of these, made if the event lacks it."""
    entered = entries_by_players(part.event)
    teams = {side: [plan.players[name].pk for name in side] for side in names}
    missing = {frozenset(team): team for team in teams.values() if frozenset(team) not in entered}
    ids = store_entries(event, list(map(Team, missing.values())), repeat(1))
    made = Import.new_entries.through
    insert_rows(made, ("entry",), zip(ids), **{"import": record.pk})
    entered |= zip(missing, ids, strict=True)
    return {side: entered[frozenset(team)] for side, team in teams.items()}


def _save_rounds(
    event: Event, part: Part, plan: Plan, entries: Seating, record: Import
) -> Iterator[int]:
    """A round for each date. Yields how many matches each batch saved."""
    stage = event.stages.get()
    last = (part.event.pk and event.rounds.aggregate(last=Max("number"))["last"]) or 0
    groups = list(_by_round(part.matches))
    rounds = Round.objects.bulk_create(
        Round(event=event, stage=stage, number=number, date=day or event.date, by_hand=True)
        for number, (day, _) in enumerate(groups, last + 1)
    )
    tables = (
        (round_, table, each)
        for round_, (_, matches) in zip(rounds, groups, strict=True)
        for table, each in enumerate(matches, 1)
    )
    while batch := list(islice(tables, SAVED_AT_ONCE)):
        drafts = [
            Draft(
                round_.pk,
                table,
                [entries[names] for names in each.match.sides],
                datetime.combine(round_.date, TIME_OF_PLAY, record.club.zone),
                _result(each, event, plan),
            )
            for round_, table, each in batch
        ]
        digests = zip(
            store_scorecards(stage, drafts), (each.digest for *_, each in batch), strict=True
        )
        insert_rows(ImportedMatch, ("scorecard", "digest"), digests, source=record.pk)
        yield len(batch)


def _by_round(matches: list[Candidate]) -> Iterator[tuple[date | None, list[Candidate]]]:
    for day, group in groupby(matches, lambda each: each.match.day):
        played = list(group)
        for start in range(0, len(played), MOST_TABLES_IN_A_ROUND):
            yield day, played[start : start + MOST_TABLES_IN_A_ROUND]


def _result(each: Candidate, event: Event, plan: Plan) -> dict[str, object]:
    if each.match.absent:
        return {"absent": list(each.match.absent)}
    scores = each.match.scores
    time_called = {"time_called": True} if (event.slug, scores) in plan.unfinished else {}
    return {"totals": list(scores), **time_called}
