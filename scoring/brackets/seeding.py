"""Who starts where in a bracket of two-sided matches."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scoring.records import Entrant


def power_of_two_from(count: int) -> int:
    return 1 << (count - 1).bit_length()


def seed_order(places: int) -> list[int]:
    """Seeds (from 0) down a bracket, so that the best meet as late as possible."""
    order = [0]
    while len(order) < places:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def holders(entrants: Sequence[Entrant]) -> dict[int, int]:
    """For each entry, the first entry that shares a person with it."""
    first_entry: dict[int, int] = {}
    holder = {}
    for entrant in entrants:
        earlier = (first_entry[p] for p in sorted(entrant.people) if p in first_entry)
        holder[entrant.id] = next(earlier, entrant.id)
        for person in entrant.people:
            first_entry.setdefault(person, holder[entrant.id])
    return holder


def seeded_lines(entrants: Sequence[Entrant]) -> list[list[int]]:
    """The first round from top to bottom. A line of one entry is a bye."""
    holder = holders(entrants)
    held: Counter[int] = Counter()
    ticket_number = {}
    for entrant in entrants:
        held[holder[entrant.id]] += 1
        ticket_number[entrant.id] = held[holder[entrant.id]]
    # Everyone's first ticket is seeded above any second one, which spreads the byes.
    seeds = sorted(ticket_number, key=ticket_number.__getitem__)
    order = seed_order(power_of_two_from(len(seeds)))
    places = {place: seeds[seed] for place, seed in enumerate(order) if seed < len(seeds)}
    if len(held) < len(seeds):
        _Spreader(places, order, holder).spread(0, len(order))
    return [
        [places[place] for place in (top, top + 1) if place in places]
        for top in range(0, len(order), 2)
    ]


def lines_by_hand(tables: Sequence[Sequence[int]], byes: Sequence[int]) -> list[list[int]]:
    """Tables stay in the order typed, with byes and empty lines spread evenly between them."""
    count = len(tables) + len(byes)
    typed = iter(tables)
    return [
        [byes[seed]] if seed < len(byes) else list(next(typed)) if seed < count else []
        for seed in seed_order(power_of_two_from(count))
    ]


class _Spreader:
    """Swaps entries until each person's tickets are shared evenly by the halves of every part."""

    def __init__(
        self, places: dict[int, int], seeds: Sequence[int], holder: Mapping[int, int]
    ) -> None:
        self.places = places
        self.seeds = seeds
        self.holder = holder

    def spread(self, start: int, end: int) -> None:
        if end - start <= 2:
            return
        middle = (start + end) // 2
        upper = [place for place in range(start, middle) if place in self.places]
        lower = [place for place in range(middle, end) if place in self.places]
        while self._even_out(upper, lower) or self._even_out(lower, upper):
            pass
        self.spread(start, middle)
        self.spread(middle, end)

    def _person(self, place: int) -> int:
        return self.holder[self.places[place]]

    def _is_bye(self, place: int) -> bool:
        return place ^ 1 not in self.places

    def _even_out(self, here: list[int], there: list[int]) -> bool:
        """Move one ticket of someone who has two more here than there, if anyone has."""
        surplus = Counter(map(self._person, here))
        surplus.subtract(map(self._person, there))
        person, most = surplus.most_common(1)[0]
        if most < 2:
            return False
        mine = [place for place in here if self._person(place) == person]
        mine.sort(key=lambda place: -self.seeds[place])
        takers = [place for place in there if surplus[self._person(place)] < 0]
        takers.sort(key=lambda place: abs(self.seeds[place] - self.seeds[mine[0]]))
        for one, other in self._swaps(mine, takers, here, there):
            self.places[one], self.places[other] = self.places[other], self.places[one]
        return True

    def _swaps(
        self, mine: list[int], takers: list[int], here: list[int], there: list[int]
    ) -> list[tuple[int, int]]:
        """Byes stay with the people who have them, unless tickets would then meet early."""
        for place in mine:
            for taker in takers:
                if self._is_bye(place) == self._is_bye(taker):
                    return [(place, taker)]
        place, taker = mine[0], takers[0]
        like_taker = {self._person(p): p for p in here if self._is_bye(p) == self._is_bye(taker)}
        for between in there:
            if self._is_bye(between) == self._is_bye(place) and self._person(between) in like_taker:
                return [(place, between), (like_taker[self._person(between)], taker)]
        byes = Counter(self._person(each) for each in self.places if self._is_bye(each))
        fairest = min if self._is_bye(place) else max
        return [(place, fairest(takers, key=lambda each: byes[self._person(each)]))]
