"""Values from a query or a form that no Django form checks."""

import re


def whole_number(text: str | None, default: int = 0) -> int:
    """An id or a number that fits the database. For anything else 0, which nothing has."""
    digits = (text or "").strip()
    return int(digits) if re.fullmatch("[0-9]{1,18}", digits) else default
