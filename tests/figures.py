"""Reading a page's figures back."""

import re
import unicodedata
from fractions import Fraction


def read_figure(text):
    sign, digits, part = re.fullmatch(r"([−+]?)([\d.]*)([¼⅓½⅔¾]?)", text).groups()
    size = Fraction(digits or 0) + Fraction(unicodedata.numeric(part or "0")).limit_denominator(4)
    return -size if sign == "−" else size
