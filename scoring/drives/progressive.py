"""The progressive movement: winners stay and split up, one loser goes up and the other down.

Where someone goes depends only on their own table's result, so slips can say it beforehand.
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from scoring.drives.history import partnerships, playing_and_out
from scoring.records import Move, Stage, Table
from scoring.rotation.seating import Seating

# Tables onward for the two who stay, and for the first and the second loser.
STEPS = (0, 0, 1, -1)


class Progression:
    """From the latest round to the next. Whoever comes in takes a seat that someone leaves."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.playing, self.out = playing_and_out(stage)
        entrants = {each.id: each for each in stage.entrants}
        self.lots = {entry: each.lot for entry, each in entrants.items()}
        self.fixed = {e: number for e in self.playing if (number := entrants[e].fixed_table)}
        self.numbers = _table_numbers(len(self.playing) // 4, list(self.fixed.values()))
        # The latest round's tables by the numbers they go on under. Spare ones break up.
        latest = stage.rounds[-1].tables if stage.rounds else ()
        self.tables = {each.number: each for each in latest if each.number in self.numbers}
        unused = [number for number in self.numbers if number not in self.tables]
        others = [each for each in latest if each.number not in self.numbers]
        self.tables |= dict(zip(unused, others, strict=False))

    def seating(self) -> Seating:
        """In the order of the table numbers. Every result must be in."""
        playing, partnered = set(self.playing), partnerships(self.stage)
        staying: dict[int, list[int]] = {number: [] for number in self.numbers}
        arriving: dict[int, list[int]] = {number: [] for number in self.numbers}
        for number, table in self.tables.items():
            for entry, step, goal in self._goals(number, table, self._winner(table)):
                if entry in playing:
                    playing.remove(entry)
                    (arriving if step else staying)[goal].append(entry)
        coming_in = Random(self.stage.seed).sample(sorted(playing), len(playing))
        tables = {}
        for number in self.numbers:
            a, b, c, d = (
                pair[seat] if seat < len(pair) else coming_in.pop()
                for pair in (staying[number], arriving[number])
                for seat in range(2)
            )
            is_worse = partnered[a][c] + partnered[b][d] > partnered[a][d] + partnered[b][c]
            tables[number] = [a, d, b, c] if is_worse else [a, c, b, d]
        self._bring_to_fixed_tables(tables)
        return Seating.of(tables.values(), self.out)

    def moves(self) -> dict[int, Move | None]:
        """Without those whose table the draw has yet to pick."""
        moves: dict[int, Move | None] = dict.fromkeys(self.out)
        playing, settled = set(self.playing), {}
        for number, table in self.tables.items():
            by_lot = self._winner(table)
            winners = [by_lot] * 2 if table.outcome else [0, 1]
            goals = [{e: goal for e, _, goal in self._goals(number, table, w)} for w in winners]
            for entry, side in table.seats:
                if entry in playing:
                    settled[entry] = Move(*(goals[w][entry] for w in (side, 1 - side, by_lot)))
        # Bringing someone to their fixed table sends another elsewhere, so nothing is promised.
        if all(settled.get(entry) == Move(at, at, at) for entry, at in self.fixed.items()):
            moves |= settled
        return moves

    def _goals(self, number: int, table: Table, winner: int) -> Iterator[tuple[int, int, int]]:
        """Each entry with its step and next table. A winner moves for a loser who cannot."""
        order = [*table.sides[winner], *table.sides[1 - winner]]
        for loser in (2, 3):
            able = [seat for seat in (1, 0) if self.fixed.get(order[seat]) != number]
            if self.fixed.get(order[loser]) == number and able:
                order[loser], order[able[0]] = order[able[0]], order[loser]
        place = self.numbers.index(number)
        for entry, step in zip(order, STEPS, strict=True):
            yield entry, step, self.numbers[(place + step) % len(self.numbers)]

    def _winner(self, table: Table) -> int:
        """A level table goes by the stored lots, so that it comes out alike whenever asked."""
        if table.outcome and len(table.outcome.winners) == 1:
            return table.outcome.winners[0]
        lots = sum(self.lots[entry] for entry in table.entries)
        return Random(lots + len(self.stage.rounds)).randrange(2)

    def _bring_to_fixed_tables(self, tables: dict[int, list[int]]) -> None:
        for entry, number in self.fixed.items():
            goal = tables.get(number, [entry])
            able = [other for other in goal if self.fixed.get(other) != number]
            if entry not in goal and able:
                here = next(table for table in tables.values() if entry in table)
                here[here.index(entry)], goal[goal.index(able[-1])] = able[-1], entry


def _table_numbers(tables: int, fixed: list[int]) -> list[int]:
    """As the tables will be given them: the fixed ones, and then the lowest that are free."""
    wanted = sorted(set(fixed))[:tables]
    free = (number for number in count(1) if number not in wanted)
    return sorted([*wanted, *islice(free, tables - len(wanted))])
