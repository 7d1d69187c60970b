"""Readings in which each column of numbers is one player's, or one match's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from leagues.core.names import name_key
from leagues.transfer.spreadsheets import evidence, headings, marks
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.layout import (
    CLEAR,
    MOST_COMPARED,
    NAME_TOPICS,
    SLIGHT,
    STRONG,
    Reading,
    Survey,
    give,
    heads_a_match,
    is_plainly,
    weigh,
)
from leagues.transfer.spreadsheets.readings.row_per_player import sets_of_name_parts
from leagues.transfer.spreadsheets.table import Column, Kind, kind_of

MOST_SUSPECTS = 3


def column_per_player(survey: Survey) -> Iterator[Reading]:
    """A column that may or may not be a player's gives one reading with it, and one without."""
    chosen = survey.given(Role.PLAYER_SCORES)
    free = [c for c in survey.numbers if c not in survey.chosen and _may_be_player(c)]
    free += [c for c in survey.columns if c not in survey.chosen and _never_scored(c, free)]
    players = sorted(chosen + free, key=lambda column: column.index)
    counters = []
    while players and players[0] in free and _numbers_rows(players[0], players):
        counters.append(players.pop(0))
    players = _without_workings(players, chosen)
    if len(players) < 2:
        return
    labels = [column for column in survey.labels if column not in players] + counters
    suspects = [c for c in players if c not in chosen and _is_suspect(c, players, survey)]
    suspects = suspects[: len(players) - 2]
    singly = [[column] for column in suspects[:MOST_SUSPECTS]] if len(suspects) > 1 else []
    for left_out in [suspects, *singly, []] if suspects else [[]]:
        kept = [column for column in players if column not in left_out]
        weight, doubtful = _weigh_players(survey, kept)
        yield Reading(give(Role.MATCH, labels) | give(Role.PLAYER_SCORES, kept), weight, doubtful)


def _may_be_player(column: Column) -> bool:
    if not column.heading:
        return column.is_dense
    match column.topic:
        case Topic.UNKNOWN:
            return marks.mark_of(column.heading) is not marks.Mark.WALKOVER
        case Topic.SCORE:
            return bool(column.values and headings.without_score_word(column.heading))
        case Topic.NAME | Topic.TEAM:
            return headings.words(column.heading) not in (("players",), ("jatekosok",))
        case Topic.MATCH if min(column.filled, default=0) < 0:
            return True
        case Topic.MATCH | Topic.OTHER:
            return headings.is_full_name(column.heading) and not evidence.counts(column)
    return False


def _never_scored(column: Column, players: Sequence[Column]) -> bool:
    """A player with nothing but byes and walkovers, as opposed to a column of notes on them."""
    found = {marks.mark_of(cell) for cell in column.values} - {None}
    if column.kind is not Kind.EMPTY or column.topic is not Topic.UNKNOWN or not column.heading:
        return False
    has_gaps = any(len(player.filled) < len(player.numbers) for player in players)
    return bool(found) and _may_be_player(column) and (marks.Mark.BYE in found or has_gaps)


def _numbers_rows(column: Column, players: Sequence[Column]) -> bool:
    if len(players) < 3:
        return False
    if evidence.counts(column):
        return not column.heading or len(column.filled) >= evidence.TELLING
    return evidence.numbers_blocks(column) and len(column.filled) > 11


def _without_workings(columns: list[Column], chosen: Sequence[Column]) -> list[Column]:
    """Workings follow what they are worked out from, so the last column is tried first."""
    kept = list(columns)
    if len(kept) > MOST_COMPARED:
        worked_out = kept[-1] not in chosen and evidence.is_worked_out(kept[-1], kept[:-1], 4)
        return kept[:-1] if worked_out else kept
    free = [column for column in reversed(columns) if column not in chosen]
    for column in free:
        if len(kept) > 2 and any(evidence.accumulates(column, c) for c in kept if c is not column):
            kept.remove(column)
    for column in (column for column in free if column in kept):
        if len(column.values) > 1 and evidence.have_fixed_sum(kept):
            # Where the scores cancel out, each follows from the others.
            continue
        others = [other for other in kept if other is not column]
        before = [other for other in others if other.index < column.index]
        enough = 4 if column.heading else 1
        sources = [others, *(before[:end] for end in range(2, len(before) + 1))]
        if len(others) > 1 and any(evidence.is_worked_out(column, s, enough) for s in sources):
            kept.remove(column)
    return _sharing_a_sum(kept, chosen)


def _sharing_a_sum(columns: list[Column], chosen: Sequence[Column]) -> list[Column]:
    """If all but a column or two add up to the same in every row, those are no players."""
    if evidence.have_fixed_sum(columns):
        return columns
    ends = [c for c in dict.fromkeys(columns[:-4:-1] + columns[:2]) if c not in chosen]
    # All but an occasional guest, or a player who seldom scores, add up as well.
    ends = [c for c in ends if c.is_dense and evidence.mostly(map(bool, c.filled), share=0.75)]
    for spare in (each for size in (1, 2, 3) for each in combinations(ends, size)):
        kept = [column for column in columns if column not in spare]
        if len(kept) > 2 and evidence.have_fixed_sum(kept, 4):
            return kept
    return columns


def _is_suspect(column: Column, players: Sequence[Column], survey: Survey) -> bool:
    others = [other for other in players if other is not column][:MOST_COMPARED]
    if not column.heading or len(others) < 2:
        return False
    at_end = column in (players[0], players[-1])
    if (column.is_dense and evidence.is_constant(column)) or (
        at_end and evidence.is_worked_out(column, others, 3)
    ):
        return True
    if evidence.have_fixed_sum([column, *others]):
        return False
    rows = len(column.filled)
    leads = column is players[0] and rows > 2 and not survey.labels and column.filled[0] == 1
    words = set(headings.words(column.heading))
    return (
        ((leads or rows >= evidence.TELLING) and evidence.counts(column))
        or (column in players[:2] and rows > 5 and evidence.numbers_blocks(column))
        or evidence.stands_out(column, [c for c in others if not evidence.is_constant(c)])
        or (at_end and column.is_dense and evidence.have_fixed_sum(others))
        or (at_end and evidence.is_of_another_kind(column, others))
        or (at_end and _repeats_the_best(column, others))
        or bool(re.search(r"[%#?€$Σ∑Δ]", column.heading))
        # Anna and Ben beside “Anna extra” and “Ben extra”.
        or any(_extends(words, other, survey.numbers) for other in others)
    )


def _repeats_the_best(column: Column, others: Sequence[Column]) -> bool:
    rows = zip(column.numbers, *(other.numbers for other in others), strict=True)
    cases = (own == max(abs(n or 0) for n in rest) for own, *rest in rows if own is not None)
    return evidence.mostly(cases, evidence.TELLING * 2, 0.98)


def _extends(words: set[str], other: Column, players: Sequence[Column]) -> bool:
    base = set(headings.words(other.heading))
    extra = words - base
    return (
        bool(base)
        and base < words
        and (sum(extra <= set(headings.words(column.heading)) for column in players) > 1)
    )


def _weigh_players(survey: Survey, players: list[Column]) -> tuple[int, bool]:
    headed = {name_key(headings.without_score_word(column.heading)) for column in players}
    naming = [
        column
        for column in survey.texts
        if evidence.mostly((name in headed for name in column.names if name), share=0.51)
    ]
    crossed = any(_is_cross_table(column, players) for column in naming)
    shared_out = evidence.have_fixed_sum(players, 4)
    texts = [c for c in survey.texts if c not in naming and c.is_dense]
    in_rows = any(_may_name_the_row(column, players, shared_out) for column in texts) or any(
        len(set(linked) & set(texts)) > 1 and linked[0].topic is not Topic.OTHER
        for linked in survey.linked
    )
    first = players[0]
    labelled = evidence.numbers_blocks(first) or (evidence.counts(first) and len(first.filled) > 3)
    in_rows = in_rows or (labelled and any(c.topic is not Topic.OTHER for c in texts))
    in_rows = in_rows or any(c.heading.lower() in ("player", "name") for c in survey.numbers)
    in_rows = in_rows or any("id" in headings.words(column.heading) for column in players)
    confirmed = (naming and not crossed) or survey.given(Role.PLAYER_SCORES)
    doubtful = crossed or (not confirmed and (in_rows or _headings_are_labels(players)))
    weight = (
        STRONG
        + SLIGHT
        + weigh(
            (STRONG * 2, confirmed),
            (SLIGHT, shared_out),
            (-CLEAR, doubtful),
            (-STRONG, not any(column.heading for column in players)),
            (-CLEAR, evidence.look_like_ratings(players)),
        )
    )
    return weight, bool(doubtful)


def _may_name_the_row(column: Column, players: Sequence[Column], shared_out: bool) -> bool:
    """Then the numbers beside it are that person's, and their headings are no names."""
    if is_plainly(column, Topic.NAME, Topic.OPPONENT):
        return True
    if column.topic not in (Topic.UNKNOWN, *NAME_TOPICS) or shared_out:
        return False
    if evidence.mostly(any(map(str.isdigit, name)) for name in column.names if name):
        return False
    distinct = len(column.values) == column.values.total() > 1
    alike = evidence.are_alike([player for player in players if player.is_dense])
    if column.index < players[-1].index:
        # Such as one player's opponents, with “us” and “them” beside each.
        many = len(players) == 2 and len(column.values) > 3
        return distinct or many or (len(column.values) > 1 and not alike)
    return distinct and not alike


def _is_cross_table(column: Column, players: Sequence[Column]) -> bool:
    return (
        len(column.values) == len(column.rows)
        and column.index < players[0].index
        and all(
            not player.numbers[row]
            for row, name in enumerate(column.names)
            for player in players
            if name_key(player.heading) == name
        )
    )


def _headings_are_labels(players: Sequence[Column]) -> bool:
    """A1, A2, B1, B2, or two headings for each of several people."""
    words = [headings.words(headings.without_score_word(column.heading)) for column in players]
    pairs = [each for each in words if len(each) > 1]
    firsts, lasts = Counter(each[0] for each in pairs), Counter(each[-1] for each in pairs)
    return sum(firsts[each[0]] > 1 and lasts[each[-1]] > 1 for each in pairs) > 3


def column_per_match(survey: Survey) -> Iterator[Reading]:
    chosen = survey.given(Role.MATCH_SCORES)
    keyed = survey.dates or any(len(c.values) < len(c.rows) for c in survey.labels)
    for parts in sets_of_name_parts(survey) if chosen or not keyed else ():
        name = parts[0]
        numbers = [c for c in survey.numbers if c not in parts and c not in survey.chosen]
        unknown = [c for c in numbers if c.topic is Topic.UNKNOWN and c.index > name.index]
        stems = Counter(headings.stem(c.heading) for c in numbers + chosen if _is_numbered(c))
        in_series = [c for c in unknown if _is_numbered(c) and stems[headings.stem(c.heading)] > 1]
        series = [column for column in numbers if heads_a_match(column) or column in in_series]
        people = list(zip(*(part.names for part in parts), strict=True))
        distinct = len(set(people)) == len(people)
        if not (distinct or chosen or (series and is_plainly(name, Topic.NAME))):
            continue
        weight = weigh(
            (STRONG, is_plainly(name, Topic.NAME) and name.kind is Kind.TEXT),
            (SLIGHT, distinct),
            (STRONG + SLIGHT, chosen or series),
            (-STRONG, any(name in linked for linked in survey.linked)),
        )
        for matches in filter(None, _sets_of_matches(chosen, series, unknown)):
            roles = give(Role.NAME, parts) | give(Role.MATCH_SCORES, matches)
            turned = not chosen and _rows_may_be_matches(name, matches)
            doubtful = turned or not (chosen or series)
            yield Reading(roles, weight - weigh((STRONG * 2, turned)), doubtful)


def _rows_may_be_matches(name: Column, columns: Sequence[Column]) -> bool:
    """The points are shared out along the rows, or the rows are numbered just like the columns."""
    counted = evidence.count_up(name) and not all(map(heads_a_match, columns))
    return counted or (len(columns) > 1 and evidence.have_fixed_sum(columns, evidence.TELLING))


def _sets_of_matches(
    chosen: list[Column], series: list[Column], unknown: list[Column]
) -> list[list[Column]]:
    if not series and not any(map(_is_numbered, chosen)):
        return [chosen, _without_workings(chosen + unknown, chosen)]
    # Beside Round 1 and Round 2 there may be Table 1 and Table 2, which are no scores.
    by_stem = defaultdict(list)
    for column in chosen + series:
        by_stem[headings.stem(column.heading)].append(column)
    kinds = [kind for kind in by_stem.values() if len(kind) > 1 and not _are_days(kind)]
    return [*(kinds if len(kinds) > 1 else ()), chosen + series]


def _are_days(columns: Sequence[Column]) -> bool:
    return kind_of(columns[0].heading) is Kind.DATE


def _is_numbered(column: Column) -> bool:
    return any(word.isdigit() for word in headings.words(column.heading))
