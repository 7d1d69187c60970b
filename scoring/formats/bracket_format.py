"""What single and double knock-outs share: everything but the shape of the bracket."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, say_count
from scoring.brackets.by_hand import fit_into
from scoring.brackets.late_entry import best_line, free_byes
from scoring.brackets.layout import Layout
from scoring.brackets.picture import Box, boxes
from scoring.brackets.progress import how_far
from scoring.brackets.seeding import lines_by_hand, power_of_two_from, seeded_lines
from scoring.brackets.state import Bracket, MatchState, names
from scoring.brackets.titles import round_titles
from scoring.formats.base import Draw, Pairing
from scoring.formats.seeded import SeededFormat
from scoring.outcome import Outcome
from scoring.records import Stage

# Kept with the first round. `entries` are in the seeding order of the draw, which ratings that
# move later must not disturb. `lines` are its matches from top to bottom, byes included: entry
# ids while a plan is being made, and positions in `entries` once it is stored.
Plan = dict[str, Any]


class BracketFormat(SeededFormat):
    eliminates = True
    has_bracket = True
    allows_resting = False

    @abstractmethod
    def layout(self, stage: Stage, plan: Plan) -> Layout: ...

    def seeded_plan(self, stage: Stage) -> Plan:
        return {"lines": seeded_lines(stage.active)}

    def plan_by_hand(self, stage: Stage, draw: Draw) -> Plan:
        if any(len(table.entries) != 2 for table in draw.tables):
            message = say("two_at_a_table", "Every table of this bracket has two sides.")
            raise Refusal(message, "tables")
        return {"lines": lines_by_hand([table.entries for table in draw.tables], draw.byes)}

    def draw(self, stage: Stage) -> Draw:
        if not stage.rounds:
            least = stage.rules.game.table_sizes[0]
            if len(stage.active) < least:
                raise Conflict(too_few_for_a_bracket(least))
            return self._first_round(stage, self.seeded_plan(stage))
        bracket = self._bracket(stage)
        if all(state.is_settled for state in bracket):
            raise Conflict(say("bracket_over", "The final has been played."))
        index = _next_index(bracket)
        if index >= len(bracket.rounds) or any(
            state.status == "waiting" for state in bracket.rounds[index]
        ):
            raise Conflict(
                say_count(
                    "results_missing",
                    "The draw needs the result of %(count)s more table.",
                    "The draw needs the results of %(count)s more tables.",
                    count=sum(state.status == "playing" for state in bracket),
                )
            )
        return _remainder(bracket, index)

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        if stage.rounds:
            return fit_into(self._bracket(stage), self.draw(stage), draw)
        if draw.rested:
            raise Refusal(_no_resting(draw.rested), "rested")
        if not draw.tables:
            raise Refusal(say("bracket_needs_table", "Seat at least one table."), "tables")
        return replace(self._first_round(stage, self.plan_by_hand(stage, draw)), absent=draw.absent)

    def is_over(self, stage: Stage) -> bool:
        return bool(stage.rounds) and all(state.is_settled for state in self._bracket(stage))

    def accept_swap(self, stage: Stage, swapped: Draw, moved: set[int]) -> Draw:
        last, sections = stage.rounds[-1], {box.slot: box.section for box in self.picture(stage)}
        seats = [table.slot for table in last.tables for entry in table.entries if entry in moved]
        takes_a_bye = len(stage.rounds) == 1 and moved.intersection(last.byes)
        if len({sections[slot] for slot in seats}) > 1 or not (len(seats) == 2 or takes_a_bye):
            message = say("bracket_swap", "These two are not at the same point of the bracket.")
            raise Conflict(message, "entries")
        entrants = {entrant.id: entrant for entrant in stage.entrants}
        for table in swapped.tables:
            people = [person for entry in table.entries for person in entrants[entry].people]
            if moved.intersection(table.entries) and len(set(people)) < len(people):
                message = say(
                    "own_ticket", "That would seat one person’s tickets against each other."
                )
                raise Conflict(message, "entries")
        return swapped

    def accept_table(self, stage: Stage, grown: Draw, entries: set[int]) -> Draw:
        message = say(
            "bracket_makes_tables",
            "A bracket takes no extra table. A late entry gets a free place in it by itself.",
        )
        raise Conflict(message)

    def waits_for_results(self, stage: Stage) -> bool:
        if all(round_.is_complete for round_ in stage.rounds):
            return False
        try:
            self.draw(stage)
        except Conflict:
            return True
        return False

    def undecided(self, stage: Stage) -> set[int]:
        if not stage.rounds:
            return super().undecided(stage)
        open_ = [
            box for box in self.picture(stage) if box.status in ("waiting", "ready", "playing")
        ]
        return {line.entry for box in open_ for line in box.lines if line.entry}

    def next_round_index(self, stage: Stage) -> int:
        return _next_index(self._bracket(stage)) if stage.rounds else 0

    def ready(self, stage: Stage) -> list[tuple[int, Pairing]]:
        if not stage.rounds:
            return []
        return [
            (state.round, state.pairing)
            for state in self._bracket(stage)
            if state.pairing and state.round <= len(stage.rounds)
        ]

    def byes(self, stage: Stage, index: int) -> list[int]:
        bracket = self._bracket(stage)
        return bracket.byes(index) if index < len(bracket.rounds) else []

    def due(self, stage: Stage) -> list[int]:
        if not stage.rounds:
            return super().due(stage)
        bracket = self._bracket(stage)
        index = _next_index(bracket)
        if index >= len(bracket.rounds):
            return []
        draw = _remainder(bracket, index)
        seated = [
            entry for table in draw.tables for entry in table.entries if entry not in table.absent
        ]
        return [*seated, *draw.byes]

    def admit(self, stage: Stage, entry_id: int) -> Draw:
        if not stage.rounds:
            raise Conflict(say("bracket_not_drawn", "The bracket has not been drawn yet."))
        bracket = self._bracket(stage)
        opening = bracket.rounds[0]
        lines = [list(state.entries) for state in opening]
        entry = Ref("entry", entry_id)
        if any(entry_id in line for line in lines):
            raise Conflict(say("already_in_bracket", "%(entry)s is in the bracket.", entry=entry))
        plan = stage.rounds[0].plan
        free = [] if "table_size" in plan else free_byes(bracket)
        if not free:
            message = say(
                "no_bye_to_fill",
                "%(entry)s cannot join: the bracket has no bye left to fill.",
                entry=entry,
            )
            raise Conflict(message)
        line = best_line(bracket, free, entry_id)
        lines[line].append(entry_id)
        first = replace(
            stage.rounds[0],
            byes=tuple(entry for entry in stage.rounds[0].byes if entry not in lines[line]),
            absent=tuple(entry for entry in stage.rounds[0].absent if entry != entry_id),
            plan=_storable({**plan, "lines": lines}, list(bracket.seed)),
        )
        filled = self._bracket(replace(stage, rounds=(first, *stage.rounds[1:]))).rounds[0][line]
        assert filled.pairing
        tables = (*map(_as_pairing, (state for state in opening if state.table)), filled.pairing)
        return Draw(tables, first.byes, (), first.absent, tuple(filled.notes), first.plan)

    def progress(self, stage: Stage) -> Mapping[int, tuple[int, ...]]:
        if not stage.rounds:
            return {entrant.id: (-entrant.withdrawn, 0) for entrant in stage.entrants}
        return how_far(self._bracket(stage))

    def undermined(self, stage: Stage, table: int, outcome: Outcome | None) -> Sequence[int]:
        bracket = self._bracket(stage)
        before = next((s for s in bracket if s.table and s.table.id == table), None)
        if before is None or not before.is_settled:
            return ()
        after = self._bracket(stage.with_outcome(table, outcome)).states[before.match.slot]
        unsure = {entry for entry in before.entries if _fate(before, entry) != _fate(after, entry)}
        fallen = []
        for states in bracket.rounds[before.round + 1 :]:
            for state in states:
                if not unsure.isdisjoint((*state.entries, *state.left_out)):
                    unsure.update(state.entries)
                    fallen += [state.table.id] if state.table else []
        return fallen

    def picture(self, stage: Stage) -> list[Box]:
        return boxes(self._bracket(stage)) if stage.rounds else []

    def round_titles(self, stage: Stage) -> Mapping[int, Message]:
        if not stage.rounds:
            return {}
        first = stage.rounds[0]
        titles = round_titles(self.layout(stage, first.plan))
        return {first.number + index: title for index, title in titles.items()}

    def _bracket(self, stage: Stage, plan: Plan | None = None) -> Bracket:
        plan = plan or stage.rounds[0].plan
        lines = [[plan["entries"][seed] for seed in line] for line in plan["lines"]]
        return Bracket(stage, self.layout(stage, plan), lines, plan["entries"])

    def _first_round(self, stage: Stage, plan: Plan) -> Draw:
        plan = _storable(plan, [entrant.id for entrant in stage.active])
        return replace(_remainder(self._bracket(stage, plan), 0), plan=plan)


def too_few_for_a_bracket(least: int) -> Message:
    return say("too_few_entries", "A bracket needs at least %(least)s entries.", least=least)


def describe_byes(entries: int) -> list[Message]:
    byes = power_of_two_from(entries) - entries
    message = say_count(
        "bracket_byes",
        "The top seed has a bye in the first round.",
        "The top %(count)s seeds have a bye in the first round.",
        count=byes,
    )
    return [message] if byes else []


def _storable(plan: Plan, seeds: list[int]) -> Plan:
    position = {entry: seed for seed, entry in enumerate(seeds)}
    lines = [[position[entry] for entry in line] for line in plan["lines"]]
    return {**plan, "entries": seeds, "lines": lines}


def _no_resting(entries: Sequence[int]) -> Message:
    return say(
        "no_resting_in_bracket",
        "Nobody can sit out a knock-out round. Play later or give a walkover: %(entries)s.",
        entries=names(entries),
    )


def _next_index(bracket: Bracket) -> int:
    lacking = (state.round for state in bracket if state.status in ("ready", "waiting"))
    return min(next(lacking, len(bracket.rounds)), len(bracket.stage.rounds))


def _remainder(bracket: Bracket, index: int) -> Draw:
    """Whatever a round needs and does not have yet."""
    states = [state for state in bracket.rounds[index] if state.pairing]
    tables = tuple(state.pairing for state in states if state.pairing)
    recorded = bracket.stage.rounds[index].byes if index < len(bracket.stage.rounds) else ()
    feeders = dict.fromkeys(feed.slot for state in states for feed in state.match.feeds)
    warnings = [note for slot in feeders for note in bracket.states[slot].notes]
    warnings += [note for state in states for note in state.notes]
    resting = [e for table in tables for e in table.entries if bracket.entrants[e].resting]
    warnings += [_no_resting(resting)] if resting else []
    byes = tuple(entry for entry in bracket.byes(index) if entry not in recorded)
    return Draw(tables, byes, warnings=tuple(warnings))


def _as_pairing(state: MatchState) -> Pairing:
    absent = state.table.outcome.absent if state.table and state.table.outcome else frozenset()
    entries = tuple(state.entries)
    return Pairing(entries, state.match.slot, tuple(entries[side] for side in sorted(absent)))


def _fate(state: MatchState, entry: int) -> tuple[bool, bool, bool]:
    return state.is_settled, entry in state.going_on, entry in state.forfeited
