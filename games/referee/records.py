"""Reading a recorded deal, replaying it and giving the verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.bands import BANDS
from games.errors import Refusal
from games.fields import Choice, Field, Side, echo, read_fields
from games.messages import Message, Ref, Wording, put_into_words, say, term
from games.referee.moves import read_move
from games.referee.snapszer import SnapszerPlay
from games.referee.tricks import TrickPlay
from games.referee.two_handed import SchnapsenPlay, SixtySixPlay, TwoHandedPlay
from games.registry import GAMES
from games.rules import Rules, resolve_rules
from games.snapszer import CARDS, PLAYERS

TWO_HANDED: Mapping[str, type[TwoHandedPlay]] = {
    "schnapsen": SchnapsenPlay,
    "sixty_six": SixtySixPlay,
}
REFEREED = (*TWO_HANDED, "snapszer")


class IllegalRecord(Refusal):
    """`move` counts from 1; it is `None` for a bad set-up or a record that stops short."""

    def __init__(self, message: Message, field: str | None, move: int | None = None) -> None:
        super().__init__(message, field)
        self.move = move


@dataclass(frozen=True)
class Listed(Field):
    def check(self, value: object, sides: int) -> None:
        if not isinstance(value, list):
            raise Refusal(say("not_a_list", "%(label)s: give a list.", label=self.label), self.name)


GAME = Choice("game", term("Game"), {key: GAMES[key].name for key in REFEREED})
HANDS = Listed("hands", term("Hands"), required=True)
MOVES = Listed("moves", term("Moves"), required=True)
TWO_HANDED_FIELDS = (
    HANDS,
    Listed("stock", term("Stock"), required=True),
    Side("leader", term("Who leads"), required=True),
    MOVES,
)
SNAPSZER_FIELDS = (
    HANDS,
    Side("caller", term("Caller"), required=True),
    Choice("called_card", term("Called card"), CARDS, required=True),
    Choice("false_claim_band", term("Band for a false claim"), BANDS, nullable=True),
    MOVES,
)
RULE_NAMES = ("game", "preset", "options")


def hand_size(rules: Rules) -> int:
    """A quarter of the pack in all three games."""
    return len(rules.game.cards) // 4


def set_up(rules: Rules, record: Mapping[str, Any]) -> TrickPlay:
    """The deal before its first move."""
    two_handed = TWO_HANDED.get(rules.game.key)
    hands = check_hands(record.get("hands"), rules, 2 if two_handed else PLAYERS)
    given = {name: value for name, value in record.items() if name not in RULE_NAMES}
    values = read_fields(TWO_HANDED_FIELDS if two_handed else SNAPSZER_FIELDS, given, len(hands))
    dealt = [card for hand in hands for card in hand]
    check_cards(dealt, rules, "hands")
    if two_handed:
        stock = values["stock"]
        if len(stock) != len(dealt):
            message = say("wrong_stock", "The stock must hold %(size)s cards.", size=len(dealt))
            raise Refusal(message, "stock")
        check_cards(dealt + stock, rules, "stock")
        return two_handed(hands, stock, values["leader"], rules.options)
    if not hands[values["caller"]]:
        raise Refusal(
            say("caller_sat_out", "The caller cannot be sitting out. Choose a caller who played."),
            "caller",
        )
    return SnapszerPlay(
        hands, values["caller"], values["called_card"], rules.options, values["false_claim_band"]
    )


def check_hands(hands: object, rules: Rules, players: int) -> list[list[Any]]:
    size = hand_size(rules)
    if (
        isinstance(hands, list)
        and len(hands) in rules.game.table_sizes
        and all(isinstance(hand, list) for hand in hands)
        and [len(hand) for hand in hands if hand] == [size] * players
    ):
        return hands
    message = say(
        "wrong_hands", "Give %(players)s hands of %(size)s cards each.", players=players, size=size
    )
    raise Refusal(message, "hands")


def check_cards(cards: Sequence[object], rules: Rules, field: str) -> None:
    for card in cards:
        if not isinstance(card, str) or card not in rules.game.cards:
            message = say(
                "unknown_card",
                "“%(card)s” is not a card of this game. Write rank and suit, such as TH.",
                card=echo(card),
            )
            raise Refusal(message, field)
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        message = say(
            "card_twice",
            "%(card)s is dealt twice. Give each card once.",
            card=Ref("card", str(card)),
        )
        raise Refusal(message, field)


def answer_referee(request: object, wording: Wording) -> dict[str, Any]:
    try:
        if not isinstance(request, Mapping):
            raise Refusal(
                say("not_an_object", "Expected names with their values. Send a JSON object.")
            )
        GAME.check(request.get("game"), 0)
        rules = resolve_rules(*(request.get(name) for name in RULE_NAMES))
        deal = set_up(rules, request)
    except Refusal as refusal:
        raise IllegalRecord(refusal.message, refusal.field) from refusal
    for number, text in enumerate(request["moves"], 1):
        try:
            deal.make(read_move(text))
        except Refusal as refusal:
            raise IllegalRecord(refusal.message, "moves", number) from refusal
    facts = deal.facts()
    if facts is None:
        message = say(
            "record_stops_short",
            "The record stops before the deal is over. Add the remaining moves.",
        )
        raise IllegalRecord(message, "moves")
    sides = len(deal.hands)
    score = rules.game.score_deal(facts, rules.options, sides)
    return {
        "facts": dict(facts),
        "points": list(score.points),
        "multiplier": score.multiplier,
        "explanation": put_into_words(score.explanation, wording),
        "playable": deal.playable,
        "card_points": [deal.count([side]).points for side in range(sides)],
    }
