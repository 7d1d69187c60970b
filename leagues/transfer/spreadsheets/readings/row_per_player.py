"""Readings in which a row is one player's score, and other columns say who played together."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise, product

from leagues.transfer.spreadsheets import evidence, headings
from leagues.transfer.spreadsheets.choices import Role
from leagues.transfer.spreadsheets.dates import without_time
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.layout import (
    CLEAR,
    MOST_COMPARED,
    NAME_TOPICS,
    SLIGHT,
    STRONG,
    Reading,
    Roles,
    Survey,
    give,
    heads_a_match,
    is_name_part,
    is_plainly,
    weigh,
)
from leagues.transfer.spreadsheets.table import Column, Kind

LARGEST_TABLE = 12
USUAL_TABLE = 6
MOST_TRIED = 6
COMPANY = {Topic.PARTNER: Role.PARTNER, Topic.OPPONENT: Role.OPPONENT}

# The positions in the sample of each match's rows.
Tables = list[list[int]]


def readings(survey: Survey) -> Iterator[Reading]:
    for parts in sets_of_name_parts(survey):
        scores = _possible_scores(survey, parts)
        for score in scores[:MOST_TRIED]:
            yield from _Seating(survey, parts, score, scores).readings()


def sets_of_name_parts(survey: Survey) -> list[list[Column]]:
    """Each is one column, or a given name and a family name."""
    if chosen := survey.given(Role.NAME):
        return [chosen] if len(chosen) < 3 else []
    headed = [c for c in survey.texts if c.topic is Topic.NAME]
    if len(headed) == 2 and any(map(is_name_part, headed)):
        return [headed]
    topics = (Topic.NAME, Topic.TEAM, Topic.UNKNOWN)
    texts = [column for column in survey.texts if column.topic in topics]
    texts = [column for column in texts if column.is_dense or is_plainly(column, Topic.NAME)]
    numbered = [column for column in survey.numbers if column.topic is Topic.NAME]
    if not any(column.topic in (Topic.SCORE, Topic.TOTAL) for column in survey.numbers):
        numbered = []
    halves = [
        [first, last]
        for first, last in pairwise(texts)
        if last.index == first.index + 1
        and first.topic is last.topic is Topic.UNKNOWN
        and not evidence.share_names(first, last)
        and all(" " not in name for name in first.names + last.names)
        and evidence.belongs_to(last, first)
        and len(last.values) * 2 > len(first.values)
    ]
    ranked = sorted(texts + numbered, key=lambda column: column.topic is not Topic.NAME)
    return [[column] for column in ranked[:MOST_TRIED]] + halves[:1]


def _possible_scores(survey: Survey, parts: list[Column]) -> list[Column]:
    """The likeliest heading first."""
    numbers = [column for column in survey.numbers if column not in parts]
    topics = (Topic.SCORE, Topic.TOTAL, Topic.UNKNOWN)
    found = [c for c in numbers if c.topic in topics and not heads_a_match(c)][:MOST_COMPARED]
    found.sort(key=lambda c: (_is_a_part(survey, c), _plainness(c), c not in survey.sums))
    return survey.given(Role.SCORE)[:1] or found


def _is_a_part(survey: Survey, column: Column) -> bool:
    """Such as “Bonus points”, which another column adds to the rest."""
    is_plain = column.topic is not Topic.UNKNOWN and headings.is_all_known(column.heading)
    return not is_plain and any(column in parts for parts in survey.sums.values())


def _plainness(column: Column) -> tuple[object, ...]:
    by_topic = (Topic.SCORE, Topic.TOTAL, Topic.UNKNOWN)
    words = headings.words(column.heading)
    place = by_topic.index(column.topic)
    return (place, not column.values, len(words), "score" not in words) if place < 2 else (place,)


class _Seating:
    """Who sat together, if these are the names and this is the score."""

    def __init__(
        self, survey: Survey, parts: list[Column], score: Column, scores: list[Column]
    ) -> None:
        self.survey, self.parts, self.score, self.scores = survey, parts, score, scores
        self.name = parts[0]
        self.people = list(zip(*(part.names for part in parts), strict=True))
        self.rows = [row for row, name in enumerate(self.name.names) if name]
        self.labels = [c for c in survey.labels if c not in parts and not _is_unique(c)]
        self.labels = list(dict.fromkeys(self.labels + survey.given(Role.MATCH)))
        self.rivals = [
            column
            for linked in survey.linked
            if self.name in linked
            for column in linked
            if column is not self.name and evidence.never_meet(column, self.name)
        ]
        self.company = self._company()

    def readings(self) -> Iterator[Reading]:
        """One for the known labels alone, and one for each further column that divides rows."""
        keys, sides = list(self.labels), []
        found = [list(keys)]
        for column in self._possible_keys():
            before, after = self._tables(keys), self._tables([*keys, column])
            if len(after) == len(before) or not evidence.mostly(len(t) > 1 for t in after):
                continue
            if self._scores_are_shared(after):
                sides += [column] if self._are_matches(before) else []
            elif column.topic is not Topic.TEAM and not self._is_statistic(column, before, after):
                keys.append(column)
                needed = not self._are_matches(before) or max(map(len, before)) > USUAL_TABLE
                needed = needed or evidence.numbers_blocks(column)
                found = [*([] if needed else found), list(keys)]
        for each in found:
            if each or self.survey.dates or self.company or self.name.topic is Topic.NAME:
                yield self._reading(each, sides[:1])

    def _is_statistic(self, column: Column, before: Tables, after: Tables) -> bool:
        """A count beside the score divides whole matches too, but into ragged, scattered parts."""
        sizes = list(map(len, after))
        return (
            column.kind is Kind.NUMBER
            and column.index > self.name.index
            and self._are_matches(before)
            and (max(sizes) - min(sizes) > 2 or 0 in column.filled or min(sizes) == 1)
            and any(table[-1] - table[0] >= len(table) for table in after)
        )

    def _company(self) -> Roles:
        """Partners and opponents have rows of their own, in which partners have the same score."""
        others = [column for column in self.survey.columns if column not in self.parts]
        headed = {
            column: COMPANY[column.topic]
            for column in others
            if column.topic in COMPANY and (column.kind is self.name.kind or not column.kinds)
        }
        unknown = [column for column in self.rivals if column not in headed]
        if not unknown or not self._rows_mirror([*headed, *unknown]):
            return headed
        at_table = self._seated([*headed, *unknown])
        for column in unknown:
            rows = set(zip(at_table, self.score.names, self.name.names, column.names, strict=True))
            mutual = ((t, score, other, own) in rows for t, score, own, other in rows if other)
            headed[column] = Role.PARTNER if evidence.mostly(mutual) else Role.OPPONENT
        return headed

    def _rows_mirror(self, company: Sequence[Column]) -> bool:
        return evidence.seat_each_other([self.name, *company], self._keys(self.labels))

    def _seated(self, company: Sequence[Column]) -> list[frozenset[str]]:
        return list(map(frozenset, zip(*(c.names for c in (self.name, *company)), strict=True)))

    def _possible_keys(self) -> list[Column]:
        used = {*self.parts, self.score, *self.labels, *self.company, *self.rivals}
        return [
            column
            for column in self.survey.columns[:MOST_COMPARED]
            if column not in used
            and column.values
            and column.kind is not Kind.FLAG
            and (column.topic in (Topic.UNKNOWN, Topic.TEAM) or column.kind is Kind.DATE)
            and (column.topic is Topic.TEAM or not evidence.belongs_to(column, self.name))
            and (column.is_dense or column.index < self.name.index)
        ]

    def _keys(self, columns: Sequence[Column]) -> list[Hashable]:
        """A label holds until the next one."""
        days = [
            c.sample if c.times_matches(labelled=bool(columns)) else map(without_time, c.sample)
            for c in self.survey.dates
        ]
        carried = (accumulate(each, _carry_down) for each in (*days, *(c.sample for c in columns)))
        return list(zip(*carried, strict=True)) or [()] * len(self.people)

    def _tables(self, columns: Sequence[Column]) -> Tables:
        keys = self._keys(columns)
        if Role.OPPONENT in self.company.values():
            keys = list(zip(keys, self._seated(list(self.company)), strict=True))
        by_key = defaultdict(list)
        runs: Tables = []
        for row in self.rows:
            by_key[keys[row]].append(row)
            if not runs or keys[runs[-1][0]] != keys[row]:
                runs.append([])
            runs[-1].append(row)
        tables = list(by_key.values())
        return runs if not self._are_matches(tables) and self._are_matches(runs) else tables

    def _are_matches(self, tables: Tables) -> bool:
        return evidence.mostly(
            1 < len({self.people[row] for row in table}) == len(table) <= LARGEST_TABLE
            for table in tables
        )

    def _scores_are_shared(self, tables: Tables) -> bool:
        return all(len({self.score.names[row] for row in table}) == 1 for table in tables)

    def _is_no_score(self, tables: Tables) -> bool:
        """A counter, a label, a member's number, a place, or something worked out from a score."""
        score, others = self.score, [other for other in self.scores if other is not self.score]
        if any(evidence.accumulates(score, other, self.people) for other in others[:MOST_TRIED]):
            return True
        if score.topic is not Topic.UNKNOWN:
            return False
        places = ([score.numbers[row] or 0 for row in table] for table in tables)
        return (
            (evidence.counts(score) and len(score.filled) >= evidence.TELLING)
            or evidence.numbers_blocks(score)
            or self._scores_are_shared(tables)
            or self._numbers_tables(tables)
            or evidence.belongs_to(score, self.name)
            or evidence.look_like_ratings([score])
            or evidence.mostly(all(n == 1 + sum(m < n for m in t) for n in t) for t in places)
        )

    def _numbers_tables(self, tables: Tables) -> bool:
        """1, 1, 2, 2 within a round."""
        seated = (Counter(self.score.numbers[row] for row in table) for table in tables)
        return evidence.mostly(
            min(sizes.values()) > 1 and sizes.keys() == set(range(1, len(sizes) + 1))
            for sizes in seated
        )

    def _is_a_code_beside_names(self) -> bool:
        people = [column for column in self.survey.texts if column.topic is Topic.NAME]
        return evidence.are_codes(self.name) and not all(map(evidence.are_codes, people))

    def _has_twin(self) -> bool:
        """Player 2 beside Player 1, or the opponent's score: then each row is a whole match."""
        return any(
            headings.stem(a.heading) == headings.stem(b.heading) != ()
            for a, b in product([self.name, self.score], self.survey.columns)
            if a is not b and b.kind is a.kind
        ) or any(
            evidence.swap_in_pairs([self.name, *self.company], [self.score, other])
            for other in self.scores[:MOST_TRIED]
            if other is not self.score
        )

    def _reading(self, keys: list[Column], sides: list[Column]) -> Reading:
        tables = self._tables(keys)
        grouped = bool(keys or self.survey.dates or Role.OPPONENT in self.company.values())
        seated = grouped and self._are_matches(tables)
        chosen = self.score in self.survey.chosen
        is_part = not chosen and _is_a_part(self.survey, self.score)
        headed = self.score.topic is not Topic.UNKNOWN and not is_part
        # Of two parts and their sum, any could be the score: a stake, a gain and the payout.
        totals = {total: parts for total, parts in self.survey.sums.items() if len(parts) > 2}
        named = is_plainly(self.name, Topic.NAME) or self.name in self.survey.chosen
        no_score = self._is_no_score(tables)
        sums = {sum(self.score.numbers[row] or 0 for row in table) for table in tables}
        line_ups = {tuple(self.people[row] for row in table) for table in tables}
        recur = len(set(self.people)) < len(self.people)
        weight = weigh(
            (SLIGHT, self.name.topic in NAME_TOPICS),
            (CLEAR, named and (self.name in self.survey.texts or not self.survey.texts)),
            (SLIGHT, seated),
            (CLEAR, seated and len(tables) > 1),
            # East, South, West and North come in the same order at every table.
            (CLEAR, seated and recur and len(line_ups) > 1),
            (STRONG, self.company and self._rows_mirror(list(self.company))),
            (CLEAR, headed or self.score in totals),
            (CLEAR, headed and _plainness(self.score) == _plainness(self.scores[0])),
            (CLEAR, seated and len(tables) > 2 and len(sums) == 1 and not no_score),
            (STRONG, grouped and len(tables) < 3 and sums == {0} and len(self.score.values) > 4),
            (-STRONG - CLEAR, self._is_a_code_beside_names()),
            (-STRONG - CLEAR, no_score),
            (-STRONG - CLEAR, not grouped),
            (-STRONG, set(self.rivals) - set(self.company)),
            (-STRONG, self._has_twin()),
            (-CLEAR, not headed and not named and self.score.index < self.name.index),
            (-CLEAR, any(c.index < self.name.index for c in self.company) and not named),
        )
        roles = give(Role.MATCH, keys) | give(Role.SIDE, sides) | self.company
        roles |= give(Role.NAME, self.parts) | {self.score: Role.SCORE}
        unexplained = set(self.rivals) - set(self.company)
        # A table of standings has each name once, and any column could seem to group its rows.
        guessed = not set(keys) <= set(self.labels)
        unproven = guessed and (not seated or not recur)
        partial = not chosen and any(self.score in parts for parts in totals.values())
        doubtful = no_score or bool(unexplained) or unproven or partial or not (seated or named)
        return Reading(roles, weight, doubtful)


def _carry_down(above: str, cell: str) -> str:
    return cell or above


def _is_unique(column: Column) -> bool:
    """A row number, a member's number or a time of leaving, which groups nothing."""
    filled = column.values.total()
    # A label may stand in its match's first row alone.
    in_each_row = filled == len(column.rows) or (column.kind is Kind.DATE and column.is_dense)
    return len(column.values) == filled > 1 and in_each_row
