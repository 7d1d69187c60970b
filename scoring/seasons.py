"""A season's table, made from the final rankings of its events."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from math import lcm
from typing import Any, Literal

from scoring.exact import rounded
from scoring.ranking.attendance import Attendance
from scoring.records import Penalty, Stage
from scoring.standings import Row, Standings

Basis = Literal["rank", "points", "score"]


@dataclass(slots=True, unsafe_hash=True)
class Finish:
    """Where an entry ended an event."""

    players: tuple[int, ...]
    rank: int
    points: Fraction = Fraction(0)
    score: Fraction = Fraction(0)


@dataclass(frozen=True)
class SeasonEvent:
    id: int
    finishes: Sequence[Finish]
    weight: Fraction = Fraction(1)
    lowest_wins: bool = False


@dataclass(frozen=True)
class SeasonRules:
    """`rank_points` is the club's own table, from first place down; later places get nothing."""

    basis: Basis = "rank"
    rank_points: Sequence[Fraction] = ()
    best: int | None = None
    least_events: int = 0


@dataclass(slots=True, unsafe_hash=True)
class Credit:
    """What one event gave one player. It is struck out unless `counted`."""

    event: int
    rank: int
    points: Fraction
    counted: bool = True


@dataclass(frozen=True, slots=True)
class SeasonRow:
    """`rank` is `None` until the player has been to enough events."""

    player: int
    rank: int | None
    total: Fraction
    credits: tuple[Credit, ...]


def finishes_in(stages: Sequence[Stage], overall: Standings) -> list[Finish]:
    """An entry that never turned up keeps its place in the field, and earns nobody anything."""
    came = set().union(*map(_who_came, stages))
    people = {entrant.id: tuple(entrant.people) for entrant in stages[0].entrants}
    scores = [row.metrics["score"] for row in overall.rows]
    if stages[0].rules.lowest_wins:
        scores = list(_low_scores(overall.rows))
    return [
        Finish(
            people[row.entry] if row.entry in came else (), row.rank, row.metrics["points"], score
        )
        for row, score in zip(overall.rows, scores, strict=True)
    ]


def _low_scores(rows: Sequence[Row]) -> Iterator[Fraction]:
    """Each at least that of everyone who ranks ahead and played more."""
    worst: dict[int, Fraction] = {}
    for row in rows:
        own = row.metrics["score"]
        yield max([own, *(score for played, score in worst.items() if played > row.played)])
        worst[row.played] = max(own, worst.get(row.played, own))


def cut_down(stage: Stage, kept: Container[int], times: Mapping[int, datetime]) -> Stage:
    """Free play as if it held only the `kept` tables, and those who sat at them.

    `times` are those of all tables, by id.
    """
    rounds = tuple(
        replace(round_, tables=tables)
        for round_ in stage.rounds
        if (tables := tuple(table for table in round_.tables if table.id in kept))
    )
    seated = {entry for round_ in rounds for table in round_.tables for entry in table.entries}
    return replace(
        stage,
        rounds=rounds,
        entrants=tuple(entrant for entrant in stage.entrants if entrant.id in seated),
        penalties=tuple(
            penalty for penalty in stage.penalties if _table_of(penalty, stage, times) in kept
        ),
    )


def _table_of(penalty: Penalty, stage: Stage, times: Mapping[int, datetime]) -> int | None:
    """A penalty goes with the entry's last match before it was given, or else with its first."""
    tables = (table for round_ in stage.rounds for table in round_.tables)
    own = sorted((times[table.id], table.id) for table in tables if penalty.entry in table.entries)
    earlier = [each for each in own if penalty.given_at is None or each[0] <= penalty.given_at]
    return (earlier or own[:1])[-1][1] if own else None


def season_table(events: Iterable[SeasonEvent], rules: SeasonRules) -> list[SeasonRow]:
    """`events` are in the order played, and so are each row's credits."""
    earned: defaultdict[int, list[Credit]] = defaultdict(list)
    # Where every event takes points away, staying at home would win the season.
    attendance_first = rules.basis == "score"
    for event in events:
        attendance_first &= event.lowest_wins
        for player, credit in _credits(event, rules).items():
            earned[player].append(credit)
    rows, merit = [], {}
    for player, every in earned.items():
        credits = _strike_out(every, rules.best)
        total = _total([credit.points for credit in credits if credit.counted])
        rows.append(SeasonRow(player, None, total, credits))
        counted = sum(credit.counted for credit in credits) if attendance_first else 0
        merit[player] = (-counted, -total)
    rows.sort(key=lambda row: (merit[row.player], row.player))
    qualified = [row for row in rows if len(row.credits) >= rules.least_events]
    ranks = shared_ranks([merit[row.player] for row in qualified])
    return [replace(row, rank=rank) for row, rank in zip(qualified, ranks, strict=True)] + [
        row for row in rows if len(row.credits) < rules.least_events
    ]


def shared_ranks(in_order: Sequence[object]) -> list[int]:
    """1, 2, 2, 4 for values that are already sorted. Also ranks a category within a table."""
    ranks: list[int] = []
    for index, value in enumerate(in_order):
        ranks.append(ranks[-1] if index and value == in_order[index - 1] else index + 1)
    return ranks


def running_totals(points: Iterable[float | None], best: int | None) -> list[float]:
    """A player's total after each event; `None` is an event they missed."""
    counted: list[float] = []
    totals = []
    for earned in points:
        if earned is not None:
            counted.append(earned)
            if best and len(counted) > best:
                counted.remove(min(counted))
        totals.append(sum(counted))
    return totals


def _who_came(stage: Stage) -> set[int]:
    came: set[int] = set()
    for table in (table for round_ in stage.rounds for table in round_.tables):
        if table.outcome:
            absent = table.outcome.absent
            came.update(entry for entry, side in table.seats if side not in absent)
    only_byes = {entry for round_ in stage.rounds for entry in round_.byes} - came
    return came | (only_byes and only_byes - Attendance(stage).never_came)


def _credits(event: SeasonEvent, rules: SeasonRules) -> dict[int, Credit]:
    sharing = Counter(finish.rank for finish in event.finishes)
    field, is_weighted = len(event.finishes), event.weight != 1
    for_rank = {rank: _mean_for_places(rank, n, field, rules) for rank, n in sharing.items()}
    credits: dict[int, Credit] = {}
    for finish in sorted(event.finishes, key=lambda finish: finish.rank):
        if rules.basis == "rank":
            worth = for_rank[finish.rank]
        elif rules.basis == "points":
            worth = finish.points
        else:
            worth = -finish.score if event.lowest_wins else finish.score
        credit = Credit(event.id, finish.rank, worth * event.weight if is_weighted else worth)
        for player in finish.players:
            # Of a person's tickets, only the best counts.
            if player not in credits or credit.points > credits[player].points:
                credits[player] = credit
    return credits


def _mean_for_places(first: int, count: int, entries: int, rules: SeasonRules) -> Fraction:
    if rules.rank_points:
        return sum(rules.rank_points[first - 1 : first - 1 + count], Fraction(0)) / count
    # The last place is one step of 100 / entries, and each above it one more.
    top, bottom = entries - first + 1, entries - first - count + 2
    return Fraction(100 * (top + bottom), 2 * entries)


def _strike_out(credits: Sequence[Credit], best: int | None) -> tuple[Credit, ...]:
    """Of equal results, the later is struck out."""
    if best is None:
        return tuple(credits)
    kept = {each.event for each in sorted(credits, key=lambda each: -each.points)[:best]}
    return tuple(replace(credit, counted=credit.event in kept) for credit in credits)


def _total(amounts: Sequence[Fraction]) -> Fraction:
    """Several times faster than `sum`, which reduces the fraction at every step."""
    parts = lcm(*(each.denominator for each in amounts))
    return Fraction(sum(each.numerator * (parts // each.denominator) for each in amounts), parts)


def published_rows(events: Sequence[SeasonEvent], rules: SeasonRules) -> list[dict[str, Any]]:
    return [
        {
            "player": row.player,
            "rank": row.rank,
            "total": row.total,
            "results": [
                {
                    "event": credit.event,
                    "rank": credit.rank,
                    "points": rounded(credit.points),
                    "counted": credit.counted,
                }
                for credit in row.credits
            ],
        }
        for row in season_table(events, rules)
    ]
