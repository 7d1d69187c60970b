"""Legal deals played at random, for the demo club and for tests."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from games.base import Facts
from games.cards import card_points, rank_of, suit_of
from games.referee.moves import Move
from games.referee.records import TWO_HANDED, hand_size, set_up
from games.referee.tricks import TrickPlay, beats
from games.rules import Rules
from games.snapszer import PLAYERS

# How tempting a move is beside an ordinary card, which has weight 1.
WEIGHTS = {
    "marriage": 20,
    "swap": 20,
    "close": 0.002,
    "kontra": 0.25,
    "snapszer": 0.15,
    "throw_in": 0.1,
}
TRUE_CLAIM = 1000
FALSE_CLAIM = 0.01
CLOSE_WHEN_AHEAD = 4
AHEAD = 45
TAKE_THE_TRICK = 4


@dataclass(frozen=True)
class RandomDeal:
    record: dict[str, Any]
    facts: Facts


def random_deal(
    rules: Rules, sides: int, rng: Random, *, leader: int = 0, reckless: bool = False
) -> RandomDeal:
    """Players count and prefer sound moves; `reckless` ones also try the rare ones often."""
    record = shuffled(rules, sides, rng, leader)
    deal = set_up(rules, record)
    while moves := deal.legal_moves():
        if deal.out_of_cards and (not deal.has_66(deal.turn) or (reckless and rng.random() < 0.5)):
            break
        weights = [weight(move, deal, reckless) for move in moves]
        move = rng.choices(moves, weights)[0]
        deal.make(move)
        record["moves"].append(str(move))
    facts = deal.facts()
    assert facts is not None
    return RandomDeal(record, facts)


def shuffled(rules: Rules, sides: int, rng: Random, leader: int) -> dict[str, Any]:
    cards = sorted(rules.game.cards)
    rng.shuffle(cards)
    size = hand_size(rules)
    hands = [cards[start : start + size] for start in range(0, len(cards), size)]
    record = {"game": rules.game.key, "options": dict(rules.options), "moves": []}
    if rules.game.key in TWO_HANDED:
        return record | {"hands": hands[:2], "stock": hands[2] + hands[3], "leader": leader}
    if sides > PLAYERS:
        hands.insert((leader - 1) % sides, [])
    seen = hands[leader][:3]
    trumps = Counter(map(suit_of, seen)).most_common(1)[0][0]
    called_card = next(rank + trumps for rank in "ATKQ" if rank + trumps not in seen)
    return record | {"hands": hands, "caller": leader, "called_card": called_card}


def weight(move: Move, deal: TrickPlay, reckless: bool) -> float:
    if reckless:
        return 1 if move.card or move.kind == "kontra" else 0.2
    if move.kind == "claim":
        assert deal.claimant is not None
        return TRUE_CLAIM if deal.has_66(deal.claimant) else FALSE_CLAIM
    if move.kind == "close":
        aces = [card for card in deal.hands[deal.turn] if rank_of(card) == "A"]
        if deal.count([deal.turn]).points + card_points(aces) >= AHEAD:
            return CLOSE_WHEN_AHEAD
    if move.kind == "play":
        wins = deal.trick and beats(move.card, deal.winning_play()[1], deal.trumps)
        return TAKE_THE_TRICK if wins else 1
    return WEIGHTS[move.kind]
