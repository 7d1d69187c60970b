"""Which new rows of a sheet are corrections of matches that are no longer in it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

# A player is an id, or a name that the club does not have yet.
Who = int | str
# A score, or "absent" in a walkover.
Mark = int | str
LEAST_TELLING_SCORES = 3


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


def _but_for_the_date(match: Played) -> list[Hashable]:
    return [match.result]


def _but_for_one_score(match: Played) -> list[Hashable]:
    return [(match.day, match.result - {side}, side[0]) for side in match.sides]


def _but_for_one_name(match: Played) -> list[Hashable]:
    return [(match.day, match.result - {side}, side[1]) for side in match.sides]


def _but_for_the_scores(match: Played) -> list[Hashable]:
    return [(match.day, frozenset(players for players, _ in match.sides))]


# The likeliest slips first.
LIKENESSES: tuple[Callable[[Played], list[Hashable]], ...] = (
    _but_for_the_date,
    _but_for_one_score,
    _but_for_one_name,
    _but_for_the_scores,
)


def pair_up(stored: Sequence[Played], rows: Sequence[Played]) -> dict[int, int]:
    """For the position of a stored match, that of the row which most likely corrects it."""
    pairs: dict[int, int] = {}
    for likeness in LIKENESSES:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, match in enumerate(stored):
            for key in () if index in pairs else likeness(match):
                waiting[key].append(index)
        if not waiting:
            break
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


def find_redated(runs: Sequence[Sequence[Played]], rows: Sequence[Played]) -> dict[int, int]:
    """For each of the `runs` that the rows repeat in order under other dates, its first row.

    A run with too few different scores proves nothing, since any two evenings may have those.
    """
    numbers: dict[object, int] = {}

    def spelt(matches: Sequence[Played]) -> str:
        return "".join(chr(numbers.setdefault(each.result, len(numbers) + 1)) for each in matches)

    found, text = {}, spelt(rows)
    for index, run in enumerate(runs):
        scores = {frozenset(mark for _, mark in each.sides) for each in run}
        if len(scores) >= LEAST_TELLING_SCORES and (start := text.find(spelt(run))) >= 0:
            found[index] = start
            text = text[:start] + "\0" * len(run) + text[start + len(run) :]
    return found
