"""A ladder: no rounds. Players challenge those a little above them, and climb by winning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from games.base import Game
from games.errors import Conflict, Refusal
from games.fields import Choice, Field, Whole
from games.messages import Message, Ref, say, say_count, term
from games.rules import Rules
from scoring.fixtures.rules import AS_A_MATCH
from scoring.formats.base import Draw
from scoring.formats.seeded import FIRST_ORDER, SeededFormat
from scoring.records import Placing, Stage, Table

LEAPFROG, SWAP = "leapfrog", "swap"
MOVES = {
    LEAPFROG: term("Leapfrog: those between go one down"),
    SWAP: term("Swap: the two change places"),
}
MOVES_IN_WORDS = {
    LEAPFROG: say(
        "ladder_leapfrog",
        "A challenger who wins takes the defender’s place. The defender and those between go one "
        "down. Any other result moves nobody.",
    ),
    SWAP: say(
        "ladder_swap",
        "A challenger who wins changes places with the defender. Any other result moves nobody.",
    ),
}


class Ladder(SeededFormat):
    key = "ladder"
    name = term("Ladder")
    summary = term("No rounds. Challenge someone a little above you, and win to take their place.")
    has_draw = False
    allows_resting = False
    takes_challenges = True
    has_own_order = True
    changeable_options = ("reach", "days")
    default_ranking = ("wins", "losses")

    def suits(self, game: Game) -> bool:
        # A fixture has a day but no time of play, and the ladder needs the order of play.
        return 2 in game.table_sizes and game is not AS_A_MATCH.game

    def options(self, game: Game) -> tuple[Field, ...]:
        return (
            Whole("reach", term("Places a challenge may reach up"), 1, 2000, default=3),
            Whole("days", term("Days to play a challenge"), 1, 365, default=14),
            Choice("move", term("When a challenger wins"), MOVES, default=LEAPFROG),
            FIRST_ORDER,
        )

    def table_size(self, options: Mapping[str, Any]) -> int:
        return 2

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        return self.describe_draws(options)

    def describe_draws(self, options: Mapping[str, Any]) -> list[Message]:
        return [
            say_count(
                "ladder_reach",
                "You may challenge someone at most %(count)s place above you, "
                "if neither of you has a challenge open.",
                "You may challenge someone at most %(count)s places above you, "
                "if neither of you has a challenge open.",
                options["reach"],
            ),
            MOVES_IN_WORDS[options["move"]],
            say_count(
                "ladder_days",
                "A challenge not played within %(count)s day is overdue; staff award or cancel it.",
                "A challenge not played within %(count)s days is overdue; "
                "staff award or cancel it.",
                options["days"],
            ),
            say("ladder_order", "Results apply in the order of play. Newcomers start last."),
        ]

    def draw(self, stage: Stage) -> Draw:
        raise _no_rounds()

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        raise _no_rounds()

    def is_over(self, stage: Stage) -> bool:
        return False

    def due(self, stage: Stage) -> list[int]:
        return []

    def placing(self, stage: Stage) -> Placing:
        """Whoever has withdrawn is listed last, and finds their place again on coming back."""
        order = [entrant.id for entrant in stage.entrants]
        for table in _in_order_of_play(stage):
            _apply(order, table, stage.options["move"])
        active = {entrant.id for entrant in stage.active}
        return Placing(sorted(order, key=lambda entry: entry not in active))

    def defenders(self, stage: Stage, challenger: int) -> list[int]:
        busy = _busy(stage)
        if challenger in busy:
            return []
        return [entry for entry in self._within_reach(stage, challenger) if entry not in busy]

    def check_table(self, stage: Stage, entries: Sequence[int]) -> None:
        if len(entries) != 2:
            message = say("challenge_of_two", "A challenge has one challenger and one defender.")
            raise Refusal(message, "entries")
        (challenger, defender), busy = entries, _busy(stage)
        named = {"challenger": Ref("entry", challenger), "defender": Ref("entry", defender)}
        order = self.placing(stage).order
        if order.index(defender) > order.index(challenger):
            message = say(
                "defender_below", "%(defender)s is not above %(challenger)s on the ladder.", **named
            )
        elif defender not in self._within_reach(stage, challenger):
            message = say_count(
                "out_of_reach",
                "%(defender)s is more than %(count)s place above %(challenger)s.",
                "%(defender)s is more than %(count)s places above %(challenger)s.",
                stage.options["reach"],
                **named,
            )
        elif taken := [Ref("entry", entry) for entry in entries if entry in busy]:
            message = say(
                "challenge_open", "Already in an open challenge: %(entries)s.", entries=taken
            )
        else:
            return
        raise Conflict(message, "entries")

    def _within_reach(self, stage: Stage, challenger: int) -> list[int]:
        """A guest takes no place, and so uses up nobody's reach."""
        if all(entrant.id != challenger for entrant in stage.active):
            return []
        order, guests = self.placing(stage).order, stage.guests
        found, left = [], stage.options["reach"]
        for entry in reversed(order[: order.index(challenger)]):
            if not left:
                break
            found.append(entry)
            left -= entry not in guests
        return found[::-1]


@dataclass(frozen=True)
class Step:
    """A finished challenge. `before` and `after` are the places of its two entries and of those it
    moved. A guest has none.
    """

    table: Table
    has_climbed: bool
    before: Mapping[int, int]
    after: Mapping[int, int]


def steps(stage: Stage) -> Iterator[Step]:
    """In the order of play, with the places as they were then."""
    order, guests = [entrant.id for entrant in stage.entrants], stage.guests
    leavers = {each.id: each.withdrawn_at for each in stage.entrants if each.withdrawn}
    for table in _in_order_of_play(stage):
        gone = {entry for entry, at in leavers.items() if _is_before(at, table.played_at)}
        unplaced = guests | gone.difference(table.entries)
        before = _places(entry for entry in order if entry not in unplaced)
        has_climbed = _apply(order, table, stage.options["move"])
        after = _places(entry for entry in order if entry not in unplaced)
        shown = [
            entry for entry in after if entry in table.entries or before[entry] != after[entry]
        ]
        yield Step(table, has_climbed, *({e: each[e] for e in shown} for each in (before, after)))


def last_day(opened: date, options: Mapping[str, Any]) -> date:
    """After it, a challenge that has no result is overdue."""
    return opened + timedelta(days=min(options["days"], (date.max - opened).days))


def _apply(order: list[int], table: Table, move: str) -> bool:
    """Whether the challenger climbed. After a correction, a winner may be above already."""
    if not (table.outcome and table.outcome.has_won(0)):
        return False
    low, high = map(order.index, table.entries)
    if low < high:
        return False
    if move == SWAP:
        order[low], order[high] = order[high], order[low]
    else:
        order.insert(high, order.pop(low))
    return True


def _in_order_of_play(stage: Stage) -> list[Table]:
    played = (table for round_ in stage.rounds for table in round_.tables if table.outcome)
    return sorted(played, key=lambda table: (table.played_at or (), table.id))


def _busy(stage: Stage) -> set[int]:
    tables = (table for round_ in stage.rounds for table in round_.tables)
    return {entry for table in tables if not table.outcome for entry in table.entries}


def _places(order: Iterable[int]) -> dict[int, int]:
    return {entry: place for place, entry in enumerate(order, 1)}


def _is_before(one: datetime | None, other: datetime | None) -> bool:
    return one is not None and other is not None and one < other


def _no_rounds() -> Conflict:
    return Conflict(
        say("ladder_has_no_rounds", "A ladder has no rounds. Open a challenge instead.")
    )
