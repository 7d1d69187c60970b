"""An event's published standings: making the snapshot, and reading it back."""

from dataclasses import dataclass, field
from typing import Any

from django.dispatch import Signal
from django.http import Http404

from games.messages import Message, from_json
from leagues.core.naming import entry_names
from leagues.core.publishing import digest, publish
from leagues.core.records import EventRecord, load_for_ranking
from leagues.core.results import (
    about,
    encode_finishes,
    encode_outcomes,
    fetch_marks,
    load_frame,
    parse_marks,
    ranking_basis,
    recall_event,
    stored,
)
from leagues.models import Event, Scorecard, Snapshot
from leagues.seasons.services.season_tables import outdate_seasons
from leagues.standings.services.team_figures import add_form, team_figures
from scoring.standings import Standings, rank_event_and_stages
from scoring.standings.encoding import as_json

# Sent with `event` inside the publishing transaction when anything that seasons and ratings
# draw on has changed. A deal in a match that goes on does not send it.
results_changed = Signal()
NOT_BEGUN = (Scorecard.State.TO_PLAY, Scorecard.State.CANCELLED)


def publish_event(event_id: int) -> bool:
    return publish(Event, event_id, _compute, _store)


def _compute(event: Event) -> dict[str, Any]:
    """The snapshot's fields that change. The ranking stays for as long as its basis does."""
    if event.finished_at and not event.published_version:
        # An imported event has nothing to build on, and will hardly change.
        return _snapshot(load_for_ranking(event), basis="")
    frame, marks = load_frame(event), fetch_marks(event.scorecards.all())
    basis = ranking_basis(frame, marks)
    if data := stored(event, "data", basis=basis):
        return {"data": data | {"live": _live(frame)}}
    return _snapshot(recall_event(frame, parse_marks(marks)), basis)


def _snapshot(record: EventRecord, basis: str) -> dict[str, Any]:
    data, overall = _ranked(record)
    # A single stage ranks as the event does, and is stored once.
    data["stages"] = {n: own for n, own in data["stages"].items() if own is not data["overall"]}
    return {
        "data": data,
        "basis": basis,
        "outcomes": encode_outcomes(record),
        "finishes": encode_finishes(record, overall),
    }


def figures(record: EventRecord) -> dict[str, Any]:
    return _ranked(record)[0]


def _ranked(record: EventRecord) -> tuple[dict[str, Any], Standings]:
    overall, stages = rank_event_and_stages([stage.plain for stage in record.begun])
    table = as_json(overall)
    by_stage = [table if own is overall else as_json(own) for own in stages]
    if record.event.fixture:
        for stage, own in zip(record.begun, by_stage, strict=True):
            add_form(own, record, [stage])
        add_form(table, record, record.begun)
    return {
        "over": record.is_over,
        "rounds": sorted(round_.number for round_ in record.rounds),
        "overall": table,
        "stages": {
            str(stage.row.number): own for stage, own in zip(record.begun, by_stage, strict=True)
        },
        "live": _live(record),
        "digest": _digest(record, table),
        **(team_figures(record) if record.event.fixture else {}),
    }, overall


def _live(record: EventRecord) -> list[dict[str, Any]]:
    numbers = {round_.pk: round_.number for round_ in record.rounds}
    return [
        {
            "id": table.id,
            "round": numbers[table.round],
            "table": table.table,
            "slot": table.slot,
            "state": table.state,
            "entries": table.entries,
            "sides": [list(side) for side in table.sides],
            "totals": table.sheet.match.totals,
            "games": table.sheet.games,
            "deals": len(table.facts),
        }
        for table in record.tables
        if not table.counts and table.state not in NOT_BEGUN
    ]


def _digest(record: EventRecord, overall: dict[str, Any]) -> str:
    tables = (each for table in record.tables for each in (table, *table.boards))
    finished = [(t.id, t.version, t.played_at.timestamp()) for t in tables if t.counts]
    people = [(each.id, sorted(each.people)) for each in record.stages[0].plain.entrants]
    ranks = [(row["entry"], row["rank"]) for row in overall["rows"]]
    return digest((about(record.event), record.is_over, people, finished, ranks))


def _store(event: Event, fields: dict[str, Any]) -> None:
    data, snapshots = fields["data"], Snapshot.objects.filter(event=event)
    earlier = list(snapshots.values_list("data__digest", flat=True))
    if earlier:
        snapshots.update(version=event.version, **fields)
    else:
        Snapshot.objects.create(event=event, version=event.version, **fields)
    if data["over"] != event.published_as_over:
        Event.objects.filter(pk=event.pk).update(published_as_over=data["over"])
    if earlier != [data["digest"]]:
        results_changed.send(Event, event=event)
    elif "finishes" in fields:
        # Without a new result too: opening a table can widen a season's field.
        outdate_seasons(event)


@dataclass(frozen=True)
class PublishedStandings:
    """The one source of ranks for pages, the API, exports and print.

    A row has `rank`, `entry`, `name`, `played`, `metrics`, `group`, `separated_by` (a message),
    `withdrawn` and `lives`, and a team's has `form`. A live table has `id`, `round`, `table`,
    `state`, `entries`, `sides`, `totals`, `games` and `deals`. `guests` are rows without a rank.
    """

    stale: bool
    over: bool
    ranking: list[str]
    rows: list[dict[str, Any]]
    notes: list[Message]
    live: list[dict[str, Any]]
    rounds: list[int]
    names: dict[int, str]
    guests: list[dict[str, Any]] = field(default_factory=list)


def published_standings(
    event: Event, *, public: bool, stage: int | None = None
) -> PublishedStandings:
    """The overall ranking, or one stage's. It is empty until that has first been published."""
    if stage is not None and not event.stages.filter(number=stage).exists():
        raise Http404
    snapshot = Snapshot.objects.filter(event=event).values_list("version", "data").first()
    version, data = snapshot or (0, {})
    overall = data.get("overall", {}) if stage in (None, 1) else {}
    table = data.get("stages", {}).get(str(stage), overall)
    names = entry_names(event, public=public)

    def named(rows: str) -> list[dict[str, Any]]:
        return [
            row | {"name": names[row["entry"]], "separated_by": from_json(row["separated_by"])}
            for row in table.get(rows, [])
            if row["entry"] in names
        ]

    return PublishedStandings(
        stale=version < event.version,
        over=data.get("over", False),
        ranking=table.get("ranking", []),
        rows=named("rows"),
        guests=named("guests"),
        notes=from_json(table.get("notes", [])),
        # What an earlier release published has no sides, and is served until it is replaced.
        live=[
            {"sides": [[entry] for entry in each["entries"]]} | each
            for each in data.get("live", [])
            if names.keys() >= set(each["entries"])
        ],
        rounds=data.get("rounds", []),
        names=names,
    )
