"""An event's published standings: making the snapshot, and reading it back."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal
from django.http import Http404

from games.messages import Message, from_json, to_json
from leagues.core.naming import entry_names
from leagues.core.publishing import publish
from leagues.core.records import EventRecord, load_event
from leagues.models import Event, Snapshot
from scoring.standings import Standings, rank_event, rank_stage

# Sent with `event` inside the publishing transaction when anything that seasons and ratings
# draw on has changed. A deal in a match that goes on does not send it.
results_changed = Signal()


def publish_event(event_id: int) -> bool:
    return publish(Event, event_id, lambda event: figures(load_event(event)), _store)


def figures(record: EventRecord) -> dict[str, Any]:
    begun = record.begun
    numbers = {round_.pk: round_.number for round_ in record.rounds}
    overall = _table(rank_event([stage.plain for stage in begun]))
    return {
        "over": record.is_over,
        "rounds": sorted(numbers.values()),
        "overall": overall,
        "stages": {str(stage.row.number): _table(rank_stage(stage.plain)) for stage in begun},
        "live": [
            {
                "id": table.id,
                "round": numbers[table.round],
                "table": table.table,
                "state": table.state,
                "entries": table.entries,
                "totals": table.sheet.match.totals,
                "games": table.sheet.games,
                "deals": len(table.facts),
            }
            for table in record.tables
            if not table.counts
        ],
        "digest": _digest(record, overall),
    }


def _table(standings: Standings) -> dict[str, Any]:
    return {
        "ranking": standings.ranking,
        "notes": to_json(standings.notes),
        "rows": [
            {
                "rank": row.rank,
                "entry": row.entry,
                "played": row.played,
                "metrics": {name: _number(value) for name, value in row.metrics.items()},
                "group": row.group,
                "separated_by": to_json(row.separated_by),
                "withdrawn": row.withdrawn,
                "lives": row.lives,
            }
            for row in standings.rows
        ],
    }


def _number(value: Any) -> int | float:
    return int(value) if value.denominator == 1 else float(round(value, 4))


def _digest(record: EventRecord, overall: dict[str, Any]) -> str:
    event = record.event
    finished = [(each.id, each.version, each.played_at) for each in record.tables if each.counts]
    people = [(each.id, sorted(each.people)) for each in record.stages[0].plain.entrants]
    about = (event.name, event.slug, event.public, event.date, event.start_time, event.options)
    state = (about, event.game, event.club.time_zone, record.is_over, people, finished, overall)
    return hashlib.sha256(repr(state).encode()).hexdigest()


def _store(event: Event, data: dict[str, Any]) -> None:
    snapshots = Snapshot.objects.filter(event=event)
    earlier = snapshots.values_list("data__digest", flat=True).first()
    if not snapshots.update(version=event.version, data=data):
        Snapshot.objects.create(event=event, version=event.version, data=data)
    if data["over"] != event.published_as_over:
        Event.objects.filter(pk=event.pk).update(published_as_over=data["over"])
    if earlier != data["digest"]:
        results_changed.send(Event, event=event)


@dataclass(frozen=True)
class PublishedStandings:
    """The one source of ranks for pages, the API, exports and print.

    A row has `rank`, `entry`, `name`, `played`, `metrics`, `group`, `separated_by` (a message),
    `withdrawn` and `lives`. A live table has `id`, `round`, `table`, `state`, `entries`, `totals`,
    `games` and `deals`.
    """

    stale: bool
    over: bool
    ranking: list[str]
    rows: list[dict[str, Any]]
    notes: list[Message]
    live: list[dict[str, Any]]
    rounds: list[int]
    names: dict[int, str]


def published_standings(
    event: Event, *, public: bool, stage: int | None = None
) -> PublishedStandings:
    """The overall ranking, or one stage's. It is empty until that has first been published."""
    if stage is not None and not event.stages.filter(number=stage).exists():
        raise Http404
    stored = Snapshot.objects.filter(event=event).values_list("version", "data").first()
    version, data = stored or (0, {})
    table = (data.get("stages", {}).get(str(stage)) if stage else data.get("overall")) or {}
    names = entry_names(event, public=public)
    return PublishedStandings(
        stale=version < event.version,
        over=data.get("over", False),
        ranking=table.get("ranking", []),
        rows=[
            row | {"name": names[row["entry"]], "separated_by": from_json(row["separated_by"])}
            for row in table.get("rows", [])
            if row["entry"] in names
        ],
        notes=from_json(table.get("notes", [])),
        live=[each for each in data.get("live", []) if names.keys() >= set(each["entries"])],
        rounds=data.get("rounds", []),
        names=names,
    )
