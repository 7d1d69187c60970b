"""How a grid of results fits a phone."""

from collections.abc import Iterable

# In digits, with one more for each column's edges.
ROOM_BESIDE_NAMES = 20
ROOM_UNDER_NAMES = 56


def is_stacked(columns: int, results: Iterable[str]) -> bool:
    """Whether each name goes on a line of its own, above its results.

    A small grid has no need, and one too large even for that scrolls sideways. Words can wrap.
    """
    widest = max((len(text) for text in results if not text[:1].isalpha()), default=0)
    return ROOM_BESIDE_NAMES < columns * (max(widest, 3) + 1) <= ROOM_UNDER_NAMES
