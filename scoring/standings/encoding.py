"""Standings as JSON, with ids for names."""

from typing import Any

from games.messages import to_json
from scoring.exact import rounded
from scoring.standings.stage import Standings


def as_json(standings: Standings) -> dict[str, Any]:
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
    return int(value) if value.denominator == 1 else rounded(value)
