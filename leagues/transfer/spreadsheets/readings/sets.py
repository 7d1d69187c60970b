"""Several columns of results in one row: the sets of a match, or matches side by side."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from leagues.transfer.spreadsheets import evidence, headings, numbers
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.layout import Survey
from leagues.transfer.spreadsheets.table import Column, Kind


def find_sets(survey: Survey) -> list[Column]:
    """Empty if one of the results is the match's own, by its heading or as the others' tally."""
    results = _results(survey)
    if len(results) < 2 or find_tally(survey):
        return []
    headed = [column for column in results if column.topic in (Topic.SCORE, Topic.TOTAL)]
    return [] if headed and not are_numbered(headed) else results


def chosen_sets(survey: Survey) -> list[Column]:
    """With any that follow them: the column of a deciding set may have been empty at first."""
    found = survey.given(Role.RESULT)
    if len(found) < 2:
        return []
    for column in _results(survey):
        is_next = column.index == found[-1].index + 1 and column not in survey.chosen
        headed_alike = column.topic is headings.topic(found[-1].heading)
        if is_next and headed_alike and column is not find_tally(survey):
            found.append(column)
    return found


def find_tally(survey: Survey) -> Column | None:
    """The column that says how many of the other columns' sets each side won."""
    results = _results(survey)
    for column in (results[0], results[-1]) if len(results) > 2 else ():
        counted = evidence.rows_of(tally([other for other in results if other is not column]))
        written = evidence.rows_of(column.halves)
        if len(counted) == len(written) and evidence.mostly(map(tuple.__eq__, counted, written)):
            return column
    return None


def tally(sets: Sequence[Column]) -> tuple[Column, Column]:
    """The sets that each side won in the sample, as two columns of scores."""
    halves = [h for c in sets for h in (c.halves if c.kind is Kind.RESULT else [c])]
    rows = []
    for points in zip(*(half.numbers for half in halves), strict=True):
        pairs = zip(points[::2], points[1::2], strict=True)
        played = [(a, b) for a, b in pairs if a is not None and b is not None]
        rows.append(Row(0, list(map(str, numbers.sets_won(played))) if played else []))
    return Column(0, "", rows), Column(1, "", rows)


def find_paired_sets(names: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    """Set 1 A, Set 1 B, Set 2 A, Set 2 B: each side's points in a column of their own."""
    of_names = {word for name in names for word in headings.words(name.heading)}

    def changes(one: Column, other: Column) -> list[tuple[str, str]]:
        words = zip_longest(*(headings.words(c.heading) for c in (one, other)), fillvalue="")
        return [(ours, theirs) for ours, theirs in words if ours != theirs]

    for start in range(len(columns) - 3 if len(names) == 2 else 0):
        found = list(columns[start : start + 2])
        sides = [word for pair in changes(*found) for word in pair]
        if len(sides) != 2 or not all(len(word) == 1 or word in of_names for word in sides):
            continue
        for number, at in enumerate(range(start + 2, len(columns) - 1, 2), 1):
            following = columns[at : at + 2]
            counted_on = [(str(number), str(number + 1))]
            if any(changes(a, b) != counted_on for a, b in zip(found[-2:], following, strict=True)):
                break
            found += following
        if len(found) > 2:
            return found
    return []


def may_be_halves(column: Column) -> bool:
    """Sets are played until one side has won, so a draw in a cell speaks for half and full time."""
    cells = filter(None, map(numbers.split_sets, column.sample if column.holds_sets else ()))
    return any(a == b for played in cells for a, b in (*played, numbers.sets_won(played)))


def are_numbered(columns: Sequence[Column]) -> bool:
    """The first two are headed like Set 1 and Set 2."""
    unnumbered = {tuple(filter(str.isalpha, headings.words(c.heading))) for c in columns[:2]}
    counted = all(any(map(str.isdigit, column.heading)) for column in columns[:2])
    return len(columns) > 1 and len(unnumbered) == 1 and counted


def stand_side_by_side(survey: Survey) -> list[Column]:
    """The results, if each has two or more columns of names to itself."""
    results = _results(survey)
    edges = [-1, *(column.index for column in results)]
    names = {sum(start < c.index < end for c in survey.texts) for start, end in pairwise(edges)}
    # A venue and a referee may stand between the result and the half-time score.
    alike = len({headings.stem(column.heading) for column in results}) == 1
    seated = sum(map(len, survey.linked)) >= len(results) * 2
    repeated = len(results) > 1 and len(names) == 1 and min(names) > 1
    return results if repeated and (alike or seated) else []


def _results(survey: Survey) -> list[Column]:
    found: list[Column] = []
    for column in (column for column in survey.results if column.topic is not Topic.OTHER):
        # A few deciding sets that ended 8:10 look like times of day.
        follows = found and found[-1].index + 1 == column.index
        is_set = follows and (not column.is_dense or are_numbered([found[-1], column]))
        if is_set or not evidence.looks_like_clock(column):
            found.append(column)
    return found
