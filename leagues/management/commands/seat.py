import json
import secrets
from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.points import Points
from leagues.management.base import KibitzCommand
from scoring.formats.base import MOST_ROUNDS
from scoring.rotation.planner import Layout, plan_rotation
from scoring.rotation.seat_order import SeatOrder
from scoring.rotation.seating import Seating, meetings

MOST_PLAYERS = 2000


class Command(KibitzCommand):
    help = "Print a rotation in which players meet as few times as possible."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True)
        parser.add_argument("--rounds", type=int, required=True)
        parser.add_argument("--table-size", type=int, default=4)
        parser.add_argument("--seed", type=int, help="repeats an earlier rotation")
        parser.add_argument("--format", choices=["table", "json"], default="table")
        parser.add_argument(
            "--sit-outs", action="store_true", help="keep every table the same size"
        )

    def handle(self, *, players: int, rounds: int, table_size: int, **options: Any) -> None:
        allowed = Points.table_sizes
        for flag, value, least, most in (
            ("--players", players, allowed[0], MOST_PLAYERS),
            ("--rounds", rounds, 1, MOST_ROUNDS),
            ("--table-size", table_size, allowed[0], allowed[-1]),
        ):
            if not least <= value <= most:
                raise CommandError(f"{flag} takes a number from {least} to {most}, not {value}.")
        seed = secrets.randbelow(10**6) if options["seed"] is None else options["seed"]
        layout = Layout(table_size, allowed, options["sit_outs"])
        order, random = SeatOrder(), Random(seed)
        plan = [
            order.arrange(seating, random)
            for seating in plan_rotation(range(1, players + 1), rounds, layout, seed)
        ]
        if options["format"] == "json":
            self.stdout.write(json.dumps([seating.tables for seating in plan]))
        else:
            self.stdout.write(as_text(plan, len(str(players))))
        self.stderr.write(f"Seed {seed}. {summary(plan)}", style_func=str)


def as_text(plan: list[Seating], width: int) -> str:
    lines = []
    for number, seating in enumerate(plan, 1):
        rows = {f"Table {index}": table for index, table in enumerate(seating.tables, 1)}
        if seating.byes:
            rows["Sit out"] = tuple(sorted(seating.byes))
        lines.append(f"Round {number}")
        for label, players in rows.items():
            lines.append(f"  {label:<11}" + "  ".join(f"{player:>{width}}" for player in players))
    return "\n".join(lines)


def summary(plan: list[Seating]) -> str:
    again = [times for times in meetings(plan).values() if times > 1]
    if not again:
        return "Nobody meets twice."
    return f"Pairs that meet more than once: {len(again)}, none more than {max(again)} times."
