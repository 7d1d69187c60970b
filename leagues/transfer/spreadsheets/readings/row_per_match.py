"""Readings in which a row is a match: several columns of names, and their scores or a winner."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations

from leagues.transfer.spreadsheets import evidence, headings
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
    is_name_part,
    is_plainly,
    own_words,
    pair_up,
    pointers_in,
    tied_by_headings,
    weigh,
)
from leagues.transfer.spreadsheets.readings import sets
from leagues.transfer.spreadsheets.table import Column, Kind

Columns = tuple[Column, ...]
# Such as A1 and B2.
SEAT_CODE = re.compile(r"[^\W\d] ?\d")


def readings(survey: Survey) -> Iterator[Reading]:
    for names in _sets_of_names(survey):
        weight = _weigh_names(survey, names)
        doubtful = weight < SLIGHT or _leaves_out_a_seat(survey, names)
        labels = give(Role.MATCH, (column for column in survey.labels if column not in names))
        found = list(chain(_with_scores(survey, names), _with_winner(survey, names)))
        if all(each.doubtful for each in found):
            found += chain(_with_one_share(survey, names), _with_winning_side(survey, names))
        for scored in found:
            used = labels | give(Role.NAME, names) | scored.roles
            yield Reading(used, weight + scored.weight, doubtful or scored.doubtful)
    yield from _numbered_players(survey)


def _numbered_players(survey: Survey) -> Iterator[Reading]:
    """Without scores, numbers are players if a third column always repeats one of two."""
    if survey.linked or any(column.topic is Topic.SCORE for column in survey.columns):
        return
    dense = [column for column in survey.numbers[:MOST_COMPARED] if column.is_dense]
    for one, other in combinations(dense, 2):
        if not headings.stem(one.heading) == headings.stem(other.heading) != ():
            continue
        for winner in (column for column in dense if column.index > other.index):
            if evidence.picks_one(winner, one, other):
                roles = give(Role.NAME, (one, other)) | {winner: Role.WINNER}
                yield Reading(roles, STRONG * 2, doubtful=winner.topic is not Topic.WINNER)


def _with_one_share(survey: Survey, names: Columns) -> Iterator[Reading]:
    """Nothing in the cells tells whose result a lone 1 or 0 is, so this is always asked."""
    if len(names) != 2:
        return
    for column in survey.numbers[:MOST_COMPARED]:
        if column.holds_shares and column.topic is not Topic.OTHER and column not in names:
            rows = set(zip(*(c.names for c in names), column.numbers, strict=True))
            mirrored = ((b, a, 1 - share) in rows for a, b, share in rows if share is not None)
            if column in survey.chosen or not evidence.mostly(mirrored, share=0.7):
                yield Reading({column: Role.RESULT}, CLEAR, doubtful=True)


def _with_winning_side(survey: Survey, names: Columns) -> Iterator[Reading]:
    """Under any other heading, “White” or 2 could as well be who began."""
    for column in survey.columns[:MOST_COMPARED]:
        if column.topic in (Topic.WINNER, Topic.SCORE, Topic.UNKNOWN):
            headed = column.topic is Topic.WINNER
            if (headed or len(column.values) > 1) and pointers_in(column, names):
                sure = headed and not _loses_scores(survey)
                yield Reading({column: Role.WINNER}, CLEAR if headed else 0, not sure)


def _sets_of_names(survey: Survey) -> list[Columns]:
    found: list[Sequence[Column]] = [survey.given(Role.NAME)]
    for linked in survey.linked:
        # A winner or a dealer is one of the players again, so each start gives another set.
        apart = [_kept_apart([first, *linked]) for first in linked]
        found += [each for each in apart if len(each) == max(map(len, apart))]
    headed = [c for c in survey.columns if c.topic in NAME_TOPICS and not is_name_part(c)]
    written = [column for column in headed if column in survey.texts or column.kind is Kind.EMPTY]
    found += [
        _kept_apart(sorted(written, key=lambda column: column.topic is Topic.WINNER)),
        _kept_apart([column for column in written if is_plainly(column, Topic.NAME)]),
        _kept_apart(_unexplained_texts(survey)),
        *(family for family in _families(survey.texts, ()) if _kept_apart(family) == family),
    ]
    if len(written) == 2:
        found.append(written)
    if not survey.linked and any(column.topic is Topic.SCORE for column in survey.columns):
        # Players may go by numbers.
        unscored = [c for c in survey.numbers if c.topic not in (Topic.SCORE, Topic.TOTAL)]
        found += [[column for column in unscored if column in headed]]
        found += _families([c for c in unscored if c.topic is Topic.UNKNOWN], ())
    ordered = (tuple(sorted(each, key=lambda column: column.index)) for each in found)
    chosen = tuple(survey.given(Role.NAME))
    seats = (names for names in dict.fromkeys(ordered) if len(names) > 1)
    return [names for names in seats if names == chosen or not _are_one_person(names)]


def _unexplained_texts(survey: Survey) -> list[Column]:
    topics = (Topic.UNKNOWN, *NAME_TOPICS)
    return [c for c in survey.texts if c.is_dense and c.topic in topics and not is_name_part(c)]


def _kept_apart(columns: Sequence[Column]) -> list[Column]:
    kept: list[Column] = []
    for column in dict.fromkeys(columns):
        if not column.values or all(evidence.never_meet(column, other) for other in kept):
            kept.append(column)
    return kept


def _weigh_names(survey: Survey, names: Columns) -> int:
    filled = {column for column in names if column.values}
    recur = any(filled <= set(linked) for linked in survey.linked)
    stems = {headings.stem(column.heading) for column in names if column.heading}
    people = [column for column in survey.texts if is_plainly(column, Topic.NAME)]
    teams_of_people = any(c.topic is Topic.TEAM for c in names) and any(
        column.topic is Topic.NAME for column in (*names, *(people if len(people) > 1 else ()))
    )
    return weigh(
        (STRONG, recur),
        (SLIGHT, not recur and any(len(filled & set(each)) > 1 for each in survey.linked)),
        (SLIGHT, filled == set(_unexplained_texts(survey))),
        (SLIGHT, len(stems) == 1),
        (SLIGHT, all(column.topic in NAME_TOPICS for column in names)),
        (CLEAR, all(is_plainly(column, *NAME_TOPICS) for column in names) and not teams_of_people),
        (-CLEAR, any(column.topic in (Topic.OTHER, Topic.MATCH) for column in names)),
        (-STRONG - CLEAR, _leaves_out_a_seat(survey, names)),
        (-CLEAR, _has_winner_without_loser(survey, names)),
        (-STRONG, not recur and _are_name_and_club(names)),
    )


def _leaves_out_a_seat(survey: Survey, names: Columns) -> bool:
    """Another column is headed like these, or has the same people in other rows."""
    stems = {headings.stem(column.heading) for column in names if column.heading}
    rivals = {column for linked in survey.linked if set(names) & set(linked) for column in linked}
    return any(
        headings.stem(column.heading) in stems
        or all(SEAT_CODE.fullmatch(each.heading) for each in (column, *names))
        or column.topic is Topic.PARTNER
        or (column in rivals and column.is_dense and _kept_apart([*names, column])[-1] is column)
        for column in survey.texts
        if column not in names and not evidence.echoes(column, names)
    )


def _has_winner_without_loser(survey: Survey, names: Columns) -> bool:
    words = {word for column in names for word in headings.words(column.heading)}
    headed = any(column.topic is Topic.WINNER for column in names) and not words & headings.LOSERS
    return headed and bool(_echoes(survey, names))


def _echoes(survey: Survey, names: Columns) -> list[Column]:
    return [c for c in survey.texts if c not in names and evidence.echoes(c, names)]


def _are_name_and_club(names: Columns) -> bool:
    return len(names) == 2 and (
        {column.topic for column in names}
        in ({Topic.NAME, Topic.TEAM}, {Topic.NAME, Topic.PARTNER})
        or (len(names[0].values) > 2 and evidence.belongs_to(names[1], names[0]))
    )


def _are_one_person(names: Columns) -> bool:
    """A name and its code, unless the headings are those of two seats."""
    if len(names) != 2 or evidence.share_names(*names):
        return False
    if any(column.topic in (Topic.OPPONENT, Topic.WINNER) for column in names):
        return False
    if headings.stem(names[0].heading) == headings.stem(names[1].heading):
        return False
    numbered = {headings.NUMBERING.isdisjoint(headings.words(c.heading)) for c in names}
    return len(numbered) > 1 or evidence.are_codes(names[0]) != evidence.are_codes(names[1])


def _families(columns: Sequence[Column], names: Columns) -> list[list[Column]]:
    """Columns whose headings differ in one word at most, such as Score 1 and Score 2."""
    of_a_side = frozenset().union(*own_words(names)) if names else frozenset()
    found = defaultdict(list)
    for column in columns:
        words = headings.words(column.heading)
        shortened = (words[:at] + words[at + 1 :] for at in range(len(words) + 1))
        for shared in dict.fromkeys(shortened):
            if any(word.isalpha() for word in set(shared) - of_a_side):
                found[shared].append(column)
    return [family for family in found.values() if len(family) > 1]


def _with_scores(survey: Survey, names: Columns) -> Iterator[Reading]:
    numbers = _possible_scores(survey, names)
    families = [tuple(family) for family in _families(numbers, names)]
    groups = [
        group
        for group in dict.fromkeys([*families, *_neighbours(survey, names, numbers)])
        if len(group) > 1 and len(names) % len(group) == 0
    ]
    if paired := sets.find_paired_sets(names, survey.numbers[:MOST_COMPARED]):
        given = tuple(survey.given(Role.SCORE))
        # One set is never the match, but columns beside the sets may be its totals.
        groups = [group for group in groups if group == given or set(group).isdisjoint(paired)]
        kept = [column for column in paired if column in given or column not in survey.chosen]
        has_totals = any(map(_headed_as_scores, groups)) and len(given) < 3
        if kept and len(kept) % 2 == 0 and not has_totals:
            yield _weigh_sets(survey, names, kept)
    results = [(c,) for c in survey.results if c.topic is not Topic.OTHER and len(names) % 2 == 0]
    in_sets = [] if survey.given(Role.RESULT) else sets.find_sets(survey)
    if results and in_sets:
        yield _weigh_sets(survey, names, in_sets)
        results = [] if sets.are_numbered(in_sets) else results
    if results and (chosen := sets.chosen_sets(survey)):
        yield Reading(give(Role.RESULT, chosen), STRONG)
    tally = sets.find_tally(survey)
    headed = [group for group in groups + results if _headed_as_scores(group)]
    in_parts = sum(column.topic is Topic.SCORE for column in numbers) > len(names)
    ranks = {group: _plainness(group, in_parts) for group in headed}
    for group in groups + results:
        hints = weigh(
            (CLEAR, group in headed), (CLEAR, ranks.get(group) == min(ranks.values(), default=()))
        )
        if group in results:
            clock = not hints and evidence.looks_like_clock(group[0])
            weight = hints + (-SLIGHT if clock else STRONG) + weigh((STRONG, group[0] is tally))
            doubtful = clock or group[0] in in_sets or sets.may_be_halves(group[0])
            plain = Reading({group[0]: Role.RESULT}, weight, doubtful)
            yield from _check_winner(survey, names, group[0].halves, plain)
            continue
        hints += weigh((CLEAR, group in families))
        yield from _check_winner(survey, names, group, _weigh_scores(names, group, numbers, hints))


def _weigh_sets(survey: Survey, names: Columns, columns: list[Column]) -> Reading:
    """Unless a winner bears it out, the columns could as well be matches, or half and full time."""
    sides, won = pair_up(names, ()), sets.tally(columns)
    borne_out = any(evidence.agrees(column, sides, won) for column in _echoes(survey, names))
    sure = borne_out and columns[0].kind is Kind.RESULT and sets.are_numbered(columns)
    role = Role.RESULT if columns[0].kind is Kind.RESULT else Role.SCORE
    return Reading(give(role, columns), STRONG + weigh((STRONG, sure)), not sure)


def _possible_scores(survey: Survey, names: Columns) -> list[Column]:
    numbers = [column for column in survey.numbers if column not in names][:MOST_COMPARED]
    headed = [c for c in numbers if c.topic in (Topic.SCORE, Topic.TOTAL)]
    unknown = [c for c in numbers if c.topic in (Topic.UNKNOWN, *NAME_TOPICS) or _is_no_label(c)]
    plain = [
        column
        for column in unknown
        if not (
            evidence.counts(column) and len(column.filled) > 2 and column.index < names[0].index
        )
        and not (evidence.numbers_blocks(column) and column.index < names[0].index)
        and not any(evidence.belongs_to(column, n) and len(column.values) > 2 for n in names)
    ]
    found = headed + plain
    if len(found) < 2:
        found += [c for c in numbers if headings.WINS.intersection(headings.words(c.heading))]
    return sorted(set(found), key=lambda column: column.index)


def _is_no_label(column: Column) -> bool:
    """A heading may hold a word such as “round” by chance, or in another language."""
    return column.topic is Topic.MATCH and not any(
        headings.is_all_known(column.heading) or word in headings.NUMBERING
        for word in headings.words(column.heading)
    )


def _neighbours(survey: Survey, names: Columns, numbers: list[Column]) -> Iterator[Columns]:
    """Columns that belong together by their place: side by side, or each beside its names."""
    yield tuple(survey.given(Role.SCORE))
    yield tuple(numbers)
    yield tuple(column for column in numbers if column.topic is Topic.SCORE)
    at = {column.index: column for column in numbers}
    for sides in {2, len(names)}:
        last_names = names[len(names) // sides - 1 :: len(names) // sides]
        places = [[name.index + offset for name in last_names] for offset in (-1, 1, 2, 3)]
        places += [list(range(start, start + sides)) for start in at]
        yield from (tuple(at[i] for i in each) for each in places if set(each) <= at.keys())


def _headed_as_scores(group: Columns) -> bool:
    """“Score” is often one heading over two columns."""
    topics = {column.topic for column in group if column.heading or column is group[0]}
    return topics in ({Topic.SCORE}, {Topic.TOTAL})


def _plainness(group: Columns, in_parts: bool) -> tuple[object, ...]:
    """Beside Score 1 and Score 2 there may be league points, or a score for each hand."""
    is_total = group[0].topic is Topic.TOTAL
    named = [headings.plainness(column.heading) for column in group if column.heading]
    return len(group) == 1, is_total != in_parts, max(named, default=())


def _weigh_scores(names: Columns, scores: Columns, numbers: list[Column], hints: int) -> Reading:
    support = hints + weigh(
        (CLEAR, evidence.swap_in_pairs(names, scores) and len(scores[0].values) > 3),
        (SLIGHT, evidence.reach_a_target(scores) or evidence.have_fixed_sum(scores)),
        (SLIGHT, evidence.are_alike(scores)),
        (SLIGHT, tied_by_headings(names, scores)),
    )
    ratings = not _headed_as_scores(scores) and evidence.look_like_ratings(scores)
    weight = support + weigh(
        (SLIGHT, len(scores) == len(numbers)),
        (-CLEAR, not hints and len(scores) < len(numbers) == len(names)),
        (-STRONG, ratings),
        (-STRONG, not hints and scores[-1].index < names[0].index),
    )
    return Reading(give(Role.SCORE, scores), weight, ratings or not support)


def _check_winner(
    survey: Survey, names: Columns, scores: Columns, reading: Reading
) -> Iterator[Reading]:
    """A column that names each row's winner bears the scores out, or casts doubt on them."""
    echoes, sides = _echoes(survey, names), pair_up(names, scores)
    if any(evidence.agrees(column, sides, scores) for column in echoes):
        telling = len(evidence.rows_of(scores)) > 2
        yield replace(reading, weight=reading.weight + weigh((CLEAR, telling)))
        return
    # The winner's score may come first, beside names that stand in another order.
    in_order = evidence.are_in_order(scores)
    topics = (Topic.WINNER, Topic.UNKNOWN) if in_order else (Topic.WINNER,)
    winners = [column for column in echoes if column.topic in topics]
    yield Reading(reading.roles, reading.weight - STRONG, doubtful=True) if winners else reading
    for winner in winners if in_order else ():
        yield Reading(reading.roles | {winner: Role.WINNER}, reading.weight - CLEAR, doubtful=True)


def _loses_scores(survey: Survey) -> bool:
    headed = (column for column in survey.columns if column.topic is Topic.SCORE)
    return any(
        evidence.mostly((any(map(str.isdigit, cell)) for cell in column.names if cell), share=0.5)
        for column in headed
    )


def _with_winner(survey: Survey, names: Columns) -> Iterator[Reading]:
    """Only a heading can tell the winner from the loser or the dealer."""
    if len(names) % 2:
        return
    echoes = _echoes(survey, names)
    seated = [column for column in names if column.topic is Topic.WINNER]
    headed = [column for column in echoes if column.topic is Topic.WINNER]
    if seated or headed:
        if len(seated) * 2 in (0, len(names)):
            yield Reading(give(Role.WINNER, seated or headed[:1]), 0, _loses_scores(survey))
    elif survey.linked:
        for column in echoes or (names if len(names) == 2 else ()):
            if column.topic is Topic.UNKNOWN:
                yield Reading({column: Role.WINNER}, -SLIGHT if echoes else -STRONG, doubtful=True)
