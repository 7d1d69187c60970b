"""Stored facts, read into the plain records that `scoring` works on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet

from games.errors import Conflict
from games.messages import say
from leagues.core.loading import read_scorecards, select
from leagues.core.versions import consistent_read
from leagues.models import (
    UNFINISHED,
    Entry,
    Event,
    Penalty,
    Round,
    Scorecard,
    SitOut,
    Stage,
    Substitute,
)
from scoring import records
from scoring.fixtures.score import fixture_sheet
from scoring.formats.base import Format
from scoring.sheet import Sheet, read_sheet
from scoring.sides import Seated
from scoring.standings import read_points

MEMBERS = (
    "SELECT m.entry_id, m.player_id FROM leagues_entryplayer m"
    " JOIN leagues_entry e ON e.id = m.entry_id WHERE e.event_id = %s ORDER BY m.id"
)
SIT_OUTS = (
    "SELECT s.round_id, s.kind, s.entry_id FROM leagues_sitout s"
    " JOIN leagues_round r ON r.id = s.round_id WHERE r.event_id = %s ORDER BY s.id"
)
DECIDERS = (
    "SELECT d.stage_id, d.entry_id, d.place FROM leagues_decider d"
    " JOIN leagues_stage s ON s.id = d.stage_id WHERE s.event_id = %s"
)


@dataclass(slots=True)
class TableRecord(Seated):
    """A scorecard that stands. `round` is its round's id. Only a fixture has `boards`."""

    id: int
    round: int
    table: int
    slot: str
    version: int
    state: str
    played_at: datetime
    entries: tuple[int, ...]
    facts: list[Any]
    sheet: Sheet
    side_of: tuple[int, ...] = ()
    boards: Sequence["TableRecord"] = ()

    @property
    def has_begun(self) -> bool:
        scored = self.facts or self.sheet.outcome or self.sheet.match.finished
        return bool(scored) or any(board.has_begun for board in self.boards)

    @property
    def counts(self) -> bool:
        return self.sheet.outcome is not None and self.state != Scorecard.State.HANDED_IN

    def plain(self) -> records.Table:
        outcome = self.sheet.outcome if self.counts else None
        return records.Table(
            self.id, self.entries, outcome, self.slot, self.side_of, self.table, self.played_at
        )


@dataclass(frozen=True)
class StageRecord:
    """A stage's row and round rows, beside its plain form."""

    row: Stage
    rounds: list[Round]
    plain: records.Stage

    @property
    def format(self) -> Format:
        return self.row.kind

    @property
    def is_over(self) -> bool:
        if self.row.closed and self.rounds:
            return all(round_.is_complete for round_ in self.plain.rounds)
        return bool(self.rounds) and self.format.is_over(self.plain)

    def has(self, entry: int) -> bool:
        return any(entrant.id == entry for entrant in self.plain.entrants)


@dataclass(frozen=True)
class EventRecord:
    event: Event
    entries: dict[int, Entry]
    stages: list[StageRecord]
    tables: list[TableRecord]

    @property
    def begun(self) -> list[StageRecord]:
        return [stage for stage in self.stages if stage.row.number == 1 or stage.rounds]

    @property
    def current(self) -> StageRecord:
        return self.begun[-1]

    @property
    def coming(self) -> StageRecord:
        """The stage of the next round, while the event is not over."""
        return self.stages[self.current.row.number] if self.current.is_over else self.current

    @property
    def places_in_coming(self) -> int:
        is_first = self.coming.row.number == 1
        playing = sum(is_first or not each.guest for each in self.current.plain.active)
        return min(self.coming.row.qualifiers or playing, playing)

    @property
    def rounds(self) -> list[Round]:
        return [round_ for stage in self.stages for round_ in stage.rounds]

    @property
    def is_over(self) -> bool:
        return self.event.finished_at is not None or self.stages[-1].is_over

    def with_tables(self, tables: list[TableRecord]) -> "EventRecord":
        seated = defaultdict(list)
        for table in tables:
            if table.state != Scorecard.State.CANCELLED:
                seated[table.round].append(table.plain())
        stages = []
        for stage in self.stages:
            pairs = zip(stage.rounds, stage.plain.rounds, strict=True)
            rounds = tuple(replace(each, tables=tuple(seated[row.pk])) for row, each in pairs)
            stages.append(replace(stage, plain=replace(stage.plain, rounds=rounds)))
        return replace(self, stages=stages, tables=tables)


def is_over(event: Event) -> bool:
    """For showing. It replays only between an event's last result and its publication."""
    if event.finished_at:
        return True
    if not event.stale:
        return event.published_as_over
    return not event.scorecards.filter(state__in=UNFINISHED).exists() and load_event(event).is_over


def event_over() -> Conflict:
    return Conflict(say("event_over", "The event is over."))


def load_event(event: Event, **where: Any) -> EventRecord:
    """Replay a whole event, or the tables that `where` picks, in as many queries at any size."""
    return _load(event, Entry.objects.filter(event=event), where)


def load_for_ranking(event: Event, **where: Any) -> EventRecord:
    """Its entries are plain rows with what `entrant` reads, which load several times as fast."""
    columns = "pk lot withdrawn_in withdrawn_at resting extra_lives rebuy_round fixed_table guest"
    return _load(event, event.entries.values_list(*columns.split(), named=True), where)


def _load(event: Event, rows: Iterable[Any], where: dict[str, Any]) -> EventRecord:
    with consistent_read():
        entries = {entry.pk: entry for entry in rows}
        people = entry_players(event)
        stages = list(Stage.objects.filter(event=event))
        rounds = list(Round.objects.filter(event=event))
        sit_outs = select(SIT_OUTS, event.pk)
        penalties = list(Penalty.objects.filter(stage__event=event))
        places = {(stage, entry): place for stage, entry, place in select(DECIDERS, event.pk)}
        tables = load_tables(event, **where)
    plain_rounds = _plain_rounds(rounds, sit_outs)
    rules, points = event.match_rules, read_points(event.points or None)
    loaded = []
    for stage in stages:
        own_rounds = [round_ for round_ in rounds if round_.stage_id == stage.pk]
        plain = records.Stage(
            format=stage.format,
            rules=rules,
            options=stage.format_options,
            entrants=tuple(
                entrant(
                    entries[entry], stage, frozenset(people[entry]), places.get((stage.pk, entry))
                )
                for entry in _lineup(stage, entries)
            ),
            rounds=tuple(plain_rounds[round_.pk] for round_ in own_rounds),
            ranking=tuple(stage.ranking),
            points=points,
            penalties=tuple(
                records.Penalty(
                    penalty.entry_id, Fraction(penalty.points), penalty.score, penalty.given_at
                )
                for penalty in penalties
                if penalty.stage_id == stage.pk
            ),
            seed=event.seed,
            counts_past_target=event.counts_past_target,
            fixture=event.fixture_rules if event.fixture else None,
        )
        loaded.append(StageRecord(stage, own_rounds, plain))
    return EventRecord(event, entries, loaded, []).with_tables(tables)


def entrant(
    entry: Entry, stage: Stage, people: frozenset[int], decider: int | None = None
) -> records.Entrant:
    return records.Entrant(
        id=entry.pk,
        people=people,
        lot=entry.lot,
        withdrawn=entry.withdrawn_in is not None and entry.withdrawn_in <= stage.number,
        resting=entry.resting,
        extra_lives=entry.extra_lives,
        decider=decider,
        rebuy_round=entry.rebuy_round,
        fixed_table=entry.fixed_table,
        withdrawn_at=entry.withdrawn_at,
        guest=entry.guest,
    )


def load_tables(event: Event, **where: Any) -> list[TableRecord]:
    """The event's standing matches, replayed. `where` narrows them, as in `round=…`."""
    return load_tables_of([event], **where, **({"part_of": None} if event.fixture else {}))


def load_tables_of(events: Sequence[Event], **where: Any) -> list[TableRecord]:
    """Any standing scorecards that `where` picks, boards among them."""
    ids = [event.pk for event in events]
    chosen = Scorecard.objects.filter(event__in=ids, round__isnull=False, **where)
    boards = defaultdict(list)
    with consistent_read():
        if any(event.fixture for event in events):
            played = Scorecard.objects.filter(part_of__in=chosen.values("pk"), round__isnull=False)
            played = played.exclude(state=Scorecard.State.UNPLAYED)
            for fixture, board in _replayed(events, played, {}):
                boards[fixture].append(board)
        return [table for _, table in _replayed(events, chosen, boards)]


def _replayed(
    events: Sequence[Event], chosen: QuerySet[Scorecard], boards: Mapping[int, list[TableRecord]]
) -> Iterator[tuple[int, TableRecord]]:
    """Each with the id of the fixture that it is part of. `boards` are by such ids."""
    rules_of = {event.pk: event.rules for event in events}
    fixtures = {event.pk: event.fixture_rules for event in events if event.fixture}
    columns = (
        "pk", "round", "table", "slot", "version", "state", "played_at", "result", "closed",
        "decisive", "event", "part_of",
    )  # fmt: skip
    for row, seats, facts in read_scorecards(chosen, columns, ("entry", "side")):
        pk, round_, table, slot, version, state, at, result, closed, decisive, of, part_of = row
        rules, own = rules_of[of], boards.get(pk, ())
        entries, side_of = zip(*seats, strict=True)
        if of in fixtures and not part_of:
            outcomes = [board.sheet.outcome for board in own]
            sheet = fixture_sheet(fixtures[of], rules, outcomes, result, decisive=decisive)
        else:
            sides = side_of[-1] + 1
            sheet = read_sheet(rules, sides, facts, result, closed=closed, decisive=decisive)
        yield part_of, TableRecord(
            pk, round_, table, slot, version, state, at, entries, facts, sheet, side_of, own
        )  # fmt: skip


def line_ups(**where: Any) -> dict[int, tuple[list[int], list[int]]]:
    """The home and the away players of the boards that `where` picks, by scorecard id."""
    players: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    chosen = {f"seat__scorecard__{name}": value for name, value in where.items()}
    named = Substitute.objects.filter(replaces=None, **chosen).order_by("pk")
    for board, side, player in named.values_list("seat__scorecard", "seat__side", "player"):
        players[board][side].append(player)
    return players


def _lineup(stage: Stage, entries: dict[int, Entry]) -> list[int]:
    lineup = [entry for entry in stage.lineup if entry in entries]
    if stage.number == 1:
        seeded = set(lineup)
        lineup += [entry for entry in entries if entry not in seeded]
    return lineup


def _plain_rounds(
    rounds: list[Round], sit_outs: list[tuple[int, str, int]]
) -> dict[int, records.Round]:
    out = defaultdict(list)
    for round_id, kind, entry in sit_outs:
        out[round_id, kind].append(entry)
    return {
        round_.pk: records.Round(
            number=round_.number,
            tables=(),
            byes=tuple(out[round_.pk, SitOut.Kind.BYE]),
            rested=tuple(out[round_.pk, SitOut.Kind.RESTED]),
            absent=tuple(out[round_.pk, SitOut.Kind.ABSENT]),
            plan=round_.plan,
        )
        for round_ in rounds
    }


def entry_players(event: Event) -> dict[int, tuple[int, ...]]:
    teams: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for entry, player in select(MEMBERS, event.pk):
        teams[entry] += (player,)
    return teams
