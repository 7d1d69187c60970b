"""The patterns that packs are printed in, and what each calls its cards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games import cards
from games.errors import Conflict
from games.messages import Message, say, term, term_in

if TYPE_CHECKING:
    from games.base import Game

RANKS_BY_SIZE = {
    20: cards.RANKS_20,
    24: cards.RANKS_24,
    32: cards.RANKS_32,
    36: cards.RANKS_36,
    40: cards.RANKS_40,
    52: cards.RANKS_52,
}

COMMON_RANKS = {
    "A": term("Ace"),
    "K": term("King"),
    "T": term("Ten"),
    "9": term("Nine"),
    "8": term("Eight"),
    "7": term("Seven"),
    "6": term("Six"),
    "5": term("Five"),
    "4": term("Four"),
    "3": term("Three"),
    "2": term("Two"),
}


@dataclass(frozen=True)
class Pattern:
    name: Message
    sizes: tuple[int, ...]
    suits: Mapping[str, Message]
    courts: Mapping[str, Message]


PATTERNS: dict[str, Pattern] = {
    "french": Pattern(
        term("French suits"),
        (20, 24, 32, 36, 40, 52),
        {"C": term("Clubs"), "H": term("Hearts"), "D": term("Diamonds"), "S": term("Spades")},
        {"Q": term("Queen"), "J": term("Jack")},
    ),
    "tell": Pattern(
        term("Tell (German suits)"),
        (20, 24, 32, 36),
        {
            "C": term("Acorns"),
            "H": term_in("Tell deck", "Hearts"),
            "D": term("Bells"),
            "S": term("Leaves"),
        },
        {"Q": term("Over"), "J": term("Under")},
    ),
    "italian": Pattern(
        term("Italian suits"),
        (40, 52),
        {"C": term("Clubs (bastoni)"), "H": term("Cups"), "D": term("Coins"), "S": term("Swords")},
        {"Q": term("Knight"), "J": term("Jack")},
    ),
}

# What each pattern draws for a suit, in the order of a row of four.
MARKS = {
    "french": {
        "H": "french-hearts",
        "S": "french-spades",
        "D": "french-diamonds",
        "C": "french-clubs",
    },
    "tell": {"H": "tell-hearts", "D": "tell-bells", "S": "tell-leaves", "C": "tell-acorns"},
    "italian": {
        "H": "italian-cups",
        "D": "italian-coins",
        "S": "italian-swords",
        "C": "italian-batons",
    },
}


def deck_cards(pattern: str, size: int) -> frozenset[str]:
    """Empty for a size that the pattern is not made in."""
    made = pattern in PATTERNS and size in PATTERNS[pattern].sizes
    return cards.pack(RANKS_BY_SIZE[size]) if made else frozenset()


def deck_suits(game: "Game", pattern: str, size: int) -> bool:
    return game.cards <= deck_cards(pattern, size)


def suit_name(suit: str, pattern: str = "french") -> Message:
    return PATTERNS[pattern].suits[suit]


def rank_name(rank: str, pattern: str = "french") -> Message:
    return PATTERNS[pattern].courts.get(rank) or COMMON_RANKS[rank]


def card_name(card: str, pattern: str = "french") -> Message:
    return say(
        "card_name",
        "%(rank)s of %(suit)s",
        rank=rank_name(cards.rank_of(card), pattern),
        suit=suit_name(cards.suit_of(card), pattern),
    )


def describe_ranks(ranks: str, pattern: str, values: Mapping[str, int] | None = None) -> Message:
    """The order of the cards for a rule sheet, with their values where they have any."""
    if values is None:
        names = [rank_name(rank, pattern) for rank in ranks]
        return say("rank_order", "From high to low the cards are: %(ranks)s.", ranks=names)
    valued = [
        Message(
            "rank_value",
            "%(rank)s (%(value)s)",
            {"rank": rank_name(rank, pattern), "value": values.get(rank, 0)},
        )
        for rank in ranks
    ]
    return say(
        "rank_values",
        "From high to low, with their points, the cards are: %(ranks)s.",
        ranks=valued,
    )


def commonest_back(backs: Iterable[str]) -> str:
    """Using up the commonest back first leaves the most variety for the other tables."""
    for back, _ in Counter(backs).most_common(1):
        return back
    message = say(
        "too_few_decks",
        "There are not enough free decks with different backs. "
        "Add a deck under Decks, or finish another table first.",
    )
    raise Conflict(message, "decks")
