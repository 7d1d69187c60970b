"""Who is at the top of an event, for its podium, the club's page and shared links."""

from itertools import groupby
from typing import Any

from leagues.standings.services.standings import PublishedStandings


def has_results(published: PublishedStandings) -> bool:
    return any(row["played"] for row in published.rows + published.guests)


def leaders(published: PublishedStandings, count: int = 3) -> list[dict[str, Any]]:
    """The overall rows ranked `count` or better. Nobody leads before the first result."""
    return top_rows(published.rows, count) if has_results(published) else []


def top_rows(rows: list[dict[str, Any]], count: int = 3) -> list[dict[str, Any]]:
    """Those who share a rank come all or not at all, and not if that makes over twice `count`."""
    found: list[dict[str, Any]] = []
    for rank, level in groupby(rows, key=lambda row: row["rank"]):
        more = [*found, *level]
        if rank > count or len(more) > 2 * count:
            break
        found = more
    return found
