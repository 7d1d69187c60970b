"""What the cells of a few columns show about them, whatever their headings say.

All of it is judged on a sample. Most rules allow a few exceptions, for slips and rows of totals.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations, groupby, pairwise
from math import gcd
from statistics import fmean, median

from leagues.transfer.spreadsheets.table import Column

# Fewer rows than this fit many rules by chance.
TELLING = 5
BY_CHANCE = 0.00001
ROWS_ADDED = 60
RATINGS = (700, 3000)


def mostly(cases: Iterable[bool], at_least: int = 1, share: float = 0.85) -> bool:
    held = seen = 0
    for case in cases:
        seen += 1
        held += case
        if seen - held > 8 and held < seen / 2:
            return False
    return seen >= at_least and held >= seen * share


def rows_of(columns: Sequence[Column]) -> list[tuple[float, ...]]:
    """The numbers of each row that has one in all these columns."""
    rows = zip(*(column.numbers for column in columns), strict=True)
    return [row for row in rows if None not in row]


def share_names(one: Column, other: Column) -> bool:
    ours, theirs = set(one.names) - {""}, set(other.names) - {""}
    return len(ours & theirs) * 5 >= min(len(ours), len(theirs)) > 0


def never_meet(one: Column, other: Column) -> bool:
    """Hardly any row has the same name in both."""
    return mostly(a != b for a, b in zip(one.names, other.names, strict=True) if a or b)


def echoes(column: Column, seats: Sequence[Column]) -> bool:
    """It names one of the row's players, as the winner or the dealer."""
    rows = zip(column.names, *(seat.names for seat in seats), strict=True)
    return mostly((name in seated for name, *seated in rows if name), share=0.5)


def agrees(winner: Column, sides: Sequence[Sequence[Column]], scores: Sequence[Column]) -> bool:
    """The side that it names has the highest score throughout, or the lowest."""
    highest, lowest = [], []
    for row, name in enumerate(winner.names):
        scored = [score for column in scores if (score := column.numbers[row]) is not None]
        for side, column in zip(sides, scores, strict=True):
            if name and len(set(scored)) > 1 and any(seat.names[row] == name for seat in side):
                highest.append(column.numbers[row] == max(scored))
                lowest.append(column.numbers[row] == min(scored))
    return mostly(highest, 0) or (mostly(lowest, 0) and not are_in_order(scores))


def picks_one(column: Column, one: Column, other: Column) -> bool:
    """It repeats one of two numbers that always differ, and not just the higher or the lower."""
    rows = rows_of([column, one, other])
    picks = all(a != b and pick in (a, b) for pick, a, b in rows)
    by_size = len({pick == max(a, b) for pick, a, b in rows}) == 1
    return picks and len(rows) >= TELLING - 1 and not by_size


def counts(column: Column) -> bool:
    """True for 1, 2, 3, which may start again at 1 or skip a little."""
    steps = list(pairwise(column.filled))
    rising = sum(after == before + 1 for before, after in steps)
    in_order = mostly((b in (a + 1, 1) or a < b < a + 4 for a, b in steps), share=0.95)
    return column.is_dense and in_order and rising * 3 >= len(steps) * 2


def numbers_blocks(column: Column) -> bool:
    """True for 1, 1, 1, 2, 2, 2, such as the evening or the match that rows belong to."""
    runs = [number for number, _ in groupby(column.filled)]
    in_order = all(after in (before + 1, 1) for before, after in pairwise(runs))
    return len(runs) > 1 and in_order and min(runs) > 0 and len(runs) * 2 <= len(column.filled)


def is_constant(column: Column) -> bool:
    """Such as the year or the target."""
    if len(set(column.filled)) != 1 or not column.filled[0]:
        return False
    return len(column.filled) >= (2 if column.filled[0] > RATINGS[0] else TELLING)


def is_worked_out(column: Column, parts: Sequence[Column], at_least: int) -> bool:
    """It is the sum or the average of the others in its row, or the gap between two."""
    rows = [
        (value, given)
        for value, *others in zip(column.numbers, *(p.numbers for p in parts), strict=True)
        if value is not None and len(given := [n for n in others if n is not None]) > 1
    ]
    rules: list[Callable[[list[float]], float]] = [sum, fmean, lambda row: max(row) - min(row)]
    if len(parts) == 2:
        rules += [lambda row: row[0] - row[1], lambda row: row[1] - row[0]]
    # With partners, one player's score is often just the gap between 0 and another's.
    telling = sum(value not in row for value, row in rows)
    is_check = all(value == 0 and any(row) for value, row in rows)
    return (telling * 2 >= len(rows) or is_check) and any(
        mostly((abs(value - rule(row)) < 0.06 for value, row in rows), at_least) for rule in rules
    )


def accumulates(column: Column, source: Column, whose: Sequence[Hashable] = ()) -> bool:
    """It is the running sum, average or best of `source`, for each of `whose` if given."""
    series = defaultdict(list)
    for row, (value, part) in enumerate(zip(column.numbers, source.numbers, strict=True)):
        if value is not None:
            series[whose[row] if whose else None].append((value, part or 0))

    def sums() -> Iterator[bool]:
        for each in series.values():
            # A sum may start again, with a new evening.
            yield from (b == a + part for (a, _), (b, part) in pairwise(each) if b != part)

    def follows(rule: Callable[[list[float]], Iterable[float]]) -> Iterator[bool]:
        for each in series.values():
            expected = list(rule([part for _, part in each]))
            yield from (abs(v - e) <= 0.5 for (v, _), e in zip(each[1:], expected[1:], strict=True))

    def averages(parts: list[float]) -> Iterator[float]:
        return (total / count for count, total in enumerate(accumulate(parts), 1))

    if column.numbers == source.numbers:
        return False
    # A column of little but zeros is close to any average.
    varied = len(set(column.filled)) > 3
    return mostly(sums(), 2 if varied else 3) or (
        varied
        and (
            mostly(follows(averages), TELLING, 0.98)
            or mostly(follows(lambda parts: accumulate(parts, max)), TELLING * 2, 0.98)
        )
    )


def belongs_to(column: Column, name: Column) -> bool:
    """Each name always has the same value beside it, such as a member's number or club."""
    pairs = [pair for pair in zip(name.names, column.names, strict=True) if all(pair)]
    people = len({person for person, _ in pairs})
    return len(set(pairs)) == people and len(pairs) - people >= TELLING


def are_codes(column: Column) -> bool:
    """Many different cells of one length, which are no words."""
    cells = {cell for cell in column.sample if cell}
    garbled = (not (cell.istitle() or cell.islower()) or not cell.isalpha() for cell in cells)
    one_length = len(set(map(len, cells))) == 1 and not any(" " in cell for cell in cells)
    return one_length and mostly(garbled, TELLING - 1)


def count_up(column: Column) -> bool:
    """True for Game 1, Game 2, Game 3."""
    found = [re.fullmatch(r"(\D*)(\d{1,6})\W*", cell) for cell in column.names if cell]
    return mostly(
        (bool(a and b and a[1] == b[1] and int(a[2]) + 1 == int(b[2])) for a, b in pairwise(found)),
        2,
    )


def parts_of(total: Column, columns: Sequence[Column]) -> list[Column]:
    """The neighbouring columns that it adds up in each row, on either side of it."""
    rows = [row for row, number in enumerate(total.numbers) if number is not None][:ROWS_ADDED]
    wanted = [total.numbers[row] or 0 for row in rows]
    others = [column for column in columns if column is not total and any(column.filled)]
    best, most = [], len(rows) * 0.85
    for start in range(len(others) if len(set(wanted)) >= TELLING - 1 else 0):
        left = wanted
        for end, column in enumerate(others[start:], start + 1):
            left = [rest - (column.numbers[row] or 0) for rest, row in zip(left, rows, strict=True)]
            if (held := sum(abs(rest) < 0.06 for rest in left)) > most:
                best, most = others[start:end], held
    return best if len(best) > 1 else []


def have_fixed_sum(columns: Sequence[Column], at_least: int = 3) -> bool:
    """As in a game in which one side's gain is another's loss, or all points are shared out."""
    rows = zip(*(column.numbers for column in columns), strict=True)
    filled = [given for row in rows if any(given := [n for n in row if n is not None])]
    sums = Counter(sum(row) for row in filled)
    varied = len(set(map(tuple, filled))) >= at_least
    return varied and max(sums.values()) >= len(filled) * 0.85


def reach_a_target(columns: Sequence[Column]) -> bool:
    """The best score of each row is the same, as in a game that is played to 121."""
    best = Counter(max(row) for row in rows_of(columns) if len(set(row)) > 1)
    varied = all(len(set(column.filled)) > 1 for column in columns[1:])
    return varied and best.total() > 2 and max(best.values()) >= best.total() * 0.85


def are_alike(columns: Sequence[Column]) -> bool:
    """Their ranges overlap, and their usual sizes are not far apart."""
    filled = [column.filled for column in columns if column.filled]
    if not filled or max(map(len, filled)) < 3:
        return True
    sizes = [fmean(map(abs, numbers)) for numbers in filled]
    return max(map(min, filled)) <= min(map(max, filled)) and max(sizes) <= min(sizes) * 3 + 1


def stands_out(column: Column, others: Sequence[Column]) -> bool:
    """Its numbers are of another size or sign than everybody else's."""
    own, rest = column.filled, sorted(number for other in others for number in other.filled)
    if len(own) < TELLING or not any(own) or len(rest) < TELLING * 2:
        return False
    low, high = rest[len(rest) // 10], rest[-1 - len(rest) // 10]
    # A few rows must lie far off, and many rows only outside the rest.
    gap = max(high - low, 1) * TELLING / len(own)
    losses = sum(number < 0 for number in rest) / len(rest)
    return (
        min(own) > high + gap
        or max(own) < low - gap
        or (len(own) >= TELLING * 2 and (max(own) - min(own)) * 8 < high - low)
        or median(map(abs, own)) > 5 * max(abs(rest[0]), abs(rest[-1]), 1)
        or (min(own) >= 0 and (1 - losses) ** len(own) < 0.0005)
    )


def is_of_another_kind(column: Column, others: Sequence[Column]) -> bool:
    """The others resemble each other, and it differs by more than luck or skill would explain."""
    own, rest = column.filled, sorted(number for other in others for number in other.filled)
    if len(own) < TELLING or len(rest) < TELLING * 2 or not all(own) or not are_alike(others):
        return False

    def unlikely(fits: Callable[[float], bool]) -> bool:
        """All its numbers have a trait that few of the others' have."""
        usual = (sum(map(fits, rest)) + 1) / (len(rest) + 2)
        return all(map(fits, own)) and usual < 0.25 and usual ** len(own) < BY_CHANCE

    low, high, step, seen = min(own), max(own), gcd(*map(int, own)), set(own)
    return (
        unlikely(lambda number: low <= number <= high)
        or (step > 1 and unlikely(lambda number: number % step == 0))
        or (len(seen) * 3 <= len(own) and unlikely(seen.__contains__))
    )


def are_in_order(scores: Sequence[Column]) -> bool:
    """The first of two is always the higher: the winner's score, and then the loser's."""
    rows = rows_of(scores)
    return len(scores) == 2 and len(rows) > 1 and all(first >= second for first, second in rows)


def look_like_ratings(columns: Sequence[Column]) -> bool:
    numbers = [number for column in columns for number in column.filled]
    rated = mostly(RATINGS[0] < number < RATINGS[1] for number in numbers)
    return rated or (bool(numbers) and not mostly((n * 2 % 1 == 0 for n in numbers), share=0.5))


def looks_like_clock(column: Column) -> bool:
    """19:30 and 20:00, which could otherwise be results."""
    times = (cell.split(":") for cell in column.names if cell)
    return mostly(len(t) > 1 and len(t[1]) == 2 and t[1][1] in "05" for t in times)


def seat_each_other(columns: Sequence[Column], labels: Sequence[Hashable]) -> bool:
    """Everybody named in a row has a row of their own, which names the same people."""
    tables = defaultdict(set)
    for label, *names in zip(labels, *(column.names for column in columns), strict=True):
        if len(seated := frozenset(names) - {""}) > 1:
            tables[label, seated].add(names[0])
    return mostly((len(own) > 1 for own in tables.values()), share=0.7)


def swap_in_pairs(names: Sequence[Column], scores: Sequence[Column]) -> bool:
    """Each row comes again with both its names and its scores the other way round."""
    if len(names) != 2 or len(scores) != 2:
        return False
    rows = {row for row in zip(*(c.names for c in (*names, *scores)), strict=True) if all(row)}
    return mostly(((b, a, y, x) in rows for a, b, x, y in rows), 2, 0.7)


def linked(columns: Sequence[Column]) -> list[list[Column]]:
    """The sets of columns in which the same names turn up."""
    sets = {column: {column} for column in columns}
    for one, other in combinations(columns, 2):
        if share_names(one, other):
            joined = sets[one] | sets[other]
            sets |= dict.fromkeys(joined, joined)
    found = dict.fromkeys(tuple(c for c in columns if c in each) for each in sets.values())
    return [list(each) for each in found if len(each) > 1]
