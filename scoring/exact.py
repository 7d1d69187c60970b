"""Making and rounding fractions is slow, and a table has few different values."""

from fractions import Fraction
from functools import lru_cache

fraction = lru_cache(maxsize=4096)(Fraction)


def rounded(value: Fraction) -> float:
    """As published. A fraction is also slow to hash, so its two parts are the key."""
    return _rounded(*value.as_integer_ratio())


@lru_cache(maxsize=65_536)
def _rounded(numerator: int, denominator: int) -> float:
    return float(round(Fraction(numerator, denominator), 4))
