"""What a reading of a sheet is, and the columns that readings are put together from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from leagues.transfer.spreadsheets import evidence, headings, marks
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.table import Column, Kind, Table, kind_of

Roles = dict[Column, Role]
# The place of the side that a cell's words stand for.
Pointers = dict[tuple[str, ...], int]

# What a piece of evidence weighs. One reading is clearly best if it leads by `CLEAR`.
SLIGHT, CLEAR, STRONG = 1, 2, 3
# Columns are compared in pairs, so only the first of a kind are.
MOST_COMPARED = 40
NAME_TOPICS = (Topic.NAME, Topic.TEAM, Topic.WINNER, Topic.OPPONENT, Topic.PARTNER)
CHOSEN_TOPICS = {
    Role.DATE: Topic.DATE,
    Role.MATCH: Topic.MATCH,
    Role.NAME: Topic.NAME,
    Role.SCORE: Topic.SCORE,
    Role.RESULT: Topic.SCORE,
    Role.WINNER: Topic.WINNER,
    Role.PARTNER: Topic.PARTNER,
    Role.OPPONENT: Topic.OPPONENT,
}


@dataclass(frozen=True)
class Reading:
    """A `doubtful` reading is never taken without asking, even if it has no rival."""

    roles: Roles
    weight: int
    doubtful: bool = False


def weigh(*findings: tuple[int, object]) -> int:
    """The sum of the weights whose finding holds."""
    return sum(weight for weight, holds in findings if holds)


def give(role: Role, columns: Iterable[Column]) -> Roles:
    return dict.fromkeys(columns, role)


def counts_sets(roles: Roles) -> bool:
    """A row has several results, or several pairs of scores for its two names."""
    used = list(roles.values())
    if scores := used.count(Role.SCORE):
        return scores > used.count(Role.NAME) == 2 and scores % 2 == 0
    return used.count(Role.RESULT) > 1


class Survey:
    """A table's columns by what they hold. Those with a chosen role count as headed that way."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.chosen = table.chosen_roles(choices)
        for column, role in self.chosen.items():
            column.topic = CHOSEN_TOPICS.get(role, column.topic)
        in_use = [
            column
            for column in table.columns
            if (column.values or column.topic in (Topic.SCORE, Topic.NAME) or column in self.chosen)
            and self.chosen.get(column) not in (Role.IGNORE, Role.NOTE, Role.PLACE, Role.CATEGORY)
        ]
        self.dates = self.given(Role.DATE)[:1] or _dates(c for c in in_use if c not in self.chosen)
        self.columns = [column for column in in_use if column not in self.dates]
        self.numbers = [column for column in self.columns if _holds_scores(column)]
        self.results = [column for column in self.columns if column.kind is Kind.RESULT]
        self.texts = [c for c in self.columns if _may_hold_names(c)][:MOST_COMPARED]
        self.linked = evidence.linked(self.texts)
        self.labels = [c for c in self.columns if c.topic is Topic.MATCH and not heads_a_match(c)]

    @cached_property
    def sums(self) -> dict[Column, list[Column]]:
        """The columns that add up others in their row, each with its parts."""
        numbers = self.numbers[:MOST_COMPARED]
        sizes = {column: sum(column.filled) for column in numbers}
        # Of parts that are not negative, only one of the largest columns can be the sum.
        largest = sorted(numbers, key=sizes.__getitem__)[-3:]
        return {c: parts for c in largest if (parts := evidence.parts_of(c, numbers))}

    def given(self, *roles: Role) -> list[Column]:
        found = (column for column, role in self.chosen.items() if role in roles)
        return sorted(found, key=lambda column: column.index)


def _dates(columns: Iterable[Column]) -> list[Column]:
    dated = [c for c in columns if c.kind is Kind.DATE or c.topic is Topic.DATE]
    dated = [column for column in dated if column.kind not in (Kind.FLAG, Kind.RESULT)]
    return sorted(dated, key=lambda column: column.topic is not Topic.DATE)[:1]


def _holds_scores(column: Column) -> bool:
    """Scores with slips or formulas among them must be reported, not set aside."""
    if column.kind is Kind.TEXT and column.topic not in NAME_TOPICS:
        marked = (re.match(r"[-+]?(?:=|\d+\W*$|\d\w$)", cell) for cell in column.names if cell)
        headed = column.topic is Topic.SCORE and column.kinds[Kind.NUMBER]
        return bool(headed) or evidence.mostly(map(bool, marked), share=0.51)
    return column.kind is Kind.NUMBER or (column.kind is Kind.EMPTY and column.topic is Topic.SCORE)


def _may_hold_names(column: Column) -> bool:
    if column.kind is not Kind.TEXT or _holds_scores(column):
        return False
    return (
        column.topic not in (Topic.SCORE, Topic.TOTAL, Topic.DATE)
        and evidence.mostly(
            (not re.search(r"\S@\S+\.|://", name) for name in column.names if name), share=0.5
        )
    ) or column.topic is Topic.NAME


def is_plainly(column: Column, *topics: Topic) -> bool:
    """True for “Player 1”, and false for “Player 1 best hand”."""
    return column.topic in topics and headings.is_all_known(column.heading)


def is_name_part(column: Column) -> bool:
    return "".join(headings.words(column.heading)) in headings.FIRST_NAMES | headings.SURNAMES


def heads_a_match(column: Column) -> bool:
    """True for headings such as 3, R3, Round 3 and 31.1.2024."""
    if kind_of(column.heading) is Kind.DATE:
        return True
    numbered = any(word.isdigit() for word in headings.words(column.heading))
    return numbered and column.topic is not Topic.OTHER and headings.is_all_known(column.heading)


def own_words(columns: Sequence[Column]) -> list[frozenset[str]]:
    """What sets each heading apart from the others: the A of Team A, the Home of Home score."""
    words = [headings.qualifier(column.heading) for column in columns]
    shared = frozenset.intersection(*words)
    return [each - shared for each in words]


def tied_by_headings(names: Sequence[Column], scores: Sequence[Column]) -> list[list[Column]]:
    """The name columns of each score column's side. Empty unless the headings tell."""
    words = dict(zip(names, own_words(names), strict=True))
    for fits in (frozenset.__eq__, frozenset.__le__):
        tied = [[name for name in names if fits(own, words[name])] for own in own_words(scores)]
        if {len(side) * len(scores) for side in tied} == {len(names)} == {len(set(chain(*tied)))}:
            return tied
    return []


def pair_up(names: Sequence[Column], scores: Sequence[Column]) -> list[list[Column]]:
    """The name columns of each side, in the order of the score columns."""
    if scores and (tied := tied_by_headings(names, scores)):
        return tied
    size = len(names) // (len(scores) or 2)
    theirs = [name for name in names if _is_opponents(name)]
    if len(theirs) == size and len(names) == size * 2:
        sides = [[name for name in names if name not in theirs], theirs]
        flags = list(map(_is_opponents, scores))
        if size > 1 or any(flags):
            return sides[::-1] if flags == [True, False] else sides
    return [list(names[start : start + size]) for start in range(0, len(names), size)]


def pointers_in(winner: Column, names: Sequence[Column]) -> Pointers:
    """A winner may go by the side's heading or number, as “White” or 2. Empty if it does not."""
    if len(names) % 2 or winner in names or evidence.echoes(winner, names):
        return {}
    own = dict(zip(names, own_words(names), strict=True))
    found: Pointers = {("1",): 0, ("2",): 1} if len(names) == 2 else {}
    for at, side in enumerate(pair_up(names, ())):
        found |= {(word,): at for word in frozenset.intersection(*(own[seat] for seat in side))}
        found |= {headings.words(seat.heading): at for seat in side if seat.heading}
    cells = (cell for cell in winner.names if cell and cell not in marks.DRAWN)
    return found if evidence.mostly(headings.words(cell) in found for cell in cells) else {}


def _is_opponents(column: Column) -> bool:
    return not headings.TOPICS[Topic.OPPONENT].isdisjoint(headings.words(column.heading))


def notes_on_walkovers(spare: Iterable[Column]) -> Roles:
    """Of the columns that a reading has no use for, those that tell of byes and walkovers."""
    columns = list(spare)
    notes = [
        column
        for column in columns
        if (column.kind in (Kind.TEXT, Kind.EMPTY) or marks.mark_of(column.heading))
        and any(marks.noted(cell, column.heading) for cell in column.values)
    ]
    places = [c for c in columns if notes and c.heading and headings.is_place(c.heading)]
    return give(Role.NOTE, notes) | give(Role.PLACE, places[:1])
