"""Give each team a place on its division's grid, so that those who share a venue take turns."""

from collections.abc import Mapping, Sequence
from random import Random

from scoring.schedule.grid import Grid

STEPS_FOR_A_TEAM = 40
# The share of steps that take any swap instead of the best, to get out of a dead end.
NOISE = 0.05
# A clash in one week must not look nearly right: only the opposite place mends it.
ANY_CLASH = 100

# The team in each place of a grid.
Places = list[int | None]


def place_teams(
    divisions: Sequence[Sequence[int]],
    grids: Sequence[Grid],
    sharers: Mapping[int, Sequence[int]],
    blocked: Mapping[int, int],
    random: Random,
) -> list[Places]:
    """`blocked` has a bit for each week in which a team's venue is taken by an outsider."""
    placing = _Placing(sharers, blocked)
    for teams, grid in zip(divisions, grids, strict=True):
        placing.add([*[None] * (len(teams) % 2), *random.sample(teams, len(teams))], grid)
    bound = [team for team in placing.homes if sharers[team] or blocked[team]]
    best, least = placing.copy(), None
    for _ in range(STEPS_FOR_A_TEAM * len(bound)):
        costs = {team: cost for team in bound if (cost := placing.cost(team))}
        if least is None or sum(costs.values()) < least:
            best, least = placing.copy(), sum(costs.values())
        if not costs:
            break
        placing.move(random.choice(list(costs)), random)
    return best


class _Placing:
    def __init__(self, sharers: Mapping[int, Sequence[int]], blocked: Mapping[int, int]) -> None:
        self.sharers, self.blocked = sharers, blocked
        self.places: list[Places] = []
        self.patterns: list[list[int]] = []
        self.division: dict[int, int] = {}
        self.homes: dict[int, int] = {}

    def add(self, places: Places, grid: Grid) -> None:
        patterns = grid.home_weeks()
        for team, pattern in zip(places, patterns, strict=True):
            if team is not None:
                self.division[team], self.homes[team] = len(self.places), pattern
        self.places.append(places)
        self.patterns.append(patterns)

    def copy(self) -> list[Places]:
        return [list(places) for places in self.places]

    def cost(self, team: int | None) -> int:
        if team is None:
            return 0
        taken = self.blocked[team]
        for other in self.sharers[team]:
            taken |= self.homes[other]
        clashes = (self.homes[team] & taken).bit_count()
        return clashes and clashes + ANY_CLASH

    def move(self, team: int, random: Random) -> None:
        division = self.division[team]
        places = self.places[division]
        here = places.index(team)
        others = [
            there
            for there, other in enumerate(places)
            if there != here and (other is not None or here < 2)
        ]
        random.shuffle(others)
        if random.random() < NOISE:
            self._swap(division, here, others[0])
        else:
            best = min(others, key=lambda there: self._change(division, here, there))
            self._swap(division, here, best)

    def _change(self, division: int, here: int, there: int) -> int:
        one, other = self.places[division][here], self.places[division][there]
        before = self.cost(one) + self.cost(other)
        self._swap(division, here, there)
        after = self.cost(one) + self.cost(other)
        self._swap(division, here, there)
        return after - before

    def _swap(self, division: int, here: int, there: int) -> None:
        places = self.places[division]
        places[here], places[there] = places[there], places[here]
        for place in (here, there):
            if (team := places[place]) is not None:
                self.homes[team] = self.patterns[division][place]
