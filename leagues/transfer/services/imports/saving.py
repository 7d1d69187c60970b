"""Carrying out an import: written backstage in short turns, and then shown all at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import groupby, repeat

from django.db import IntegrityError

from games.errors import Conflict
from games.messages import say, say_count
from leagues.clubs import services as clubs
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor, account_of
from leagues.core.inserting import batches, insert_rows
from leagues.core.names import clean_name
from leagues.core.turns import Steps, Turns
from leagues.core.versions import holding_announcements, lock_events
from leagues.events.services import events
from leagues.events.services.entries import Team, store_entries
from leagues.models import Club, Event, Import, ImportedMatch, Player, Round, SheetKind, Stage
from leagues.models.imports import LONGEST_FILE_NAME, MADE
from leagues.rounds.services.tables import Draft, store_scorecards
from leagues.standings.services.standings import publish_event
from leagues.transfer.services.imports import backstage, revealing
from leagues.transfer.services.imports.planning import (
    Part,
    Plan,
    club_state,
    entries_by_players,
    sides_of,
)
from leagues.transfer.services.imports.repeats import Candidate
from leagues.transfer.services.imports.report import Report, report_on
from leagues.transfer.services.imports.watching import Phase, Watcher
from leagues.transfer.spreadsheets.cells import Side
from scoring.formats.registry import FOR_IMPORTS

ATTEMPTS = 3
SAVED_AT_ONCE = 250
MOST_TABLES_IN_A_ROUND = 1000
# Far enough from midnight that the date survives a change of the club's time zone.
TIME_OF_PLAY = time(12)

# Called with the matches that are saved, and all that are to be. A `Watcher` hears more.
Progress = Callable[[int, int], object]


class _Overtaken(Exception):
    """The club has changed, so the plan may no longer hold."""


def carry_out(
    club: Club,
    make_plan: Callable[[], Plan],
    actor: Actor,
    file_name: str,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Plan with nothing locked, and save if the plan still holds. An unsaved club is created."""
    watcher = progress if isinstance(progress, Watcher) else Watcher(progress)
    for _ in range(ATTEMPTS):
        watcher.begin(Phase.PLANNING)
        plan = make_plan()
        report = report_on(plan)
        try:
            if plan.changes_anything:
                report = _Saving(club, plan, report, actor, watcher).run(file_name)
        except _Overtaken:
            continue
        watcher.begin(Phase.DONE)
        return report
    raise Conflict(say("import_overtaken", "The club kept changing during the import. Try again."))


class _Layout:
    """One event's entries and rounds, worked out before anything is locked."""

    def __init__(self, part: Part, plan: Plan) -> None:
        self.part = part
        self.is_entered_alone = part.event.slug in plan.entered_alone
        self.teams = sides_of(part.matches)
        if self.is_entered_alone:
            self.teams = list(dict.fromkeys((name,) for side in self.teams for name in side))
        self.entered = entries_by_players(part.event)
        self.rounds = list(_by_round(part.matches))
        self.entries: dict[Side, int] = {}

    def seat(self, side: Side) -> int | list[int]:
        """A side's entry, or the entries that share it."""
        if self.is_entered_alone:
            return [self.entries[name,] for name in side]
        return self.entries[side]


class _Saving:
    """One attempt at saving a plan."""

    def __init__(
        self, club: Club, plan: Plan, report: Report, actor: Actor, watcher: Watcher
    ) -> None:
        self.club, self.plan, self.actor, self.watcher = club, plan, actor, watcher
        self.layouts = [_Layout(part, plan) for part in plan.parts]
        self.new_players = plan.new_players
        self.saved, self.total = 0, len(plan.matches)
        self.backstage = backstage.new_backstage()
        is_list = bool(self.new_players) and not plan.parts
        self.record = Import(
            club=self.backstage,
            user=account_of(actor),
            kind=SheetKind.PLAYERS if is_list else SheetKind.RESULTS,
        )
        self.report = replace(report, record=self.record)
        self.turns = Turns(self._begin_turn)
        self.new_events: list[int] = []
        # The real event of each that stands in for one.
        self.stand_ins: dict[int, int] = {}

    @property
    def events(self) -> list[int]:
        return [*self.stand_ins.values(), *self.new_events]

    def run(self, file_name: str) -> Report:
        self.record.file_name = clean_name(file_name)[-LONGEST_FILE_NAME:]
        self.watcher.begin(Phase.SAVING)
        # So that seasons and ratings follow once, and not after each event.
        with holding_announcements():
            self._save()
            if self.turns.are_several:
                self.watcher.begin(Phase.RANKING)
                for done, event in enumerate(self.events, 1):
                    publish_event(event)
                    self.watcher.advance(done, len(self.events))
                backstage.clear_abandoned()
            self.watcher.begin(Phase.RATING)
        return self.report

    def _save(self) -> None:
        try:
            self.turns.take(self._steps(), lambda: self.watcher(self.saved, self.total))
        except Exception as error:
            if self.turns.are_several:
                backstage.clear(self.backstage)
            # A player or an entry that it refers to has gone since the plan was made.
            if isinstance(error, IntegrityError) and club_state(self.club) != self.plan.state:
                raise _Overtaken from error
            raise

    def _begin_turn(self) -> None:
        if self.club.pk:
            lock_club(self.club.pk)
        if not self.turns.are_several:
            backstage.open_backstage(self.backstage)
        elif not backstage.keep_open(self.backstage):
            raise _Overtaken

    def _steps(self) -> Steps:
        self.record.save()
        for players in batches(self.new_players, SAVED_AT_ONCE):
            for player in players:
                player.club = self.backstage
                player.make_keys()
            self._note("player", [each.pk for each in Player.objects.bulk_create(players)])
            yield None
        for layout in self.layouts:
            stage = self._stage_for(layout.part.event)
            yield from self._enter(stage.event, layout)
            yield from self._save_rounds(stage, layout)
            count = len(layout.part.matches)
            summary = say_count(
                "matches_imported", "%(count)s match imported", "%(count)s matches imported", count
            )
            log.record(stage.event, self.actor, summary, after={"import": self.record.pk})
        yield True
        self._reveal()

    def _note(self, made: str, ids: list[int]) -> None:
        """That the import made these, so that undoing it removes them."""
        insert_rows(MADE[made], (made,), zip(ids), **{"import": self.record.pk})

    def _stage_for(self, planned: Event) -> Stage:
        if planned.pk:
            stage = backstage.stand_in(self.backstage, planned.slug)
            self.stand_ins[stage.event_id] = planned.pk
            return stage
        details = ("game", "preset", "options", "name", "slug", "date")
        event = events.create_event(
            self.backstage,
            self.actor,
            format=FOR_IMPORTS,
            finished=True,
            **{name: getattr(planned, name) for name in details},
        )
        self._note("event", [event.pk])
        self.new_events.append(event.pk)
        return event.stages.get()

    def _enter(self, event: Event, layout: _Layout) -> Steps:
        """One entry for each team, made if the event lacks it."""
        entered, players = layout.entered, self.plan.players
        for sides in batches(layout.teams, 4 * SAVED_AT_ONCE):
            teams = {side: [players[name].pk for name in side] for side in sides}
            missing = {frozenset(t): t for t in teams.values() if frozenset(t) not in entered}
            ids = store_entries(event, list(map(Team, missing.values())), repeat(1))
            self._note("entry", ids)
            entered |= zip(missing, ids, strict=True)
            layout.entries |= {side: entered[frozenset(team)] for side, team in teams.items()}
            yield None

    def _save_rounds(self, stage: Stage, layout: _Layout) -> Steps:
        """A round for each date."""
        planned, zone = layout.part.event, self.club.zone
        for groups in batches(enumerate(layout.rounds, 1), SAVED_AT_ONCE):
            rounds = Round.objects.bulk_create(
                Round(
                    event=stage.event, stage=stage, number=n, date=d or planned.date, by_hand=True
                )
                for n, (d, _) in groups
            )
            tables = (
                (round_, table, each)
                for round_, (_, (_, matches)) in zip(rounds, groups, strict=True)
                for table, each in enumerate(matches, 1)
            )
            for batch in batches(tables, SAVED_AT_ONCE):
                drafts = [
                    Draft(
                        round_.pk,
                        table,
                        list(map(layout.seat, each.match.sides)),
                        datetime.combine(round_.date, TIME_OF_PLAY, zone),
                        _result(each, planned, self.plan),
                    )
                    for round_, table, each in batch
                ]
                ids = store_scorecards(stage, drafts)
                digests = zip(ids, (each.digest for *_, each in batch), strict=True)
                insert_rows(ImportedMatch, ("scorecard", "digest"), digests, source=self.record.pk)
                self.saved += len(batch)
                yield None

    def _reveal(self) -> None:
        club, record, existing = self.club, self.record, list(self.stand_ins.values())
        lock_events(existing)
        stages = revealing.stages_to_add_to(existing)
        if stages is None or club_state(club) != self.plan.state:
            raise _Overtaken
        if club.pk is None:
            clubs.save_club(club, self.actor)
        revealing.add_to_events(self.stand_ins, stages)
        revealing.add_to_club(club, record, self.new_events)
        for player in self.new_players:
            player.club = club
        if count := len(self.new_players):
            summary = say_count(
                "players_imported", "%(count)s player imported", "%(count)s players imported", count
            )
            log.record(club, self.actor, summary, after={"import": record.pk})
        self.plan.finish(record, self.actor)
        self.watcher.commit_with(self.report)
        if self.turns.are_several:
            revealing.keep_from_the_runner(self.events)
        for _ in backstage.clearing(self.backstage):
            pass  # Only the empty stand-ins are left.


def _by_round(matches: list[Candidate]) -> Iterator[tuple[date | None, list[Candidate]]]:
    for day, group in groupby(matches, lambda each: each.match.day):
        for played in batches(group, MOST_TABLES_IN_A_ROUND):
            yield day, played


def _result(each: Candidate, event: Event, plan: Plan) -> dict[str, object]:
    if each.match.absent:
        return {"absent": list(each.match.absent)}
    scores = each.match.scores
    time_called = {"time_called": True} if (event.slug, scores) in plan.unfinished else {}
    return {"totals": list(scores), **time_called}
