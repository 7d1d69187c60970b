"""Sharing out the first seat at tables of two, since it often deals or leads first."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

from scoring.pairing.history import Meetings
from scoring.records import Stage

Seats = tuple[int, int]


class FirstSeats:
    """An entry's `lead` is how much more often it has sat first than second."""

    def __init__(self, tables: Iterable[Sequence[int]]) -> None:
        self.lead: Counter[int] = Counter()
        self.last: Counter[int] = Counter()
        for table in tables:
            if len(table) == 2:
                self._note(*table)

    @classmethod
    def of(cls, stage: Stage) -> "FirstSeats":
        return cls(table.entries for round_ in stage.rounds for table in round_.tables)

    def seat(self, one: int, other: int) -> Seats:
        """First sits whoever has done so less, or else whoever sat second last time."""
        first, second = sorted((one, other), key=lambda each: (self.lead[each], self.last[each]))
        self._note(first, second)
        return first, second

    def seat_round(
        self, pairs: Sequence[Seats], merit: Mapping[int, int], met: Meetings
    ) -> list[Seats]:
        """Where two are due the same seat, one trades places with an equal at another table."""
        tables = list(pairs)
        for here in range(len(tables)):
            for there in range(len(tables)):
                if not self._clash(tables[here]):
                    break
                traded = self._trade(tables[here], tables[there], merit, met)
                if traded and here != there:
                    tables[here], tables[there] = traded
        return [self.seat(*table) for table in tables]

    def seat_ahead(self, now: Sequence[Seats], later: Iterable[Seats]) -> list[Seats]:
        """Seats for `now`, such that the matches known to come `later` can even things out."""
        seated = [self.seat(*pair) for pair in now]
        # Whom each entry is to sit first against.
        ahead_of: dict[int, set[int]] = defaultdict(set)
        # This round's seats are turned only if turning later ones is not enough.
        for tables in ([self.seat(*pair) for pair in later], seated):
            for first, second in tables:
                ahead_of[first].add(second)
            while any(self._hand_on(entry, ahead_of) for entry in list(ahead_of)):
                pass
        return [(a, b) if b in ahead_of[a] else (b, a) for a, b in seated]

    def _note(self, first: int, second: int) -> None:
        self.lead[first] += 1
        self.lead[second] -= 1
        self.last[first], self.last[second] = 1, -1

    def _clash(self, table: Seats) -> bool:
        return self.lead[table[0]] * self.lead[table[1]] > 0

    def _trade(
        self, table: Seats, other: Seats, merit: Mapping[int, int], met: Meetings
    ) -> tuple[Seats, Seats] | None:
        for a, b in (table, table[::-1]):
            for c, d in (other, other[::-1]):
                is_free = merit[b] == merit[d] and not (met[a][d] or met[c][b])
                if is_free and self._clash((a, d)) + self._clash((c, b)) <= self._clash(other):
                    return (a, d), (c, b)
        return None

    def _hand_on(self, giver: int, ahead_of: dict[int, set[int]]) -> bool:
        """Turn round a chain of matches from `giver` to an entry that is short of first seats."""
        enough = self.lead[giver] - 2
        if min(self.lead.values()) >= enough:
            return False
        reached_from, waiting = {giver: giver}, deque([giver])
        while waiting and self.lead[waiting[0]] >= enough:
            entry = waiting.popleft()
            further = sorted(ahead_of[entry] - reached_from.keys())
            reached_from |= dict.fromkeys(further, entry)
            waiting += further
        if not waiting:
            return False
        entry = waiting[0]
        self.lead[giver] -= 2
        self.lead[entry] += 2
        while entry != giver:
            before = reached_from[entry]
            ahead_of[before].remove(entry)
            ahead_of[entry].add(before)
            entry = before
        return True
