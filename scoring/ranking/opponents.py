"""Tie-breaks that look at whom an entry met."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from scoring.ranking.ledger import Ledger, Match


class Opposition(NamedTuple):
    """One round as an entry saw it.

    `strength` is the opponents' mean points, in multiples of `1 / (unit × parts)`.
    `beaten` is their points times those earned against them, in multiples of `1 / unit²`.
    `missed` is true for a round unplayed by the entry's own choice or fault.
    """

    strength: int
    beaten: int
    missed: bool = False


def opposition(ledger: Ledger, fill_unplayed: bool) -> dict[int, list[Opposition]]:
    """With `fill_unplayed`, rounds that were not played follow FIDE's rules of March 2026."""
    points = {entry: account.points for entry, account in ledger.accounts.items()}
    faced: dict[int, list[Opposition]] = {entry: [] for entry in points}
    worth = _fill_unplayed(ledger, points, faced) if fill_unplayed else points
    for entry, account in ledger.accounts.items():
        for match, side in account.matches:
            cap = points[entry] if fill_unplayed and match.is_walkover else None
            faced[entry].append(_at_table(ledger, match, side, worth, cap))
    return faced


def _at_table(
    ledger: Ledger, match: Match, side: int, worth: dict[int, int], cap: int | None
) -> Opposition:
    own, is_duel = match.places[side], len(match.places) == 2
    others = strength = beaten = 0
    for entry, other in zip(match.entries, match.side_of, strict=True):
        if other != side:
            points = worth[entry] if cap is None else min(cap, worth[entry])
            earned = match.points[side] if is_duel else ledger.against(own, match.places[other])
            others += 1
            strength += points
            beaten += points * earned
    missed = cap is not None and own == inf
    return Opposition(strength * ledger.parts // others, beaten // others, missed)


def _fill_unplayed(
    ledger: Ledger, points: dict[int, int], faced: dict[int, list[Opposition]]
) -> dict[int, int]:
    """Add a stand-in opponent for each round without a table.

    Returns what each entry is worth to its opponents: absences at the end count as draws.
    """
    rounds = ledger.stage.rounds
    all_draws = sum(ledger.sit_out_points(round_)[1] for round_ in rounds)
    worth = dict(points)
    seen_later: set[int] = set()
    for round_ in reversed(rounds):
        seated = {entry for table in round_.tables for entry in table.entries}
        byes = set(round_.byes)
        bye, rest = ledger.sit_out_points(round_)
        for entry in points.keys() - seated:
            earned = bye if entry in byes else ledger.earned_out.get((round_.number, entry), 0)
            stand_in = min(points[entry], all_draws)
            missed = entry not in byes
            faced[entry].append(Opposition(stand_in * ledger.parts, stand_in * earned, missed))
            if missed and entry not in seen_later:
                worth[entry] += rest - earned
        no_shows = {
            entry
            for table in round_.tables
            if table.outcome
            for side in table.outcome.absent
            for entry in table.sides[side]
        }
        seen_later |= (seated - no_shows) | byes
    return worth


def without_lowest(rounds: Sequence[Opposition]) -> int:
    missed = [each for each in rounds if each.missed]
    lowest = min((each.strength for each in missed or rounds), default=0)
    return sum(each.strength for each in rounds) - lowest


def head_to_head(ledger: Ledger, level: Sequence[int]) -> dict[int, int]:
    """Points among just these entries, as if the other sides at their tables had not been there."""
    members = set(level)
    points = {}
    for entry in level:
        met: set[int] = set()
        points[entry] = 0
        for match, side in ledger.accounts[entry].matches:
            faced = {other: s for other, s in match.seats if other in members and s != side}
            met.update(faced)
            rivals = set(faced.values())
            if len(rivals) == len(match.places) - 1:
                points[entry] += match.points[side]
            elif rivals:
                earned = [ledger.against(match.places[side], match.places[r]) for r in rivals]
                points[entry] += sum(earned) // len(rivals)
        if len(met) < len(members) - 1:
            return dict.fromkeys(level, 0)
    return points
