"""Cards are a rank and a French suit, such as "TH", whatever deck is on the table."""

from collections.abc import Iterable

SUITS = "CHDS"

# Ranks from high to low.
RANKS_20 = "ATKQJ"
RANKS_24 = "ATKQJ9"
RANKS_32 = "AKQJT987"
RANKS_36 = "AKQJT9876"
RANKS_40 = "A3KQJ76542"
RANKS_52 = "AKQJT98765432"

SCHNAPSEN_VALUES = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0}
BRISCOLA_VALUES = {"A": 11, "3": 10, "K": 4, "Q": 3, "J": 2}
POINTS_IN_PACK = 120


def rank_of(card: str) -> str:
    return card[0]


def suit_of(card: str) -> str:
    return card[1]


def in_order(ranks: str) -> tuple[str, ...]:
    """The pack of these ranks, suit by suit, high cards first."""
    return tuple(rank + suit for suit in SUITS for rank in ranks)


def pack(ranks: str) -> frozenset[str]:
    return frozenset(in_order(ranks))


def card_points(cards: Iterable[str]) -> int:
    """What cards count in Schnapsen, Sixty-Six and Snapszer."""
    return sum(SCHNAPSEN_VALUES[rank_of(card)] for card in cards)
