"""Who takes which seat, once it is settled who shares a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from scoring.rotation.seating import Seating


class SeatOrder:
    """Shares out the first seat, and at tables of four the partner across the table."""

    def __init__(self, played: Iterable[Seating] = ()) -> None:
        self.firsts: Counter[int] = Counter()
        self.partners: Counter[frozenset[int]] = Counter()
        for seating in played:
            for table in seating.tables:
                self._note(table)

    def arrange(self, seating: Seating, random: Random) -> Seating:
        tables = []
        for table in random.sample(seating.tables, len(seating.tables)):
            seats = sorted(random.sample(table, len(table)), key=self.firsts.__getitem__)
            if len(seats) == 4:
                a, b, c, d = seats
                seats = min([a, b, c, d], [a, c, b, d], [a, b, d, c], key=self._partnered_before)
            self._note(seats)
            tables.append(seats)
        tables.sort(key=len, reverse=True)
        return Seating.of(tables, seating.byes)

    def _partnered_before(self, seats: Sequence[int]) -> int:
        return self.partners[frozenset(seats[::2])] + self.partners[frozenset(seats[1::2])]

    def _note(self, seats: Sequence[int]) -> None:
        self.firsts.update(seats[:1])
        if len(seats) == 4:
            self.partners.update([frozenset(seats[::2]), frozenset(seats[1::2])])
