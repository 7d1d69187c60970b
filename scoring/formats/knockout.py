"""Out after one loss; at larger tables, out unless among the best."""

from collections.abc import Mapping
from typing import Any

from games.base import Game
from games.errors import Refusal
from games.fields import Field, Flag, Whole
from games.messages import Message, say, say_count, term
from games.rules import Rules
from scoring.brackets.large_tables import Seating, Step, large_table_layout, snake, steps_to_final
from scoring.brackets.layout import Layout, single_elimination
from scoring.formats.base import Draw
from scoring.formats.bracket_format import BracketFormat, Plan, describe_byes, too_few_for_a_bracket
from scoring.formats.seeded import SEEDING
from scoring.records import Stage

MOST_TICKETS = 32


class Knockout(BracketFormat):
    key = "knockout"
    name = term("Knock-out")
    summary = term("Winners go on and losers are out.")
    advice = term("Also for Preisschnapsen with tickets.")

    def options(self, game: Game) -> tuple[Field, ...]:
        sizes = game.table_sizes
        return (
            SEEDING,
            Flag("third_place", term("Play for third place"), default=False),
            Whole("table_size", term("Table size"), sizes[0], sizes[-1], default=sizes[0]),
            Whole(
                "advance",
                term("Going on from each table"),
                1,
                sizes[-1] - 1,
                nullable=True,
                help=term("Half the table, unless you say otherwise."),
            ),
            Whole("max_entries", term("Tickets for each person"), 1, MOST_TICKETS, default=1),
        )

    def resolve_options(self, game: Game, given: object) -> dict[str, Any]:
        options = super().resolve_options(game, given)
        size = options["table_size"]
        if (options["advance"] or 1) >= size:
            message = say(
                "too_many_advance",
                "From a table of %(size)s, at most %(most)s can go on.",
                size=size,
                most=size - 1,
            )
            raise Refusal(message, "advance")
        if options["max_entries"] > 1 and size > 2:
            message = say("tickets_need_two", "Several tickets for one person need tables of two.")
            raise Refusal(message, "max_entries")
        return options

    def resolve_later_options(self, game: Game, given: object, tickets: int) -> dict[str, Any]:
        return super().resolve_later_options(game, given, tickets) | {"max_entries": tickets}

    def options_to_ask(self, game: Game, *, is_first: bool) -> list[Field]:
        has_tables_of_two = game.table_sizes[0] == 2
        matters = {
            "advance": game.table_sizes[-1] > 2,
            "third_place": has_tables_of_two,
            "max_entries": has_tables_of_two and is_first,
        }
        asked = super().options_to_ask(game, is_first=is_first)
        return [option for option in asked if matters.get(option.name, True)]

    def tickets(self, options: Mapping[str, Any]) -> int:
        return int(options.get("max_entries", 1))

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        if entries < rules.game.table_sizes[0]:
            return [too_few_for_a_bracket(rules.game.table_sizes[0])]
        seating = _seating(rules.game, options)
        if seating.size > 2:
            steps = enumerate(steps_to_final(entries, seating), 1)
            return [line for number, step in steps for line in _describe_step(number, step)]
        rounds = say_count(
            "knockout_rounds",
            "%(entries)s entries: %(count)s round, and one loss puts you out.",
            "%(entries)s entries: %(count)s rounds, and one loss puts you out.",
            count=(entries - 1).bit_length(),
            entries=entries,
        )
        lines = [rounds, *describe_byes(entries)]
        if options["third_place"] and entries > 3:
            lines.append(say("third_place", "Third place is played for beside the final."))
        if options["max_entries"] > 1:
            tickets = say(
                "tickets",
                "One person may hold %(most)s tickets. They are kept apart for as long as "
                "possible, and byes are spread across people.",
                most=options["max_entries"],
            )
            lines.append(tickets)
        return lines

    def layout(self, stage: Stage, plan: Plan) -> Layout:
        if "table_size" not in plan:
            return single_elimination(len(plan["lines"]), bool(stage.options.get("third_place")))
        return large_table_layout(_first_step(plan), _seating(stage.rules.game, plan))

    def seeded_plan(self, stage: Stage) -> Plan:
        seating = _seating(stage.rules.game, stage.options)
        if seating.size == 2:
            return super().seeded_plan(stage)
        seeds = [entrant.id for entrant in stage.active]
        step = steps_to_final(len(seeds), seating)[0]
        tables: list[list[int]] = [[] for _ in step.tables]
        for entry, table in zip(seeds[step.byes :], snake(step.tables), strict=True):
            tables[table].append(entry)
        return _large_plan(seeds[: step.byes], tables, seating, step.advance)

    def plan_by_hand(self, stage: Stage, draw: Draw) -> Plan:
        game = stage.rules.game
        seating = _seating(game, stage.options)
        if seating.size == 2:
            return super().plan_by_hand(stage, draw)
        tables = [list(table.entries) for table in draw.tables]
        if len(tables) == 1 and not draw.byes:
            return _large_plan([], tables, seating, 1)
        plan = _large_plan(list(draw.byes), tables, seating, seating.advance)
        if min(map(len, tables)) <= seating.advance:
            message = say(
                "table_too_small",
                "Every table needs more than the %(advance)s who go on from it.",
                advance=seating.advance,
            )
            raise Refusal(message, "tables")
        if not steps_to_final(_first_step(plan).survivors, seating):
            message = say("too_few_go_on", "Too few would go on to fill the next table.")
            raise Refusal(message, "tables")
        return plan


def _seating(game: Game, options: Mapping[str, Any]) -> Seating:
    size = options.get("table_size") or game.table_sizes[0]
    return Seating(size, options.get("advance") or size // 2, game.table_sizes)


def _large_plan(byes: list[int], tables: list[list[int]], seating: Seating, advance: int) -> Plan:
    """The options are kept too: a bracket must not change shape once it is drawn."""
    return {
        "lines": [[entry] for entry in byes] + tables,
        "table_size": seating.size,
        "advance": seating.advance,
        "first_advance": advance,
    }


def _first_step(plan: Plan) -> Step:
    tables = tuple(len(line) for line in plan["lines"] if len(line) > 1)
    return Step(tables, len(plan["lines"]) - len(tables), plan["first_advance"])


def _describe_step(number: int, step: Step) -> list[Message]:
    if step.is_final:
        return [say("final_table", "The final is one table of %(size)s.", size=step.tables[0])]
    tables = say_count(
        "knockout_step",
        "Round %(number)s: %(count)s table of %(sizes)s, with %(advance)s going on.",
        "Round %(number)s: %(count)s tables of %(sizes)s, with %(advance)s going on from each.",
        count=len(step.tables),
        number=number,
        sizes="–".join(map(str, sorted(set(step.tables)))),
        advance=step.advance,
    )
    byes = say_count(
        "knockout_step_byes",
        "Round %(number)s has %(count)s bye.",
        "Round %(number)s has %(count)s byes.",
        count=step.byes,
        number=number,
    )
    return [tables, byes] if step.byes else [tables]
