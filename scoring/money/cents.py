"""Money as whole cents. Dividing it never makes or loses one."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor


def to_cents(amount: Decimal | None) -> int:
    cents = Fraction(amount or 0) * 100
    if cents.denominator != 1:
        raise ValueError(f"Not a whole number of cents: {amount}")
    return cents.numerator


def to_amount(cents: int) -> Decimal:
    return Decimal(f"{cents}e-2")


def split(cents: int, ways: int) -> list[int]:
    """Equal parts. Odd cents go to the first."""
    each, odd = divmod(cents, ways)
    return [each + (part < odd) for part in range(ways)]


def shares_of(cents: int, percentages: Sequence[Decimal]) -> list[int]:
    """Their sum is rounded down once, so shares of 100% together come to the whole.

    Odd cents go to the parts that rounding cut most, and among those to the first.
    """
    exact = [Fraction(percentage) * cents / 100 for percentage in percentages]
    parts = [floor(each) for each in exact]
    most_cut = sorted(range(len(parts)), key=lambda part: parts[part] - exact[part])
    for part in most_cut[: floor(sum(exact)) - sum(parts)]:
        parts[part] += 1
    return parts
