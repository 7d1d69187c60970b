"""A drive: people enter alone, play in pairs at tables of four, and change partners every round."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.base import Game
from games.errors import Refusal
from games.fields import Choice, Field, Whole
from games.messages import Message, Ref, say, say_count, term
from games.rules import Rules
from scoring.drives.by_rank import seat_by_rank
from scoring.drives.history import partnerships
from scoring.drives.planned import rounds_to_come
from scoring.drives.progressive import Progression
from scoring.drives.whist import perfect_plan
from scoring.formats.base import MOST_ROUNDS, Draw, Format, Pairing
from scoring.formats.overview import field_in_words
from scoring.pairing import history
from scoring.records import Move, Stage
from scoring.rotation.stored import plan_to_json

SEATS = 4
PLANNED, PROGRESSIVE, BY_RANK = "planned", "progressive", "by_rank"
MOVEMENTS = {
    PLANNED: term("Planned: a new partner every round"),
    PROGRESSIVE: term("Progressive: winners stay, losers move on"),
    BY_RANK: term("By rank: the leaders share table 1"),
}
MOVEMENTS_IN_WORDS = {
    PLANNED: say(
        "drive_planned",
        "Nobody has a partner twice while another is left, "
        "and opponents repeat as seldom as possible.",
    ),
    PROGRESSIVE: say(
        "drive_progressive",
        "Winners stay and split up. Of the losers, the first named moves a table up and the other "
        "a table down; table 1 follows the last. A level table goes by lot.",
    ),
    BY_RANK: say(
        "drive_by_rank",
        "After a first round by lot, the top four share table 1, first and fourth against second "
        "and third, and so on down. Places change where that avoids having a partner twice.",
    ),
}


class Drive(Format):
    key = "drive"
    name = term("Drive (changing partners)")
    summary = term("People enter alone, play in pairs and change partners every round.")
    side_size = 2
    neutral_byes = True
    changeable_options = ("rounds", "movement")

    def suits(self, game: Game) -> bool:
        return self.side_size in game.team_sizes and 2 in game.table_sizes_for(self.side_size)

    def options(self, game: Game) -> tuple[Field, ...]:
        return (
            Whole("rounds", term("Rounds"), 1, MOST_ROUNDS, default=6),
            Choice("movement", term("How partners change"), MOVEMENTS, default=PLANNED),
        )

    def table_size(self, options: Mapping[str, Any]) -> int:
        return 2

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        (tables, out), rounds = divmod(entries, SEATS), options["rounds"]
        words = field_in_words(entries, [SEATS] * tables, out, rounds)
        if not tables:
            return words
        if out and rounds * out % entries:
            words.append(say("drive_uneven_byes", "Some will sit out once more than others."))
        words.append(MOVEMENTS_IN_WORDS[options["movement"]])
        if options["movement"] == PLANNED and (cycle := len(perfect_plan(entries))):
            words.append(
                say(
                    "drive_perfect",
                    "Over %(rounds)s rounds, everyone partners each other player once "
                    "and opposes them twice.",
                    rounds=cycle,
                )
            )
        return words

    def describe_draws(self, options: Mapping[str, Any]) -> list[Message]:
        sitting_out = say(
            "drive_sitting_out",
            "Those left over sit out in turn. Unless a bye has its own points, it is worth a draw.",
        )
        return [MOVEMENTS_IN_WORDS[options["movement"]], sitting_out]

    def draw(self, stage: Stage) -> Draw:
        _require_another_round(stage)
        if not self.has_round_planned(stage):
            history.require_results(stage)
        resting = tuple(entrant.id for entrant in stage.active if entrant.resting)
        if len(stage.active) - len(resting) < SEATS:
            raise history.too_few(SEATS)
        plan = None
        if stage.options["movement"] == PROGRESSIVE:
            seating = Progression(stage).seating()
        elif stage.options["movement"] == BY_RANK:
            seating = seat_by_rank(stage)
        else:
            rounds, is_new = rounds_to_come(stage)
            seating, plan = rounds[0], plan_to_json(rounds) if is_new else None
        tables = tuple(Pairing.of((table[:2], table[2:])) for table in seating.tables)
        return _with_warnings(stage, Draw(tables, seating.byes, resting, plan=plan))

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        _require_another_round(stage)
        if any(len(table.entries) != SEATS for table in draw.tables):
            message = say("two_against_two", "In a drive every table seats two against two.")
            raise Refusal(message, "tables")
        return _with_warnings(stage, replace(draw, plan=None))

    def has_another_round(self, stage: Stage) -> bool:
        return bool(len(stage.rounds) < stage.options["rounds"])

    def has_round_planned(self, stage: Stage) -> bool:
        options = stage.options
        return bool(options["movement"] == PLANNED and len(stage.rounds) < options["rounds"])

    def is_over(self, stage: Stage) -> bool:
        return history.is_played_out(stage, stage.options["rounds"], self.side_size)

    def announces_moves(self, options: Mapping[str, Any]) -> bool:
        return bool(options["movement"] == PROGRESSIVE)

    def moves(self, stage: Stage) -> Mapping[int, Move | None]:
        progression = Progression(stage)
        goes_on = progression.numbers and len(stage.rounds) < stage.options["rounds"]
        return progression.moves() if goes_on else {}


def _require_another_round(stage: Stage) -> None:
    if len(stage.rounds) >= stage.options["rounds"]:
        raise history.all_drawn()


def _with_warnings(stage: Stage, draw: Draw) -> Draw:
    """Opponents are bound to meet again, and so are partners who go where the cards send them."""
    seated = [entry for table in draw.tables for entry in table.entries]
    warnings = history.bye_warnings(stage, draw.byes, seated)
    if stage.options["movement"] != PROGRESSIVE:
        warnings = _partner_warnings(stage, draw) + warnings
    return replace(draw, warnings=tuple(warnings))


def _partner_warnings(stage: Stage, draw: Draw) -> list[Message]:
    """For pairs who repeat while one of them has had some other partner less often."""
    partnered, active = partnerships(stage), [entrant.id for entrant in stage.active]
    pairs = [
        say("pair", "%(one)s & %(other)s", one=Ref("entry", one), other=Ref("entry", other))
        for table in draw.tables
        for one, other in table.sides
        if (times := partnered[one][other])
        and any(partnered[p][q] < times for p in (one, other) for q in active if q != p)
    ]
    named = pairs[: history.MOST_NAMED_REMATCHES]
    message = say_count(
        "partners_again",
        "%(count)s pair has played together before: %(pairs)s.",
        "%(count)s pairs have played together before: %(pairs)s.",
        len(pairs),
        pairs=[*named, "…"] if len(named) < len(pairs) else named,
    )
    return [message] if pairs else []
