"""Who may take the seat of an entry that has left a bracket."""

from typing import Any

from scoring.formats.base import Format
from scoring.records import Stage, Table


def replacements(format_: Format, stage: Stage, table: Table) -> list[int]:
    """Entrants that are out of the bracket, or were never in it, and free in that round."""
    index = next(n for n, round_ in enumerate(stage.rounds) if table in round_.tables)
    since = [each for round_ in stage.rounds[index:] for each in round_.tables]
    taken = format_.undecided(stage).union(*(each.entries for each in since))
    staying = [each for each in stage.active if each.id in table.entries]
    return [
        entrant.id
        for entrant in stage.active
        if entrant.id not in taken and all(entrant.people.isdisjoint(s.people) for s in staying)
    ]


def plan_with_replacement(plan: dict[str, Any], leaver: int, newcomer: int) -> dict[str, Any]:
    """In the first round, the newcomer takes over the leaver's line and seed."""
    traded = {leaver: newcomer, newcomer: leaver}
    return plan | {"entries": [traded.get(entry, entry) for entry in plan["entries"]]}
