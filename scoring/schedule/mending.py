"""Anneal one division's season away from its grid, where no place on the grid avoids a clash.

Sets of rounds are bits. Every move keeps each cycle a whole round robin, and keeps the venues of
a pair alternating from cycle to cycle.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import exp
from random import Random

from scoring.schedule.grid import Match

HOT, COLD = 0.45, 0.15

# The new home rounds of the teams that a move touches, and the new rounds of their meetings.
Move = tuple[dict[int, int], dict[Match, int]]


def mend(
    rounds: Sequence[Sequence[Match]],
    blocked: Sequence[int],
    sharers: Mapping[int, Sequence[int]],
    empty: int | None,
    steps: int,
    random: Random,
) -> list[list[Match]]:
    """The season with the fewest clashes found. Teams are numbered by their places."""
    season = _Season(rounds, blocked, sharers, empty)
    best, least = season.rounds(), season.clashes()
    moves: list[Callable[[int, int, Random], Move | None]] = [
        *[season.swap_venues] * 5,
        *[season.swap_rounds] * 2,
        *[season.swap_opponents] * 2,
        season.swap_teams,
    ]
    for step in range(steps):
        if not least:
            break
        one, other = random.sample(season.teams, 2)
        move = random.choice(moves)(one, other, random)
        heat = HOT + (COLD - HOT) * step / steps
        if move and season.attempt(move, heat, random) and not any(season.faults):
            clashes = season.clashes()
            if clashes < least:
                best, least = season.rounds(), clashes
    return best


class _Season:
    def __init__(
        self,
        rounds: Sequence[Sequence[Match]],
        blocked: Sequence[int],
        sharers: Mapping[int, Sequence[int]],
        empty: int | None,
    ) -> None:
        size = len(blocked)
        self.blocked, self.sharers, self.empty = blocked, sharers, empty
        self.teams = [team for team in range(size) if team != empty]
        self.length, self.cycle = len(rounds), size - 1
        self.homes = [0] * size
        self.meetings = [[0] * size for _ in range(size)]
        for index, matches in enumerate(rounds):
            for home, away in matches:
                self.homes[home] |= (empty not in (home, away)) << index
                self.meetings[home][away] |= 1 << index
                self.meetings[away][home] |= 1 << index
        self.faults = [0] * size
        self.known_faults: dict[tuple[int, int], int] = {}

    def rounds(self) -> list[list[Match]]:
        return [
            [
                (one, other) if self.homes[one] >> index & 1 else (other, one)
                for one, other in combinations(range(len(self.homes)), 2)
                if self.meetings[one][other] >> index & 1
            ]
            for index in range(self.length)
        ]

    def clashes(self) -> int:
        return self._clashes_of(dict.fromkeys(self.teams, 0))

    def attempt(self, move: Move, heat: float, random: Random) -> bool:
        homes, meetings = move
        # A return match never follows straight on the first.
        if any(when & when >> 1 for when in meetings.values()):
            return False
        before = self._clashes_of(homes) + sum(self.faults[team] for team in homes)
        undo = self._apply(move)
        faults = {team: self._faults(team) for team in homes}
        worse = self._clashes_of(homes) + sum(faults.values()) - before
        if worse > 0 and random.random() >= exp(-worse / heat):
            self._apply(undo)
            return False
        for team, count in faults.items():
            self.faults[team] = count
        return True

    def swap_venues(self, one: int, other: int, random: Random) -> Move:
        when = self.meetings[one][other]
        return {one: self.homes[one] ^ when, other: self.homes[other] ^ when}, {}

    def swap_teams(self, one: int, other: int, random: Random) -> Move:
        meetings = {}
        for third in range(len(self.homes)):
            if third not in (one, other):
                meetings[one, third] = self.meetings[other][third]
                meetings[other, third] = self.meetings[one][third]
        return {one: self.homes[other], other: self.homes[one]}, meetings

    def swap_rounds(self, one: int, other: int, random: Random) -> Move:
        """Two matches of `one` trade rounds, and so do all that this displaces."""
        start = random.randrange(0, self.length, self.cycle)
        now, then = (1 << start + index for index in random.sample(range(self.cycle), 2))
        both, team = now | then, one
        homes: dict[int, int] = {}
        meetings = {}
        while team not in homes:
            at_home = self.homes[team]
            homes[team] = at_home ^ both if (at_home & both).bit_count() == 1 else at_home
            opponent = self._opponent(team, now)
            meetings[team, opponent] = self.meetings[team][opponent] ^ both
            team, now, then = opponent, then, now
        return homes, meetings

    def swap_opponents(self, one: int, other: int, random: Random) -> Move | None:
        """Two teams trade opponents in one round, and in all the rounds that this displaces."""
        index = random.randrange(self.length)
        cycle = (1 << self.cycle) - 1 << index - index % self.cycle
        third = self._opponent(one, 1 << index)
        if third == other:
            return None
        homes = {one: self.homes[one], other: self.homes[other]}
        meetings: dict[Match, int] = {}
        hosts = {one: 0, other: 0}
        while third not in homes:
            ours, theirs = (self.meetings[team][third] & cycle for team in (one, other))
            homes[third] = self.homes[third] & ~(ours | theirs)
            for team, old, new in ((one, ours, theirs), (other, theirs, ours)):
                meetings[team, third] = self.meetings[team][third] ^ old ^ new
                homes[team] &= ~old
                hosts[team] |= new if self.homes[team] & old else 0
                homes[third] |= new if self.homes[third] & old else 0
            third = self._opponent(one, theirs)
        return homes | {team: homes[team] | hosts[team] for team in hosts}, meetings

    def _opponent(self, team: int, round_: int) -> int:
        return next(other for other, when in enumerate(self.meetings[team]) if when & round_)

    def _apply(self, move: Move) -> Move:
        """Returns the move that takes it back."""
        homes, meetings = move
        undo = (
            {team: self.homes[team] for team in homes},
            {(one, other): self.meetings[one][other] for one, other in meetings},
        )
        for team, when in homes.items():
            self.homes[team] = when
        for (one, other), when in meetings.items():
            self.meetings[one][other] = self.meetings[other][one] = when
        return undo

    def _clashes_of(self, teams: Mapping[int, int]) -> int:
        count = 0
        for team in teams:
            count += (self.homes[team] & self.blocked[team]).bit_count()
            for other in self.sharers.get(team, ()):
                if other > team or other not in teams:
                    count += (self.homes[team] & self.homes[other]).bit_count()
        return count

    def _faults(self, team: int) -> int:
        if team == self.empty:
            return 0
        key = self.homes[team], 0 if self.empty is None else self.meetings[team][self.empty]
        if key not in self.known_faults:
            self.known_faults[key] = self._count_faults(*key)
        return self.known_faults[key]

    def _count_faults(self, homes: int, free: int) -> int:
        """Runs that are too long, free weeks aside, and home matches beyond a fair share."""
        played = self.length
        while free:
            last = free.bit_length() - 1
            homes = homes >> last + 1 << last | homes & (1 << last) - 1
            free ^= 1 << last
            played -= 1
        faults = abs(2 * homes.bit_count() - played) // 2
        for run in (homes, homes ^ (1 << played) - 1):
            three = run & run >> 1 & run >> 2
            # Four teams cannot always avoid three in a row.
            faults += (three & run >> 3 if len(self.teams) == 4 else three).bit_count()
        return faults
