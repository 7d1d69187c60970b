"""Results as publishing reads them: each match is replayed once, and each event ranked once.

Decisions use `records`, which replays everything.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from leagues.core.inserting import MOST_IN_A_QUERY
from leagues.core.loading import select
from leagues.core.publishing import digest, to_build_on, version_to_build_on
from leagues.core.records import EventRecord, TableRecord, load_for_ranking, load_tables_of
from leagues.models import Event, Scorecard, Seat, Snapshot
from leagues.models.scorecards import UNFINISHED
from leagues.models.versioned import OUTDATED
from scoring.match import Match
from scoring.outcome import Outcome
from scoring.seasons import finishes_in
from scoring.sheet import Sheet
from scoring.standings import Standings, rank_event


class Mark(NamedTuple):
    """A finished scorecard without its deals or result, which never change without `version`."""

    id: int
    event: int
    round: int
    table: int
    slot: str
    version: int
    time: str
    entries: tuple[int, ...]
    side_of: tuple[int, ...]

    @property
    def played_at(self) -> datetime:
        """Both databases write UTC, and only PostgreSQL says so."""
        return datetime.fromisoformat(self.time.removesuffix("+00") + "Z")


def as_json(rows: QuerySet[Any], *columns: Any) -> str:
    """Many rows as one text, by column. Fetching them singly takes several times as long."""
    sql, parameters = rows.values_list(*columns).query.sql_with_params()
    names = [f"c{index}" for index in range(len(columns))]
    join = "json_group_array({})" if connection.vendor == "sqlite" else "json_agg({})::text"
    joined = ", ".join(map(join.format, names))
    (texts,) = select(f"WITH t({', '.join(names)}) AS ({sql}) SELECT {joined} FROM t", *parameters)
    return f"[{','.join(text or '[]' for text in texts)}]"


def rows_in(text: str) -> Iterator[tuple[Any, ...]]:
    return zip(*json.loads(text), strict=True)


def fetch_marks(scorecards: QuerySet[Scorecard]) -> tuple[str, str]:
    """Not yet parsed, which is enough to see whether any has changed."""
    finished = scorecards.filter(state=Scorecard.State.FINISHED, round__isnull=False)
    seats = Seat.objects.filter(scorecard__in=finished.values("pk"))
    place = ("scorecard", "side", "position")
    time = Cast("played_at", TextField())
    return (
        as_json(finished.order_by("pk"), "pk", "event", "round", "table", "slot", "version", time),
        as_json(seats.order_by(*place), *place, "entry"),
    )


def parse_marks(fetched: tuple[str, str]) -> list[Mark]:
    rows, seats = map(rows_in, fetched)
    entries: dict[int, tuple[int, ...]] = defaultdict(tuple)
    side_of: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for scorecard, side, _, entry in sorted(seats):
        entries[scorecard] += (entry,)
        side_of[scorecard] += (side,)
    return [Mark._make((*row, entries[row[0]], side_of[row[0]])) for row in rows]


def replay_marked(events: list[Event], marks: list[Mark]) -> dict[int, TableRecord]:
    """By id. When the marks are many, others may come with them."""
    if not (ids := sorted(each.id for each in marks)):
        return {}
    are_scattered = len(ids) <= MOST_IN_A_QUERY and ids[-1] - ids[0] >= len(ids)
    where = {"pk__in": ids} if are_scattered else {"pk__range": (ids[0], ids[-1])}
    return {table.id: table for table in load_tables_of(events, **where)}


def stored(event: Event, column: str, **where: str) -> Any:
    """A column of the event's snapshot, or `None` if that is not to be built on."""
    found = to_build_on(event, Snapshot.objects.filter(event=event, **where))
    return next(iter(found.values_list(column, flat=True)), None)


def known_outcomes(event: Event, text: str | None) -> dict[tuple[int, int], Outcome]:
    """What `encode_outcomes` wrote, by scorecard id and version, if the rules still hold."""
    rules, rows = json.loads(text or "[null, []]")
    rows = rows if rules == _rules(event) else ()
    return {
        (pk, version): Outcome(
            tuple(places), scores and tuple(scores), games and tuple(games), frozenset(absent),
            excess and tuple(excess),
        )
        for pk, version, places, scores, games, absent, excess in rows
    }  # fmt: skip


def recall_event(frame: EventRecord, marks: list[Mark]) -> EventRecord:
    """The frame with its finished tables. Those published before come with their outcome only."""
    event = frame.event
    if event.fixture:  # The averages need every board, and a division has few enough.
        return load_for_ranking(event)
    known = known_outcomes(event, stored(event, "outcomes"))
    replayed = replay_marked([event], [m for m in marks if (m.id, m.version) not in known])
    blank, finished = Match(event.rules, 0), Scorecard.State.FINISHED
    tables = [
        replayed.get(m.id)
        or TableRecord(
            m.id, m.round, m.table, m.slot, m.version, finished, m.played_at, m.entries,
            [], Sheet(blank, known[m.id, m.version]), m.side_of,
        )
        for m in marks
    ]  # fmt: skip
    return frame.with_tables(sorted(tables + frame.tables, key=lambda each: (each.table, each.id)))


def encode_outcomes(record: EventRecord) -> str:
    rows = [
        (
            table.id,
            table.version,
            each.places,
            each.scores,
            each.games,
            list(each.absent),
            each.excess,
        )
        for table in record.tables
        if table.counts and not record.event.fixture and (each := table.sheet.outcome)
    ]
    return json.dumps([_rules(record.event), rows], separators=(",", ":"))


def _rules(event: Event) -> list[Any]:
    return [event.game, event.preset, event.options]


def encode_finishes(record: EventRecord, overall: Standings) -> str:
    """For each entry, best first: rank, players, whether it came, and exact points and score."""
    stages = [stage.plain for stage in record.begun]
    people = {entrant.id: sorted(entrant.people) for entrant in stages[0].entrants}
    rows = [
        (row.rank, people[row.entry], bool(each.players), str(each.points), str(each.score))
        for row, each in zip(overall.rows, finishes_in(stages, overall), strict=True)
    ]
    return json.dumps(rows, separators=(",", ":"))


def published_finishes(events: Sequence[Event]) -> Iterator[list[Any]]:
    """Of each event in turn. Publishing other finishes outdates whatever was made from these."""
    for start in range(0, len(events), MOST_IN_A_QUERY):
        batch = events[start : start + MOST_IN_A_QUERY]
        rows = Snapshot.objects.filter(event__in=batch).values_list("event", "version", "finishes")
        texts: dict[tuple[int, int | None], str] = {
            (pk, version): text for pk, version, text in rows
        }
        for event in batch:
            if not (text := texts.get((event.pk, version_to_build_on(event)))):
                record = load_for_ranking(event)
                text = encode_finishes(record, rank_event([stage.plain for stage in record.begun]))
            yield json.loads(text)


def load_frame(event: Event) -> EventRecord:
    """The event without its finished tables."""
    return load_for_ranking(event, state__in=UNFINISHED)


def about(event: Event) -> tuple[object, ...]:
    """The event's own fields that published figures depend on."""
    fields = (event.name, event.slug, event.public, event.date, event.start_time, event.options)
    return fields, event.game, event.club.time_zone


def ranking_basis(frame: EventRecord, marks: tuple[str, str]) -> str:
    """A digest of the very stages that get ranked, so that no change has to be announced."""
    stages = [
        (each.row.number, each.row.closed, [round_.pk for round_ in each.rounds])
        for each in frame.stages
    ]
    plain = [vars(each.plain) | {"rules": frame.event.preset} for each in frame.stages]
    times = [table.played_at for table in frame.tables]
    return digest((about(frame.event), frame.event.finished_at, stages, plain, times, marks))


def has_unpublished_results(events: QuerySet[Event]) -> bool:
    """Whether any of these has changed, by more than deals, since it was last published.

    If that change is undone in time, publishing sees none, and tells nobody who read it.
    """
    waiting = events.filter(OUTDATED, failures=0, snapshot__isnull=False).select_related("club")
    bases = Snapshot.objects.values_list("basis", flat=True)
    return any(
        ranking_basis(load_frame(event), fetch_marks(event.scorecards.all()))
        != bases.get(event=event)
        for event in waiting
    )
