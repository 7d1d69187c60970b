"""Knock-outs at tables of three or more: how a field of any size comes down to one table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scoring.brackets.layout import Feed, Layout, Match, main_slot


@dataclass(frozen=True, slots=True)
class Seating:
    """The table size and the number to go on that were asked for, and the sizes the game allows."""

    size: int
    advance: int
    allowed: range

    @property
    def largest(self) -> int:
        return min(self.size + 1, self.allowed[-1])


@dataclass(frozen=True, slots=True)
class Step:
    """One round: the size of each table, the byes, and how many go on from each table."""

    tables: tuple[int, ...]
    byes: int
    advance: int

    @property
    def survivors(self) -> int:
        return len(self.tables) * self.advance + self.byes

    @property
    def is_final(self) -> bool:
        return len(self.tables) == 1 and not self.byes


class Cost(NamedTuple):
    """What a way to the final gives up, the worst thing first."""

    extra_qualifiers: int = 0
    later_byes: int = 0
    first_byes: int = 0
    odd_tables: int = 0
    rounds: int = 0


@lru_cache(maxsize=64)
def steps_to_final(field: int, seating: Seating) -> tuple[Step, ...]:
    """Empty when the field is too small for one table."""
    known: dict[int, tuple[Cost, tuple[Step, ...]] | None] = {}

    def best(left: int) -> tuple[Cost, tuple[Step, ...]] | None:
        if left not in known:
            known[left] = min(ways(left), key=lambda way: way[0], default=None)
        return known[left]

    def ways(left: int) -> Iterator[tuple[Cost, tuple[Step, ...]]]:
        if left <= seating.largest:
            if left in seating.allowed:
                yield Cost(odd_tables=int(left != seating.size)), (Step((left,), 0, 1),)
            return
        for step in _possible_steps(left, seating):
            if rest := best(step.survivors):
                later, steps = rest
                cost = Cost(
                    later.extra_qualifiers + step.advance - seating.advance,
                    later.later_byes + later.first_byes,
                    step.byes,
                    later.odd_tables + len(step.tables) - step.tables.count(seating.size),
                    later.rounds + 1,
                )
                yield cost, (step, *steps)

    found = best(field)
    return found[1] if found else ()


def _possible_steps(field: int, seating: Seating) -> Iterator[Step]:
    full_tables = field // seating.size
    # Only just before the final can so few go on that they do not fill a table.
    most_advance = seating.size - 1 if full_tables < seating.allowed[0] else seating.advance
    for advance in range(seating.advance, most_advance + 1):
        smallest = max(seating.allowed[0], advance + 1, seating.size - 2)
        for count in range(max(1, full_tables - 3), full_tables + 4):
            for seated in sorted({min(field, count * n) for n in (seating.size, seating.largest)}):
                size, larger = divmod(seated, count)
                if size >= smallest and (count > 1 or seated < field):
                    tables = (size,) * (count - larger) + (size + 1,) * larger
                    yield Step(tables, field - seated, advance)


def snake(sizes: Sequence[int]) -> list[int]:
    """The table of each seed in turn, dealt there and back so that tables are equally strong."""
    there = list(range(len(sizes)))
    return [
        table
        for seat in range(max(sizes))
        for table in (there[::-1] if seat % 2 else there)
        if seat < sizes[table]
    ]


@lru_cache(maxsize=32)
def large_table_layout(first: Step, seating: Seating) -> Layout:
    """In every round the byes come first, then the tables."""
    steps = (first,) if first.is_final else (first, *steps_to_final(first.survivors, seating))
    rounds: list[tuple[Match, ...]] = []
    for index, step in enumerate(steps):
        seats = _seat_qualifiers(rounds[-1], step) if rounds else None
        rounds.append(
            tuple(
                Match(main_slot(index, line), "main", tuple(seats[line]) if seats else (), advance)
                for line, advance in enumerate([1] * step.byes + [step.advance] * len(step.tables))
            )
        )
    return tuple(rounds)


def _seat_qualifiers(previous: Sequence[Match], step: Step) -> list[list[Feed]]:
    """Winners are spread first; those who come from one table part where they can."""
    qualifiers = [
        Feed(match.slot, position)
        for position in range(max(match.advance for match in previous))
        for match in previous
        if position < match.advance
    ]
    tables: list[list[Feed]] = [[] for _ in step.tables]
    free_seats = snake(step.tables)
    reunited: Counter[tuple[int, str]] = Counter()
    for feed in qualifiers[step.byes :]:
        table = min(free_seats[: len(tables) + 1], key=lambda table: reunited[table, feed.slot])
        free_seats.remove(table)
        tables[table].append(feed)
        reunited[table, feed.slot] += 1
    return [[feed] for feed in qualifiers[: step.byes]] + tables
