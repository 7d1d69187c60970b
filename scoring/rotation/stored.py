"""A plan of several rounds, as it is kept with the first of them."""

from collections.abc import Callable, Sequence
from typing import Any

from scoring.records import Stage
from scoring.rotation.seating import Seating


def seatings(stage: Stage) -> list[Seating]:
    return [
        Seating.of((table.entries for table in round_.tables), round_.byes)
        for round_ in stage.rounds
    ]


def stored_plan(
    stage: Stage, played: Sequence[Seating], keeps_to: Callable[[Seating, Seating], bool]
) -> tuple[list[Seating], bool]:
    """What is left of the latest plan, and whether the rounds since have kept to it."""
    for index in reversed(range(len(played))):
        if stored := stage.rounds[index].plan:
            names = dict(enumerate(stored["entries"]))
            plan = [Seating.of(tables, byes).renamed(names) for tables, byes in stored["rounds"]]
            since = played[index:]
            return plan[len(since) :], all(map(keeps_to, since, plan))
    return [], False


def plan_to_json(plan: Sequence[Seating]) -> dict[str, Any]:
    entries = sorted({entry for seating in plan for entry in seating.players})
    positions = {entry: position for position, entry in enumerate(entries)}
    rounds = [seating.renamed(positions) for seating in plan]
    return {
        "entries": entries,
        "rounds": [[list(map(list, each.tables)), list(each.byes)] for each in rounds],
    }
