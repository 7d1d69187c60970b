"""How a grid of results fits a phone."""

import re
from collections.abc import Collection

# In digits, with one more for each column's edges.
ROOM_BESIDE_NAMES = 20
ROOM_UNDER_NAMES = 48


def is_stacked(columns: int, results: Collection[str]) -> bool:
    """Whether each name goes on a line of its own, above its results.

    A small grid has no need, and one too large even for that scrolls sideways. Words can wrap,
    and a score can between its two figures.
    """
    whole = max([3, *map(len, results)])
    figures = (figure for text in results for figure in re.findall(r"−?\d+½?", text))
    wrapped = max([3, *map(len, figures)])
    return columns * (whole + 1) > ROOM_BESIDE_NAMES and columns * (wrapped + 1) <= ROOM_UNDER_NAMES
