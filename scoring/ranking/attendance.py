"""Who was there to play, so that staying away is never the way to a better rank."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from scoring.records import Stage


class Attendance:
    """Someone at a table that is still playing is there, and so is the winner of a walkover.

    Rounds count from 0. Without a draw nobody is due in one, so none is missed. Nor does a team
    miss any: what it does not play has a score all the same, or is still to come.
    """

    def __init__(self, stage: Stage, has_draw: bool = True) -> None:
        self.stage = stage
        self.has_draw = has_draw and not stage.fixture
        self._present: list[list[int]] = []
        self._defaulted: list[list[int]] = []
        self.matches: Counter[int] = Counter()
        people = {each.id: each.people for each in stage.entrants}
        for round_ in stage.rounds:
            present: list[int] = []
            defaulted = [*round_.absent]
            for table in round_.tables:
                if not table.outcome or None not in table.outcome.places:
                    present += table.entries
                    continue
                seats = [(entry, table.outcome.places[side]) for entry, side in table.seats]
                there = {person for entry, place in seats if place for person in people[entry]}
                for entry, place in seats:
                    # Of two tickets that meet, one is marked absent though its holder is there.
                    (present if place or people[entry] & there else defaulted).append(entry)
            self._present.append(present)
            self._defaulted.append(defaulted)
            self.matches.update(present)

    @cached_property
    def _unexcused(self) -> dict[int, list[int]]:
        rounds = defaultdict(list)
        everyone = {entrant.id for entrant in self.stage.entrants}
        for index, round_ in enumerate(self.stage.rounds if self.has_draw else ()):
            for entry in everyone.difference(self._present[index], round_.byes, round_.rested):
                rounds[entry].append(index)
        return dict(rounds)

    def missed(self, rivals: Iterable[int]) -> dict[int, list[int]]:
        """The rounds that each of these missed, unless it has made up for them since."""
        behind = self.behind(rivals)
        return {
            entry: rounds[-behind[entry] :]
            for entry, rounds in self._unexcused.items()
            if entry in behind
        }

    def behind(self, rivals: Iterable[int]) -> dict[int, int]:
        """Those with fewer matches than the busiest of these, and by how many."""
        counts = {entry: self.matches[entry] for entry in rivals}
        most = max(counts.values(), default=0)
        return {entry: most - count for entry, count in counts.items() if count < most}

    @cached_property
    def never_came(self) -> set[int]:
        """A bye, or a single rest, stands in for a match while no round has been missed."""
        if self.stage.fixture:
            return set()
        rests = Counter(entry for round_ in self.stage.rounds for entry in round_.rested)
        excused = {entry for round_ in self.stage.rounds for entry in round_.byes}
        excused.update(entry for entry, times in rests.items() if times == 1)
        return {
            each.id
            for each in self.stage.entrants
            if each.id not in self.matches
            and (each.id not in excused or each.id in self._unexcused)
        }

    def gave_up(self) -> set[int]:
        """Those whose last match was lost by default."""
        gone: set[int] = set()
        for present, defaulted in zip(self._present, self._defaulted, strict=True):
            gone.difference_update(present)
            gone.update(defaulted)
        return gone

    def last_rounds(self) -> dict[int, int]:
        return {entry: index for index, present in enumerate(self._present) for entry in present}
