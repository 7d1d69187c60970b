"""What the last rounds of a bracket are called."""

from games.messages import Message, term
from scoring.brackets.layout import Layout

THIRD_PLACE = term("Third place")


def round_titles(layout: Layout) -> dict[int, Message]:
    """By the index of the round. Earlier rounds go by their numbers."""
    if layout[-1][0].section == "replay":
        from_the_end = [term("Final, replayed"), term("Final")]
    else:
        from_the_end = [term("Final"), term("Semi-finals"), term("Quarter-finals")]
    return dict(zip(reversed(range(len(layout))), from_the_end, strict=False))
