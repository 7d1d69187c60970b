"""Who is at the top of an event, for its podium, the club's page and shared links."""

from itertools import groupby
from typing import Any

from leagues.core.names import sort_key
from leagues.rounds.display.draws import Place, by_name
from leagues.standings.services.standings import PublishedStandings

# More than these are counted, where there is room only for the leaders.
MOST_STILL_IN = 6


def has_results(published: PublishedStandings) -> bool:
    return any(row["played"] for row in published.rows + published.guests)


def is_ranked(published: PublishedStandings) -> bool:
    """Before the first result ranks say nothing, except on a ladder."""
    is_ladder = any(note.code == "ranked_by_ladder" for note in published.notes)
    return has_results(published) or (is_ladder and bool(published.rows))


def follows_figures(published: PublishedStandings) -> bool:
    """Where progress, a ladder, stages or groups decide the order, a figure would contradict it."""
    return not any(note.code.startswith("ranked_by_") for note in published.notes)


def entered(published: PublishedStandings) -> list[Place]:
    """What to show in place of ranks."""
    rows = published.rows + published.guests
    return by_name(Place(row["entry"], row["name"]) for row in rows if not row["withdrawn"])


def still_in(published: PublishedStandings) -> list[dict[str, Any]]:
    """By name, in a bracket under way. They all share the first rank, which none has won."""
    if published.over or not has_results(published):
        return []
    if all(note.code != "ranked_by_progress" for note in published.notes):
        return []
    rows = [row for row in published.rows if row["rank"] == 1 and row["lives"] is None]
    return sorted(rows, key=lambda row: sort_key(row["name"])) if len(rows) > 1 else []


def leaders(published: PublishedStandings, count: int = 3) -> list[dict[str, Any]]:
    """The overall rows ranked `count` or better. Nobody leads before the first result."""
    return top_rows(published.rows, count) if has_results(published) else []


def rows_to_show(published: PublishedStandings) -> list[dict[str, Any]]:
    """Those `still_in` come first, and without a rank."""
    unranked = [row | {"rank": None} for row in still_in(published)]
    return unranked + published.rows[len(unranked) :]


def top_rows(rows: list[dict[str, Any]], count: int = 3) -> list[dict[str, Any]]:
    """Those who share a rank come all or not at all, and not if that makes over twice `count`."""
    found: list[dict[str, Any]] = []
    for rank, level in groupby(rows, key=lambda row: row["rank"]):
        more = [*found, *level]
        if rank > count or len(more) > 2 * count:
            break
        found = more
    return found
