"""What a game's players like to know about their own play, in a form that adds up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from games.messages import Message, term


@dataclass(frozen=True, slots=True)
class Tally:
    """A `count` is `value`; a `share` is `value` of `out_of`; an `average` is their quotient.

    A tally with a `partner` is about deals played together with that side. Put the player's id
    in its place before adding up several matches.
    """

    key: str
    label: Message
    value: int
    out_of: int = 0
    kind: Literal["count", "share", "average"] = "count"
    partner: int | None = None


def share(key: str, label: Message, trials: Iterable[bool], partner: int | None = None) -> Tally:
    results = list(trials)
    return Tally(key, label, sum(results), len(results), "share", partner)


def average(key: str, label: Message, numbers: Iterable[int]) -> Tally:
    values = list(numbers)
    return Tally(key, label, sum(values), len(values), "average")


def games_won(games: Sequence[int], side: int) -> Tally:
    return Tally("games_won", term("Games won"), games[side], sum(games), "share")


def add_up(tallies: Iterable[Tally]) -> list[Tally]:
    """One tally for each key and partner, in order of first appearance."""
    sums: dict[tuple[str, int | None], Tally] = {}
    for tally in tallies:
        key = tally.key, tally.partner
        known = sums.get(key)
        sums[key] = (
            replace(known, value=known.value + tally.value, out_of=known.out_of + tally.out_of)
            if known
            else tally
        )
    return list(sums.values())


def best_partner(tallies: Iterable[Tally]) -> Tally | None:
    """The partnership that wins most often, among tallies already added up.

    Each is given two wins and two losses beforehand, so one lucky deal does not top the list.
    """
    return max(
        (tally for tally in tallies if tally.partner is not None and tally.value),
        key=lambda tally: (tally.value + 2) / (tally.out_of + 4),
        default=None,
    )
