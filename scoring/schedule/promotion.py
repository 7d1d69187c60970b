"""Who goes up and who goes down at the end of a season."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Finish:
    team: int
    rank: int
    withdrawn: bool = False


@dataclass(frozen=True)
class Proposal:
    # Each team's next division, from 0 at the top. A team that withdrew has none.
    levels: dict[int, int | None]
    # Teams that share a rank of which only some move. Staff have to choose.
    ties: tuple[tuple[int, ...], ...]


def propose(tables: Sequence[Sequence[Finish]], places: int) -> Proposal:
    """`places` teams change over between each two divisions, and at most half of either.

    A team that withdrew counts as one of those going down from its division.
    """
    levels: dict[int, int | None] = {
        finish.team: None if finish.withdrawn else level
        for level, table in enumerate(tables)
        for finish in table
    }
    staying = [
        sorted((each for each in table if not each.withdrawn), key=lambda each: each.rank)
        for table in tables
    ]
    ties = []
    for level, (upper, lower) in enumerate(pairwise(staying)):
        up = min(places, len(tables[level]) // 2, len(lower) // 2)
        safe = min(len(tables[level]) - up, len(upper))
        levels.update({finish.team: level + 1 for finish in upper[safe:]})
        levels.update({finish.team: level for finish in lower[:up]})
        ties += [_level_across(upper, safe), _level_across(lower, up)]
    return Proposal(levels, tuple(dict.fromkeys(filter(None, ties))))


def _level_across(table: Sequence[Finish], line: int) -> tuple[int, ...]:
    if not 0 < line < len(table) or table[line - 1].rank != table[line].rank:
        return ()
    return tuple(finish.team for finish in table if finish.rank == table[line].rank)
