"""Standings as JSON, with ids for names."""

from typing import Any

from games.messages import to_json
from scoring.exact import rounded
from scoring.standings.stage import Row, Standings


def as_json(standings: Standings) -> dict[str, Any]:
    return {
        "ranking": standings.ranking,
        "notes": to_json(standings.notes),
        "rows": [_row(row) for row in standings.rows],
        "guests": [_row(row) for row in standings.guests],
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        "rank": row.rank or None,
        "entry": row.entry,
        "played": row.played,
        "metrics": {name: as_number(value) for name, value in row.metrics.items()},
        "group": row.group,
        "separated_by": to_json(row.separated_by),
        "withdrawn": row.withdrawn,
        "lives": row.lives,
    }


def as_number(value: Any) -> int | float:
    return int(value) if value.denominator == 1 else rounded(value)
