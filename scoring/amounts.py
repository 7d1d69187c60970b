"""Settings that take a number with decimals."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from games.errors import Refusal
from games.fields import Field
from games.messages import say

MOST_MATCH_POINTS = 10_000


def exact(number: float | Decimal) -> Fraction:
    """The number as it was written: 0.1 is a tenth, not the nearest binary fraction."""
    return Fraction(str(number))


@dataclass(frozen=True)
class Amount(Field):
    def check(self, value: object, sides: int) -> None:
        if not (
            isinstance(value, int | float | Decimal)
            and not isinstance(value, bool)
            and value == value
            and -MOST_MATCH_POINTS <= value <= MOST_MATCH_POINTS
            and round(value, 4) == value
        ):
            message = say(
                "not_an_amount",
                "%(label)s: enter a number between −%(most)s and %(most)s, "
                "with at most four decimals.",
                label=self.label,
                most=MOST_MATCH_POINTS,
            )
            raise Refusal(message, self.name)


@dataclass(frozen=True)
class Share(Amount):
    def check(self, value: object, sides: int) -> None:
        if isinstance(value, bool) or not (isinstance(value, int | float) and 0 <= value <= 1):
            message = say("not_a_share", "%(label)s: enter a number from 0 to 1.", label=self.label)
            raise Refusal(message, self.name)
