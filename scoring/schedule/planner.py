"""Plan a season for several divisions. Every search is bounded by steps, never by time."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

from scoring.schedule.days import Rhythm
from scoring.schedule.grid import Grid, Match
from scoring.schedule.mending import mend
from scoring.schedule.placing import Places, place_teams

MENDING_STEPS = 30_000
# The most weeks that a division waits between cycles for the sake of an outsider's home days.
LONGEST_PAUSE = 6


@dataclass(frozen=True)
class Division:
    """Two teams or more. No team is in two divisions."""

    teams: tuple[int, ...]
    cycles: int = 2

    @property
    def cycle_rounds(self) -> int:
        return len(self.teams) - 1 + len(self.teams) % 2


@dataclass(frozen=True)
class MatchDay:
    day: date
    matches: tuple[Match, ...]
    free: tuple[int, ...]


@dataclass(frozen=True)
class Clash:
    """The `teams` are at home together, or one of them is on a day that was already taken."""

    day: date
    venue: int
    teams: tuple[int, ...]


@dataclass(frozen=True)
class Schedule:
    divisions: tuple[tuple[MatchDay, ...], ...]
    clashes: tuple[Clash, ...]
    # For each division, the match days that it sits out between cycles.
    pauses: tuple[int, ...]


def plan_season(
    divisions: Sequence[Division],
    rhythm: Rhythm,
    seed: int,
    *,
    venues: Mapping[int, int] | None = None,
    taken: Mapping[int, Collection[date]] | None = None,
) -> Schedule:
    """By id: `venues` has the home of each team that has one, and `taken` its days in use.

    Shorter divisions pause between cycles only if that leaves fewer clashes.
    """
    longest = max(each.cycle_rounds for each in divisions) + LONGEST_PAUSE
    days = rhythm.days(longest * max(each.cycles for each in divisions))
    league = _League(days, venues or {}, taken or {}, Random(seed))
    drafts: dict[Division, _Draft] = {}
    for linked in league.linked(divisions):
        steps = MENDING_STEPS * len(linked) // len(divisions)
        drafts.update(zip(linked, league.plan(linked, steps), strict=True))
    chosen = [drafts[division] for division in divisions]
    return Schedule(
        tuple(draft.match_days(days) for draft in chosen),
        tuple(league.clashes(chosen)),
        tuple(draft.pause for draft in chosen),
    )


@dataclass
class _Draft:
    """One division's season. Its matches are between places."""

    grid: Grid
    places: Places
    rounds: list[list[Match]]

    @classmethod
    def on(cls, grid: Grid, places: Places) -> "_Draft":
        return cls(grid, places, grid.rounds(_empty(places)))

    @property
    def pause(self) -> int:
        return self.grid.cycle_weeks - (self.grid.size - 1) if self.grid.cycles > 1 else 0

    def match_days(self, days: Sequence[date]) -> tuple[MatchDay, ...]:
        match_days = []
        for week, matches in zip(self.grid.weeks, self.rounds, strict=True):
            pairs = [(self.places[home], self.places[away]) for home, away in matches]
            played = [(home, away) for home, away in pairs if home is not None and away is not None]
            free = [team for pair in pairs if None in pair for team in pair if team is not None]
            match_days.append(MatchDay(days[week], tuple(played), tuple(free)))
        return tuple(match_days)


def _empty(places: Places) -> int | None:
    return places.index(None) if None in places else None


@dataclass
class _League:
    days: Sequence[date]
    venues: Mapping[int, int]
    taken: Mapping[int, Collection[date]]
    random: Random

    def linked(self, divisions: Sequence[Division]) -> list[list[Division]]:
        """Sets of divisions that have no venue in common, and so can be planned apart."""
        sets: list[list[Division]] = []
        for division in divisions:
            own = self._venues_of([division])
            joined = [other for each in sets if own & self._venues_of(each) for other in each]
            sets = [*(each for each in sets if each[0] not in joined), [*joined, division]]
        return sets

    def plan(self, divisions: Sequence[Division], steps: int) -> list[_Draft]:
        placed = []
        for grids in self._grids(divisions):
            placed.append(self._place(divisions, grids))
            if not self._cost(placed[-1]):
                break
        unbroken, paused = placed[0], min(placed, key=self._cost)
        self._mend(unbroken, steps)
        if paused is not unbroken and self._cost(unbroken):
            self._mend(paused, steps)
        return min(unbroken, paused, key=self._cost)

    def clashes(self, drafts: Sequence[_Draft]) -> list[Clash]:
        return [
            Clash(day, venue, tuple(sorted(teams)))
            for (day, venue), teams in sorted(self._hosts(drafts).items())
            if len(teams) > 1 or day in self.taken.get(venue, ())
        ]

    def _cost(self, drafts: Sequence[_Draft]) -> int:
        """How many fixtures would have to move."""
        return sum(
            len(clash.teams) - (clash.day not in self.taken.get(clash.venue, ()))
            for clash in self.clashes(drafts)
        )

    def _hosts(self, drafts: Sequence[_Draft]) -> dict[tuple[date, int], list[int]]:
        hosts = defaultdict(list)
        for match_day in (each for draft in drafts for each in draft.match_days(self.days)):
            for home, _ in match_day.matches:
                if home in self.venues:
                    hosts[match_day.day, self.venues[home]].append(home)
        return hosts

    def _venues_of(self, divisions: Sequence[Division]) -> set[int]:
        teams = (team for division in divisions for team in division.teams)
        return {self.venues[team] for team in teams if team in self.venues}

    def _grids(self, divisions: Sequence[Division]) -> Iterator[list[Grid]]:
        """First each division at its own pace, then all in step, with ever longer cycles."""
        own = [Grid(each.cycle_rounds + 1, each.cycles, each.cycle_rounds) for each in divisions]
        yield own
        longest = max(grid.cycle_weeks for grid in own)
        has_outsiders = any(self.taken.get(venue) for venue in self._venues_of(divisions))
        for weeks in range(longest, longest + LONGEST_PAUSE * has_outsiders + 1, 2):
            in_step = [Grid(grid.size, grid.cycles, weeks) for grid in own]
            if in_step != own:
                yield in_step

    def _sharers(self, teams: Sequence[int]) -> dict[int, list[int]]:
        at_venue: dict[int | None, list[int]] = defaultdict(list)
        for team in teams:
            if team in self.venues:
                at_venue[self.venues[team]].append(team)
        return {
            team: [other for other in at_venue[self.venues.get(team)] if other != team]
            for team in teams
        }

    def _blocked(
        self, team: int | None, days: Sequence[date], hosts: Collection[tuple[date, int]] = ()
    ) -> int:
        """A bit for each of these days on which the team's venue is in use."""
        if team is None or team not in self.venues:
            return 0
        venue = self.venues[team]
        taken = self.taken.get(venue, ())
        return sum(1 << at for at, day in enumerate(days) if day in taken or (day, venue) in hosts)

    def _place(self, divisions: Sequence[Division], grids: Sequence[Grid]) -> list[_Draft]:
        teams = [team for division in divisions for team in division.teams]
        blocked = {team: self._blocked(team, self.days) for team in teams}
        members = [division.teams for division in divisions]
        places = place_teams(members, grids, self._sharers(teams), blocked, self.random)
        return [_Draft.on(*each) for each in zip(grids, places, strict=True)]

    def _mend(self, drafts: Sequence[_Draft], steps: int) -> None:
        """Each division that has a clash in turn, around the home days of the others."""
        clashing = {team for clash in self.clashes(drafts) for team in clash.teams}
        to_mend = [draft for draft in drafts if clashing.intersection(draft.places)]
        for draft in to_mend:
            if draft.grid.size == 2:
                continue
            days = [self.days[week] for week in draft.grid.weeks]
            hosts = self._hosts([other for other in drafts if other is not draft])
            place = {team: at for at, team in enumerate(draft.places) if team is not None}
            sharers = {
                place[team]: [place[other] for other in others]
                for team, others in self._sharers(list(place)).items()
            }
            blocked = [self._blocked(team, days, hosts) for team in draft.places]
            empty, share = _empty(draft.places), steps // len(to_mend)
            draft.rounds = mend(draft.rounds, blocked, sharers, empty, share, self.random)
