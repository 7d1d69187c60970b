"""The shape of a bracket: which match feeds which. It knows no entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

Section = Literal["main", "third_place", "losers", "final", "replay", "waiting"]
THIRD_PLACE_SLOT = "third"


class Feed(NamedTuple):
    """Whoever leaves the match at `slot` in this position: 0 is its winner."""

    slot: str
    position: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """First-round matches have no feeds. A match that only one entry reaches is a bye."""

    slot: str
    section: Section
    feeds: tuple[Feed, ...] = ()
    advance: int = 1


# The matches of each round, from the top of the bracket down.
Layout = tuple[tuple[Match, ...], ...]


def main_slot(round_index: int, line: int) -> str:
    return f"R{round_index + 1}-{line + 1}"


def in_twos(feeds: Sequence[Feed]) -> Iterator[tuple[Feed, Feed]]:
    return zip(feeds[::2], feeds[1::2], strict=True)


def leaving(matches: Sequence[Match], position: int = 0) -> list[Feed]:
    return [Feed(match.slot, position) for match in matches]


def _halving(lines: int) -> list[list[Match]]:
    rounds = [[Match(main_slot(0, line), "main") for line in range(lines)]]
    while len(rounds[-1]) > 1:
        pairs = enumerate(in_twos(leaving(rounds[-1])))
        rounds.append([Match(main_slot(len(rounds), line), "main", pair) for line, pair in pairs])
    return rounds


@lru_cache(maxsize=32)
def single_elimination(lines: int, third_place: bool) -> Layout:
    """`lines` is the number of first-round matches, a power of two."""
    rounds = _halving(lines)
    if third_place and lines > 1:
        rounds[-1].append(Match(THIRD_PLACE_SLOT, "third_place", tuple(leaving(rounds[-2], 1))))
    return tuple(map(tuple, rounds))


@lru_cache(maxsize=32)
def double_elimination(lines: int) -> Layout:
    """The losers' side halves itself, then takes in the next losers from the main side."""
    main = _halving(lines)
    losers: list[list[Match]] = []
    survivors = leaving(main[0], 1)

    def play(pairs: Iterator[tuple[Feed, Feed]]) -> list[Feed]:
        name = f"L{len(losers) + 1}"
        losers.append([Match(f"{name}-{n}", "losers", pair) for n, pair in enumerate(pairs, 1)])
        return leaving(losers[-1])

    for index, matches in enumerate(main[1:]):
        survivors = play(in_twos(survivors))
        survivors = play(zip(_crossed(leaving(matches, 1), index), survivors, strict=True))

    rounds: list[list[Match]] = [[] for _ in range(len(losers) + 1)]
    for index, matches in [*enumerate(main), *enumerate(losers, 1)]:
        rounds[index] += matches
    rounds.append([Match("final", "final", (Feed(main[-1][0].slot), survivors[0]))])
    rounds.append([Match("replay", "replay", (Feed("final", 0), Feed("final", 1)))])
    return _with_waiting(rounds)


def _crossed(dropping: list[Feed], turn: int) -> list[Feed]:
    """Send losers far from those they have already beaten, a different way each round."""
    half = len(dropping) // 2
    swapped = dropping[half:] + dropping[:half]
    return (dropping[::-1], swapped[::-1], swapped, dropping)[turn % 4]


def _with_waiting(rounds: list[list[Match]]) -> Layout:
    """Give whoever skips a round a bye in it, so that every round names everyone still in."""
    played_in = {match.slot: index for index, matches in enumerate(rounds) for match in matches}
    waiting: list[list[Match]] = [[] for _ in rounds]

    def carried(feed: Feed, until: int) -> Feed:
        for index in range(played_in[feed.slot] + 1, until):
            slot = f"wait{index + 1}-{len(waiting[index]) + 1}"
            waiting[index].append(Match(slot, "waiting", (feed,)))
            feed = Feed(slot)
        return feed

    rewired = [
        [Match(m.slot, m.section, tuple(carried(feed, index) for feed in m.feeds)) for m in matches]
        for index, matches in enumerate(rounds)
    ]
    return tuple((*matches, *byes) for matches, byes in zip(rewired, waiting, strict=True))
