"""The planned movement: follow the stored plan for as long as it fits the field."""

from scoring.drives.planner import keeps_to, plan_drive
from scoring.records import Stage
from scoring.rotation.seating import Seating
from scoring.rotation.stored import seatings, stored_plan


def rounds_to_come(stage: Stage) -> tuple[list[Seating], bool]:
    """At least the next round, and whether they are planned anew."""
    players = [entrant.id for entrant in stage.active]
    resting = [entrant.id for entrant in stage.active if entrant.resting]
    played = seatings(stage)
    plan, is_followed = stored_plan(stage, played, keeps_to)
    if is_followed and plan and not resting and set(plan[0].players) == set(players):
        return plan, False
    left = stage.options["rounds"] - len(played)
    return plan_drive(players, left, stage.seed, played=played, resting=resting), True
