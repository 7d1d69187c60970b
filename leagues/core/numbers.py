"""Figures for reading: each as short as it can be without looking level with another.

Pages, paper and the projector write every worked-out figure through `Figures`. Numbers that
someone typed, the API and downloads keep all their decimals (`wording.format_number`).
"""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import pairwise

from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

Number = Fraction | Decimal | float

STORED_PLACES = 4
PARTS = {
    Decimal("0.25"): "¼",
    Decimal("0.3333"): "⅓",
    Decimal("0.5"): "½",
    Decimal("0.6667"): "⅔",
    Decimal("0.75"): "¾",
}
WHOLE_OR_PART = {Decimal(0), *PARTS}


class Figures:
    """Writes the `values` of one column.

    Points that are all whole or end in a half, third or quarter read 2⅔. Any others have two
    decimals at most. A measure, such as an average or a rating, names its `places` and never
    takes fractions. Values that would look level get more decimals, and only those.
    """

    do_not_call_in_templates = True

    def __init__(
        self, values: Iterable[Number | None], places: int | None = None, *, signed: bool = False
    ) -> None:
        stored = {value: _stored(value) for value in set(values) if value is not None}
        exact = set(stored.values())
        self._plus = "+" if signed else ""
        self._mark = get_format("DECIMAL_SEPARATOR")
        if places is None and all(abs(each) % 1 in WHOLE_OR_PART for each in exact):
            written = {each: self._with_fraction(each) for each in exact}
        else:
            # Zero is always a neighbour, so that a little never reads as nothing.
            apart = _rounded_apart(exact | {Decimal(0)}, 2 if places is None else places)
            written = {each: self._with_decimals(apart[each]) for each in exact}
        self._written = {value: written[each] for value, each in stored.items()}
        self._longest_tail = max((tail for _, tail in written.values()), key=len, default="")

    def __call__(self, value: Number) -> str:
        return "".join(self._written[value])

    def cell(self, value: Number | None) -> SafeString:
        """For a column set to the right: room is left for what others have after their units."""
        if value is None:
            return mark_safe("–")
        units, tail = self._written[value]
        if room := self._longest_tail[len(tail) :]:
            return format_html('<span data-room="{}">{}{}</span>', room, units, tail)
        return mark_safe(units + tail)

    def _sign(self, value: Decimal) -> str:
        return "−" if value < 0 else self._plus if value else ""

    def _with_fraction(self, value: Decimal) -> tuple[str, str]:
        units, part = divmod(abs(value), 1)
        digits = f"{units:f}" if units or not part else ""
        return self._sign(value) + digits, PARTS.get(part, "")

    def _with_decimals(self, value: Decimal) -> tuple[str, str]:
        units, _, decimals = f"{abs(value):f}".partition(".")
        decimals = decimals.rstrip("0")
        return self._sign(value) + units, decimals and self._mark + decimals


def short_number(value: Number, places: int | None = None) -> str:
    """A figure that stands alone."""
    return Figures([value], places)(value)


def _stored(value: Number) -> Decimal:
    return Decimal(f"{float(value):.{STORED_PLACES}f}")


def _rounded_apart(values: set[Decimal], least: int) -> dict[Decimal, Decimal]:
    """Each value rounded to `least` places, or to as many more as keep the order strict."""
    places = dict.fromkeys(sorted(values), least)
    while True:
        rounded = {
            value: value.quantize(Decimal(10) ** -own, ROUND_HALF_UP)
            for value, own in places.items()
        }
        too_short = {
            value
            for low, high in pairwise(places)
            if rounded[low] >= rounded[high]
            for value in (low, high)
            if places[value] == min(places[low], places[high])
        }
        if not too_short:
            return rounded
        for value in too_short:
            places[value] += 1
