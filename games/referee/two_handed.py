"""Schnapsen and Sixty-Six: a stock to draw from, to swap with and to close."""

from collections.abc import Iterator, Sequence

from games.bands import LAST_TRICK
from games.base import Facts, Options
from games.cards import rank_of, suit_of
from games.errors import Refusal
from games.messages import Ref, say
from games.referee.moves import Move
from games.referee.tricks import Count, TrickPlay


class TwoHandedPlay(TrickPlay):
    lowest_rank: str

    def __init__(
        self, hands: Sequence[Sequence[str]], stock: Sequence[str], leader: int, options: Options
    ) -> None:
        super().__init__(hands, leader, suit_of(stock[-1]), options)
        self.stock = list(stock)
        self.closer: int | None = None
        self.opponent_at_closing = Count(0, has_trick=False)

    @property
    def lowest_trump(self) -> str:
        return self.lowest_rank + self.trumps

    def duties_apply(self) -> bool:
        return self.closer is not None or not self.stock

    def after_trick(self, winner: int) -> None:
        if not self.duties_apply():
            for side in (winner, 1 - winner):
                self.hands[side].append(self.stock.pop(0))

    def candidates(self) -> Iterator[Move]:
        yield from super().candidates()
        if not self.trick:
            yield from (Move("swap"), Move("close"))

    def check_own_move(self, move: Move) -> None:
        if move.kind not in ("swap", "close"):
            super().check_own_move(move)
        self.check_on_lead()
        if self.duties_apply():
            raise Refusal(say("stock_not_open", "The stock is already closed or used up."))
        self.check_stock_move()
        if move.kind == "swap" and self.lowest_trump not in self.hands[self.turn]:
            message = say(
                "swap_needs_lowest_trump",
                "Only the holder of %(card)s may swap it for the card turned up.",
                card=Ref("card", self.lowest_trump),
            )
            raise Refusal(message)

    def check_stock_move(self) -> None:
        """The game's own limit on swapping and closing."""

    def make_own_move(self, move: Move) -> None:
        self.claimant = None
        if move.kind == "close":
            self.closer = self.turn
            self.opponent_at_closing = self.count([1 - self.turn])
        else:
            hand = self.hands[self.turn]
            hand[hand.index(self.lowest_trump)] = self.stock[-1]
            self.stock[-1] = self.lowest_trump

    def facts_of_claim(self, side: int) -> Facts:
        is_true = self.has_66(side)
        if side == self.closer or (is_true and self.closer is not None):
            return self.facts_of_close(made=is_true and side == self.closer)
        ending = "claim" if is_true else "false_claim"
        return {"ending": ending, "by": side, **self.count([1 - side]).as_facts()}

    def facts_of_last_trick(self, winner: int) -> Facts:
        if self.closer is None:
            return self.facts_of_play_out(winner)
        return self.facts_of_close(made=winner == self.closer and self.has_66(winner))

    def facts_of_close(self, *, made: bool) -> Facts:
        assert self.closer is not None
        count = self.beaten_by_close(1 - self.closer) if made else self.opponent_at_closing
        ending = "close_won" if made else "close_failed"
        return {"ending": ending, "by": self.closer, **count.as_facts()}

    def beaten_by_close(self, opponent: int) -> Count:
        return self.opponent_at_closing

    def facts_of_play_out(self, winner: int) -> Facts:
        return {"ending": "played_out", "by": winner}


class SchnapsenPlay(TwoHandedPlay):
    lowest_rank = "J"

    def check_stock_move(self) -> None:
        if self.options["sharp"] and len(self.stock) == 2:
            message = say(
                "sharp_last_card",
                "Under sharp rules nobody swaps or closes with one face-down card left.",
            )
            raise Refusal(message)

    def check_marriage(self, card: str) -> None:
        super().check_marriage(card)
        if not self.options["sharp"]:
            return
        if not self.taken[self.turn]:
            message = say("sharp_needs_trick", "Under sharp rules a marriage needs a trick first.")
            raise Refusal(message)
        if rank_of(card) != "K":
            message = say("sharp_leads_king", "Under sharp rules the king of a marriage is led.")
            raise Refusal(message)


class SixtySixPlay(TwoHandedPlay):
    lowest_rank = "9"

    def check_stock_move(self) -> None:
        if not self.taken[self.turn]:
            message = say(
                "needs_trick", "In Sixty-Six a player swaps or closes only after a trick."
            )
            raise Refusal(message)

    def check_marriage(self, card: str) -> None:
        super().check_marriage(card)
        if self.duties_apply():
            message = say(
                "marriage_too_late",
                "In Sixty-Six no marriage is shown once the stock is closed or used up.",
            )
            raise Refusal(message)

    def after_trick(self, winner: int) -> None:
        super().after_trick(winner)
        if self.out_of_cards and self.closer is None:
            self.extras[winner] += LAST_TRICK

    def beaten_by_close(self, opponent: int) -> Count:
        return self.count([opponent])

    def facts_of_play_out(self, winner: int) -> Facts:
        counts = [self.count([side]) for side in self.players]
        if counts[0].points == counts[1].points:
            return {"ending": "draw"}
        ahead = int(counts[1].points > counts[0].points)
        return {"ending": "played_out", "by": ahead, **counts[1 - ahead].as_facts()}
