"""Which new rows of a sheet are corrections of matches that are no longer in it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

# A player is an id, or a name that the club does not have yet.
Who = int | str
# A score, or "absent" in a walkover.
Mark = int | str


@dataclass(frozen=True, slots=True)
class Played:
    """A match in the form in which a row and a scorecard can be compared."""

    day: date | None
    sides: tuple[tuple[frozenset[Who], Mark], ...]

    @classmethod
    def of(
        cls, day: date | None, sides: Iterable[Iterable[Who]], marks: Iterable[Mark]
    ) -> "Played":
        return cls(day, tuple(zip(map(frozenset, sides), marks, strict=True)))

    @property
    def result(self) -> frozenset[tuple[frozenset[Who], Mark]]:
        return frozenset(self.sides)


def marks_of(scores: Sequence[int], absent: Iterable[int]) -> list[Mark]:
    away = set(absent)
    return ["absent" if side in away else score for side, score in enumerate(scores)]


Likeness = Callable[[Played], list[Hashable]]


def but_for_the_date(match: Played) -> list[Hashable]:
    return [match.result]


def but_for_one_score(match: Played) -> list[Hashable]:
    return [(match.day, match.result - {side}, side[0]) for side in match.sides]


def but_for_one_name(match: Played) -> list[Hashable]:
    return [(match.day, match.result - {side}, side[1]) for side in match.sides]


def but_for_the_scores(match: Played) -> list[Hashable]:
    return [(match.day, frozenset(players for players, _ in match.sides))]


def but_for_one_side(match: Played) -> list[Hashable]:
    """One has a side more than the other. At least two sides are the same."""
    fewer = [match.result - {side} for side in match.sides if len(match.sides) > 2]
    return [(match.day, sides) for sides in (match.result, *fewer)]


def but_for_the_names(match: Played) -> list[Hashable]:
    return [(match.day, tuple(sorted(str(mark) for _, mark in match.sides)))] if match.day else []


def but_for_the_date_and_a_score(match: Played) -> list[Hashable]:
    return [(match.result - {side}, side[0]) for side in match.sides]


def same_day_and_a_player(match: Played) -> list[Hashable]:
    return [(match.day, who) for players, _ in match.sides for who in players if match.day]


# The likeliest slips first.
LIKENESSES = (
    but_for_the_date,
    but_for_one_score,
    but_for_one_name,
    but_for_the_scores,
    but_for_one_side,
    but_for_the_names,
    but_for_the_date_and_a_score,
    same_day_and_a_player,
)


def pair_up(
    stored: Sequence[Played], rows: Sequence[Played], likenesses: Iterable[Likeness] = LIKENESSES
) -> dict[int, int]:
    """For the position of a stored match, that of the row which most likely corrects it."""
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, match in enumerate(stored):
            for key in () if index in pairs else likeness(match):
                waiting[key].append(index)
        if not waiting:
            continue
        taken = set(pairs.values())
        for row, match in enumerate(rows):
            for key in () if row in taken else likeness(match):
                alike = waiting.get(key)
                while alike and alike[0] in pairs:
                    alike.popleft()
                if alike:
                    pairs[alike.popleft()] = row
                    break
    return pairs
