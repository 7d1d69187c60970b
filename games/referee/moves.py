"""Moves, and how a record writes them."""

import re
from dataclasses import dataclass

from games.errors import Refusal
from games.fields import echo
from games.messages import say

NOTATION = re.compile(
    r"(?:(?P<marriage>marriage) )?(?P<card>[AKQJT2-9][CHDS])"
    r"|kontra by (?P<side>[0-9])"
    r"|(?P<word>claim|swap|close|snapszer|throw_in)"
)


@dataclass(frozen=True, slots=True)
class Move:
    """`kind` is "play", "marriage", "kontra", or a move that is a single word."""

    kind: str
    card: str = ""
    side: int = 0

    def __str__(self) -> str:
        if self.kind == "kontra":
            return f"kontra by {self.side}"
        return self.card if self.kind == "play" else f"{self.kind} {self.card}".strip()


def read_move(text: object) -> Move:
    found = NOTATION.fullmatch(text) if isinstance(text, str) else None
    if found is None:
        raise unknown_move(text)
    if found["card"]:
        return Move(found["marriage"] or "play", found["card"])
    return Move("kontra", side=int(found["side"])) if found["side"] else Move(found["word"])


def unknown_move(text: object) -> Refusal:
    message = say(
        "unknown_move",
        "“%(move)s” is not a move in this game. A card is written as rank and suit, such as TH.",
        move=echo(text),
    )
    return Refusal(message)
