"""Rotation: one plan for the whole stage, which keeps repeated meetings to a minimum."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from games.base import Game
from games.fields import Field, Whole
from games.messages import Message, say, say_count, term
from games.rules import Rules
from scoring.formats.base import MOST_ROUNDS, Draw, Format, Pairing
from scoring.formats.overview import rounds_in_words, too_few_yet
from scoring.pairing import history
from scoring.records import Stage
from scoring.rotation import planner
from scoring.rotation.planner import Layout
from scoring.rotation.seat_order import SeatOrder
from scoring.rotation.seating import Seating
from scoring.rotation.stored import plan_to_json, seatings, stored_plan
from scoring.table_sizes import sit_outs_field, table_size_field


class Rotation(Format):
    key = "rotation"
    name = term("Rotation")
    summary = term("New company every round, planned so that people meet as seldom as possible.")
    shares_sides = True
    changeable_options = ("rounds", "sit_outs")

    def options(self, game: Game) -> tuple[Field, ...]:
        rounds = Whole("rounds", term("Rounds"), 1, MOST_ROUNDS, default=5)
        return rounds, table_size_field(game), sit_outs_field()

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        layout, rounds = _layout(rules, options), options["rounds"]
        sizes, out = layout.split(entries)
        if not sizes:
            return [too_few_yet()]
        outline = say_count(
            "rotation_plan",
            "%(players)s players: %(count)s table, %(rounds)s, %(meetings)s.",
            "%(players)s players: %(count)s tables, %(rounds)s, %(meetings)s.",
            len(sizes),
            players=entries,
            rounds=rounds_in_words(rounds),
            meetings=_meetings_in_words(entries, rounds, layout),
        )
        return [outline, *_spare_in_words(sizes, out, layout.size)]

    def draw(self, stage: Stage) -> Draw:
        _require_another_round(stage)
        layout = _layout(stage.rules, stage.options)
        resting = [entrant.id for entrant in stage.active if entrant.resting]
        if not layout.split(len(stage.active) - len(resting))[0]:
            raise history.too_few(layout.allowed[0])
        played = seatings(stage)
        plan, is_new = _plan(stage, layout, played, resting)
        seating = SeatOrder(played).arrange(plan[0], Random(stage.seed))
        draw = Draw(
            tuple(Pairing(table) for table in seating.tables),
            seating.byes,
            tuple(resting),
            plan=plan_to_json(plan) if is_new else None,
        )
        return history.with_warnings(stage, draw)

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        _require_another_round(stage)
        return history.with_warnings(stage, replace(draw, plan=None))

    def has_another_round(self, stage: Stage) -> bool:
        return self.has_round_planned(stage)

    def has_round_planned(self, stage: Stage) -> bool:
        return bool(len(stage.rounds) < stage.options["rounds"])

    def is_over(self, stage: Stage) -> bool:
        return history.is_played_out(stage, stage.options["rounds"])


def _layout(rules: Rules, options: Mapping[str, Any]) -> Layout:
    return Layout(options["table_size"], rules.game.table_sizes, options["sit_outs"])


def _require_another_round(stage: Stage) -> None:
    if len(stage.rounds) >= stage.options["rounds"]:
        raise history.all_drawn()


def _plan(
    stage: Stage, layout: Layout, played: Sequence[Seating], resting: Sequence[int]
) -> tuple[list[Seating], bool]:
    """The rounds still to come, and whether they differ from the plan that is stored."""
    players = [entrant.id for entrant in stage.active]
    left = stage.options["rounds"] - len(played)
    draft, followed = stored_plan(stage, played, Seating.is_like)
    is_new = not followed
    if not played:
        draft, followed = planner.plan_rotation(players, left, layout, stage.seed), True
    elif len(played) == 1 and not followed and layout.split(len(played[0].players))[0]:
        # Whatever the first round was, a whole plan can be renamed to begin with it.
        whole = planner.plan_rotation(played[0].players, left + 1, layout, stage.seed)
        if renamed := planner.starting_with(played[0], whole):
            draft, followed = renamed[1:], True
    attendance = [set(players) - set(resting)] + [set(players)] * (left - 1)
    if followed and _suits(draft, attendance, layout):
        return draft, is_new
    plan = planner.replan(
        players, left, layout, stage.seed, played=played, draft=draft, resting=resting
    )
    return plan, True


def _suits(plan: Sequence[Seating], attendance: Sequence[set[int]], layout: Layout) -> bool:
    return len(plan) == len(attendance) and all(
        set(seating.players) == present
        and sorted(map(len, seating.tables)) == sorted(layout.split(len(present))[0])
        for seating, present in zip(plan, attendance, strict=True)
    )


def _meetings_in_words(players: int, rounds: int, layout: Layout) -> Message:
    if planner.is_surely_repeat_free(players, rounds, layout):
        return say("no_repeats", "nobody meets twice")
    if planner.must_repeat(players, rounds, layout):
        return say("some_repeats", "some will meet more than once")
    return say("few_repeats", "as few second meetings as can be found")


def _spare_in_words(sizes: Sequence[int], out: int, usual: int) -> list[Message]:
    words = []
    if sizes[0] != sizes[-1]:
        words.append(
            say_count(
                "larger_tables",
                "%(count)s table seats %(larger)s instead of %(smaller)s; people take turns there.",
                "%(count)s tables seat %(larger)s instead of %(smaller)s; people take turns there.",
                sizes.count(sizes[0]),
                larger=sizes[0],
                smaller=sizes[-1],
            )
        )
    elif sizes[0] != usual:
        words.append(say("every_table_seats", "Every table seats %(size)s.", size=sizes[0]))
    if out:
        words.append(
            say_count(
                "sit_outs_in_turn",
                "In each round %(count)s player sits out, in turn.",
                "In each round %(count)s players sit out, in turn.",
                out,
            )
        )
    return words
