"""What earlier rounds mean for the next draw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, say_count
from scoring.formats.base import Draw, Pairing
from scoring.records import Stage
from scoring.sides import Lineup

# How often each entry has played against each other one.
Meetings = Mapping[int, Counter[int]]

MOST_NAMED_REMATCHES = 20


def meetings(stage: Stage) -> Meetings:
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for round_ in stage.rounds:
        for table in round_.tables:
            for one, other in table.opponents:
                met[one][other] += 1
                met[other][one] += 1
    return met


def byes_had(stage: Stage) -> Counter[int]:
    return Counter(entry for round_ in stage.rounds for entry in round_.byes)


def lowest_with_fewest_byes(stage: Stage, order: Sequence[int], count: int) -> list[int]:
    lowest_first = order[::-1]
    return sorted(lowest_first, key=byes_had(stage).__getitem__)[:count]


def is_played_out(stage: Stage, planned_rounds: int, side_size: int = 1) -> bool:
    """Also when too few are left to fill one table."""
    if not stage.rounds or not all_results_in(stage):
        return False
    too_few_left = len(stage.active) < stage.rules.game.table_sizes[0] * side_size
    return len(stage.rounds) >= planned_rounds or too_few_left


def all_results_in(stage: Stage) -> bool:
    return all(round_.is_complete for round_ in stage.rounds)


def require_results(stage: Stage) -> None:
    for round_ in stage.rounds:
        if missing := sum(not table.outcome for table in round_.tables):
            raise Conflict(
                say_count(
                    "results_missing",
                    "Round %(round)s still needs the result of %(count)s table.",
                    "Round %(round)s still needs the results of %(count)s tables.",
                    missing,
                    round=round_.number,
                )
            )


def all_drawn() -> Conflict:
    return Conflict(say("all_rounds_drawn", "Every round has been drawn."))


def too_few(needed: int) -> Conflict:
    message = say(
        "too_few_entries", "A draw needs at least %(needed)s entries ready to play.", needed=needed
    )
    return Conflict(message)


def rematch_warnings(tables: Iterable[Lineup], met: Meetings) -> list[Message]:
    opposed = (sorted(map(sorted, Pairing.of(table).opponents)) for table in tables)
    pairs = [(a, b) for table in opposed for a, b in table if met[a][b]]
    warnings = [
        say(
            "rematch",
            "%(one)s and %(other)s have met before.",
            one=Ref("entry", one),
            other=Ref("entry", other),
        )
        for one, other in pairs[:MOST_NAMED_REMATCHES]
    ]
    if unnamed := len(pairs) - len(warnings):
        warnings.append(
            say_count(
                "more_rematches",
                "%(count)s more pair has met before.",
                "%(count)s more pairs have met before.",
                unnamed,
            )
        )
    return warnings


def bye_warnings(stage: Stage, byes: Iterable[int], seated: Iterable[int]) -> list[Message]:
    had = byes_had(stage)
    fewest = min((had[entry] for entry in seated), default=0)
    return [
        say(
            "bye_out_of_turn",
            "%(entry)s gets another bye although others have had fewer.",
            entry=Ref("entry", entry),
        )
        for entry in byes
        if had[entry] > fewest
    ]


def with_warnings(stage: Stage, draw: Draw, met: Meetings | None = None) -> Draw:
    """The draw, with a warning for each rematch and each bye out of turn."""
    met = meetings(stage) if met is None else met
    warnings = rematch_warnings((table.sides for table in draw.tables), met)
    warnings += bye_warnings(stage, draw.byes, [e for table in draw.tables for e in table.entries])
    return replace(draw, warnings=tuple(warnings))


def require_tables_of_two(draw: Draw) -> None:
    if any(len(pairing.entries) != 2 for pairing in draw.tables):
        message = say("tables_of_two", "In this format every table seats two entries.")
        raise Refusal(message, "tables")
