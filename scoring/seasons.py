"""A season's table, made from the final rankings of its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

Basis = Literal["rank", "points", "score"]


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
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


def season_table(events: Iterable[SeasonEvent], rules: SeasonRules) -> list[SeasonRow]:
    """`events` are in the order played, and so are each row's credits."""
    earned: defaultdict[int, list[Credit]] = defaultdict(list)
    for event in events:
        for player, credit in _credits(event, rules).items():
            earned[player].append(credit)
    rows = []
    for player, every in earned.items():
        credits = _strike_out(every, rules.best)
        total = sum((credit.points for credit in credits if credit.counted), Fraction(0))
        rows.append(SeasonRow(player, None, total, credits))
    rows.sort(key=lambda row: (-row.total, row.player))
    qualified = [row for row in rows if len(row.credits) >= rules.least_events]
    ranks = shared_ranks([row.total for row in qualified])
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


def _credits(event: SeasonEvent, rules: SeasonRules) -> dict[int, Credit]:
    sharing = Counter(finish.rank for finish in event.finishes)
    by_rank = {
        rank: _mean_for_places(range(rank, rank + count), len(event.finishes), rules)
        for rank, count in sharing.items()
    }
    credits: dict[int, Credit] = {}
    for finish in sorted(event.finishes, key=lambda finish: finish.rank):
        worth = {
            "rank": by_rank[finish.rank],
            "points": finish.points,
            "score": -finish.score if event.lowest_wins else finish.score,
        }[rules.basis]
        credit = Credit(event.id, finish.rank, worth * event.weight)
        for player in finish.players:
            # Of a person's tickets, only the best counts.
            if player not in credits or credit.points > credits[player].points:
                credits[player] = credit
    return credits


def _mean_for_places(places: range, entries: int, rules: SeasonRules) -> Fraction:
    if rules.rank_points:
        total = sum(rules.rank_points[places.start - 1 : places.stop - 1], Fraction(0))
    else:
        total = Fraction(100 * sum(entries - place + 1 for place in places), entries)
    return total / len(places)


def _strike_out(credits: Sequence[Credit], best: int | None) -> tuple[Credit, ...]:
    """Of equal results, the later is struck out."""
    kept = {each.event for each in sorted(credits, key=lambda each: -each.points)[:best]}
    return tuple(replace(credit, counted=credit.event in kept) for credit in credits)
