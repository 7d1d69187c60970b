"""What the refereed games share: turns, the duty to follow, marriages and the right to claim."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from games.bands import MARRIAGE, TRUMP_MARRIAGE, WINNING_POINTS, band_for
from games.base import Facts, Options
from games.cards import RANKS_24, card_points, rank_of, suit_of
from games.errors import Refusal
from games.messages import Message, Ref, say
from games.referee.moves import Move, unknown_move

STRENGTH = {rank: strength for strength, rank in enumerate(reversed(RANKS_24))}


def beats(card: str, best: str, trumps: str) -> bool:
    if suit_of(card) == suit_of(best):
        return STRENGTH[rank_of(card)] > STRENGTH[rank_of(best)]
    return suit_of(card) == trumps


def card_refs(cards: Sequence[str]) -> list[Ref]:
    return [Ref("card", card) for card in cards]


@dataclass(frozen=True, slots=True)
class Count:
    """What one or several players have taken so far."""

    points: int
    has_trick: bool

    def as_facts(self) -> Facts:
        return {"band": band_for(self.points, self.has_trick), "points": self.points}


class TrickPlay(ABC):
    """A deal in progress. `check` refuses a move without changing anything; `make` plays it."""

    def __init__(
        self, hands: Sequence[Sequence[str]], leader: int, trumps: str, options: Options
    ) -> None:
        self.hands = [list(hand) for hand in hands]
        self.players = [side for side, hand in enumerate(hands) if hand]
        self.turn = leader
        self.trumps = trumps
        self.options = options
        self.trick: list[tuple[int, str]] = []
        self.tricks_done = 0
        self.taken: list[list[str]] = [[] for _ in hands]
        # Marriages, and the last trick where it has a value.
        self.extras = [0] * len(hands)
        self.playable: list[list[str]] = []
        # Who has just won a trick or shown a marriage.
        self.claimant: int | None = None
        # The facts, once something other than the last card has ended the deal.
        self.ended: Facts | None = None

    @abstractmethod
    def duties_apply(self) -> bool:
        """Whether a player must follow, beat and trump."""

    @abstractmethod
    def facts_of_claim(self, side: int) -> Facts: ...

    @abstractmethod
    def facts_of_last_trick(self, winner: int) -> Facts: ...

    def after_trick(self, winner: int) -> None: ...

    def counts_with(self, side: int) -> Collection[int]:
        """The players whose points a claim by this side may rely on."""
        return (side,)

    @property
    def out_of_cards(self) -> bool:
        return not any(self.hands)

    def facts(self) -> Facts | None:
        """The result if the record stops here; `None` while the deal has to go on."""
        if self.ended is None and self.out_of_cards:
            return self.facts_of_last_trick(self.turn)
        return self.ended

    def count(self, sides: Collection[int]) -> Count:
        cards = [card for side in sides for card in self.taken[side]]
        if not cards:
            return Count(0, has_trick=False)
        return Count(card_points(cards) + sum(self.extras[side] for side in sides), has_trick=True)

    def has_66(self, side: int) -> bool:
        return self.count(self.counts_with(side)).points >= WINNING_POINTS

    def winning_play(self) -> tuple[int, str]:
        best = self.trick[0]
        for play in self.trick[1:]:
            if beats(play[1], best[1], self.trumps):
                best = play
        return best

    def allowed_cards(self) -> list[str]:
        hand = self.hands[self.turn]
        if not self.trick or not self.duties_apply():
            return list(hand)
        best = self.winning_play()[1]
        for suit in (suit_of(self.trick[0][1]), self.trumps):
            if cards := [card for card in hand if suit_of(card) == suit]:
                return [card for card in cards if beats(card, best, self.trumps)] or cards
        return list(hand)

    def candidates(self) -> Iterator[Move]:
        """Every move that might be legal now."""
        yield Move("claim")
        for card in self.allowed_cards():
            yield Move("play", card)
            if not self.trick and rank_of(card) in "KQ":
                yield Move("marriage", card)

    def legal_moves(self) -> list[Move]:
        return [move for move in self.candidates() if self.allows(move)]

    def allows(self, move: Move) -> bool:
        try:
            self.check(move)
        except Refusal:
            return False
        return True

    def check(self, move: Move) -> None:
        if self.ended is not None or (self.out_of_cards and move.kind != "claim"):
            raise Refusal(
                say("deal_over", "The deal was over before this move. End the record before it.")
            )
        if move.kind == "claim":
            if self.claimant is None:
                message = say(
                    "claim_out_of_time",
                    "Only someone who has just taken a trick or shown a marriage may claim.",
                )
                raise Refusal(message)
        elif move.card:
            self.check_card(move.card)
            if move.kind == "marriage":
                self.check_marriage(move.card)
        else:
            self.check_own_move(move)

    def check_own_move(self, move: Move) -> None:
        """Check a move that only some games have."""
        raise unknown_move(str(move))

    def check_held(self, card: str) -> None:
        if card not in self.hands[self.turn]:
            message = say(
                "card_not_held",
                "It is the turn of %(side)s, who does not hold %(card)s.",
                side=Ref("side", self.turn),
                card=Ref("card", card),
            )
            raise Refusal(message)

    def check_card(self, card: str) -> None:
        self.check_held(card)
        allowed = self.allowed_cards()
        if card not in allowed:
            raise Refusal(self.broken_duty(card, allowed))

    def broken_duty(self, card: str, allowed: Sequence[str]) -> Message:
        named = {"card": Ref("card", card), "allowed": card_refs(allowed)}
        owed = suit_of(allowed[0])
        if owed == suit_of(card):
            return say(
                "must_beat",
                "%(card)s is too low: a player who can beat the winning card must. "
                "Allowed: %(allowed)s.",
                **named,
            )
        if owed == suit_of(self.trick[0][1]):
            return say(
                "must_follow", "%(card)s does not follow suit. Allowed: %(allowed)s.", **named
            )
        return say(
            "must_trump",
            "%(card)s is not a trump: a player who cannot follow suit must trump. "
            "Allowed: %(allowed)s.",
            **named,
        )

    def check_on_lead(self) -> None:
        if self.trick:
            raise Refusal(say("not_on_lead", "This move is allowed only before leading a card."))

    def check_marriage(self, card: str) -> None:
        self.check_on_lead()
        couple = {"K" + suit_of(card), "Q" + suit_of(card)}
        if card not in couple or not couple <= set(self.hands[self.turn]):
            message = say(
                "no_marriage",
                "A marriage needs the king and queen of one suit in hand, and one of them is led.",
            )
            raise Refusal(message)

    def make(self, move: Move) -> None:
        self.check(move)
        if move.kind == "claim":
            assert self.claimant is not None
            self.ended = self.facts_of_claim(self.claimant)
        elif move.card:
            self.claimant = None
            if move.kind == "marriage":
                in_trumps = suit_of(move.card) == self.trumps
                self.extras[self.turn] += TRUMP_MARRIAGE if in_trumps else MARRIAGE
                self.claimant = self.turn
            self.play(move.card)
        else:
            self.make_own_move(move)

    def make_own_move(self, move: Move) -> None: ...

    def play(self, card: str) -> None:
        self.playable.append(sorted(self.allowed_cards()))
        self.hands[self.turn].remove(card)
        self.trick.append((self.turn, card))
        if len(self.trick) < len(self.players):
            self.turn = self.players[(self.players.index(self.turn) + 1) % len(self.players)]
            return
        winner = self.turn = self.claimant = self.winning_play()[0]
        self.taken[winner] += [played for _, played in self.trick]
        self.trick = []
        self.tricks_done += 1
        self.after_trick(winner)
