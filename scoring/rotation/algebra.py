"""Repeat-free designs that follow from a formula."""

from functools import cache
from itertools import product
from math import gcd

from scoring.rotation.seating import Design


class FiniteField:
    """Elements are numbers whose digits in base `prime` are a polynomial's coefficients."""

    def __init__(self, prime: int, degree: int) -> None:
        self.prime = prime
        self.order: int = prime**degree
        self.places: list[int] = [prime**power for power in range(degree)]
        # The powers of x run through the whole field when the modulus is primitive.
        self.powers = next(
            powers
            for overflow in range(1, self.order)
            if len(set(powers := self._powers_of_x(overflow)) - {0}) == self.order - 1
        )
        self.logs = {element: power for power, element in enumerate(self.powers)}

    def _powers_of_x(self, overflow: int) -> list[int]:
        powers = [1]
        for _ in range(self.order - 2):
            top, element = divmod(powers[-1] * self.prime, self.order)
            powers.append(self.add(element, overflow, times=top))
        return powers

    def add(self, a: int, b: int, times: int = 1) -> int:
        return sum((a // place + b // place * times) % self.prime * place for place in self.places)

    def multiply(self, a: int, b: int) -> int:
        return a and b and self.powers[(self.logs[a] + self.logs[b]) % (self.order - 1)]


@cache
def finite_field(order: int) -> FiniteField | None:
    prime = next((factor for factor in range(2, order + 1) if order % factor == 0), None)
    if prime is None:
        return None
    degree = next(power for power in range(1, order + 1) if prime**power >= order)
    return FiniteField(prime, degree) if prime**degree == order else None


def construct(players: int, size: int, rounds: int) -> Design:
    """As many of `rounds` as a formula gives, and at least one. `size` divides `players`."""
    if size == 2:
        return circle(players, rounds)
    one_round = [[list(range(first, first + size)) for first in range(0, players, size)]]
    designs = [one_round, transversal(players, size, rounds)]
    if size == 4:
        designs.append(three_fields_and_one(players, rounds))
    return max(designs, key=len)


def circle(players: int, rounds: int) -> Design:
    """One player stays put while the others move round."""
    ring = players - 1
    return [
        [[ring, turn]] + [[(turn + k) % ring, (turn - k) % ring] for k in range(1, players // 2)]
        for turn in range(min(rounds, ring))
    ]


def transversal(players: int, size: int, rounds: int) -> Design:
    """One column of players for each seat, each moving on at its own speed.

    Those in a column never meet that way, so further rounds are played within the columns.
    For a power of a prime-power table size that gives the affine geometry: everyone meets.
    """
    tables = players // size
    if tables < size:
        return []
    field = finite_field(tables)

    def row(table: int, seat: int, turn: int) -> int:
        if field:
            return field.add(table, field.multiply(seat, turn))
        return (table + seat * turn) % tables

    turns = tables if field else tables // max(gcd(gap, tables) for gap in range(1, size))
    design = [
        [
            [seat * tables + row(table, seat, turn) for seat in range(size)]
            for table in range(tables)
        ]
        for turn in range(min(turns, rounds))
    ]
    if len(design) < rounds and tables % size == 0:
        design += [
            [
                [seat * tables + player for player in table]
                for seat in range(size)
                for table in inner
            ]
            for inner in construct(tables, size, rounds - len(design))
        ]
    return design


def three_fields_and_one(players: int, rounds: int) -> Design:
    """Everyone meets once at tables of four, when a third of all but one is a prime power."""
    order, spare = divmod(players - 1, 3)
    field = None if spare or order % 4 != 1 else finite_field(order)
    if field is None:
        return []
    quarter = (order - 1) // 4
    base = [[(0, copy) for copy in range(3)]] + [
        [(field.powers[start + step * quarter], (copy + step % 2) % 3) for step in range(4)]
        for start, copy in product(range(quarter), range(3))
    ]
    design = [
        [[copy * order + field.add(element, shift) for element, copy in table] for table in base]
        for shift in range(min(order, rounds))
    ]
    for tables in design:
        tables[0].append(players - 1)
    return design
