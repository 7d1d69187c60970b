"""The texts that Sixty-Six shares with Schnapsen in English, but not in every language.

Austrians say Atout and zudrehen, where Germans say Trumpf and decken.
"""

from dataclasses import replace
from typing import Any, TypeVar, cast

from games.messages import CONTEXT_MARK, Message, term_in

Worded = TypeVar("Worded")

OWN_WORDS = (
    term_in("Sixty-Six", "Closed and won"),
    term_in("Sixty-Six", "Closed and failed"),
    term_in("Sixty-Six", "Who claimed, closed, won the play-out or broke the rules."),
    term_in("Sixty-Six", "closed, %(band)s"),
    term_in("Sixty-Six", "failed close against %(band)s"),
    term_in("Sixty-Six", "Closes made"),
    term_in("Sixty-Six", "Closes failed"),
    term_in(
        "Sixty-Six",
        "Deal %(hand)s cards each and turn one up under the stock. It shows the trump suit and "
        "is the last to be drawn.",
    ),
    term_in(
        "Sixty-Six",
        "While there are cards to draw, play what you like. Whoever takes the trick draws first"
        " and leads. When the stock is closed or used up, you must win the trick in the suit "
        "led if you can, or else follow suit; with none of that suit you must trump if you can.",
    ),
    term_in(
        "Sixty-Six",
        "%(king)s and %(queen)s of one suit make a marriage. Show both when it is your lead and"
        " lead one of them: it is worth 20, or 40 in trumps, as soon as your side has a trick.",
    ),
    term_in(
        "Sixty-Six",
        "If you close and miss 66, or your opponent claims first, your opponent scores 2, or 3 "
        "if they had no trick when you closed.",
    ),
)
_BY_SHARED_TEXT = {own.text.partition(CONTEXT_MARK)[2]: own.text for own in OWN_WORDS}


def reworded(shared: Worded) -> Worded:
    """A message, or a list or dictionary of them, to be translated in the words of Sixty-Six."""
    own: Any = shared
    if isinstance(shared, Message):
        own = replace(shared, text=_BY_SHARED_TEXT.get(shared.text, shared.text))
    elif isinstance(shared, list):
        own = list(map(reworded, shared))
    elif isinstance(shared, dict):
        own = {key: reworded(message) for key, message in shared.items()}
    return cast(Worded, own)
