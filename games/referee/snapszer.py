"""Snapszer: a called card, a secret partner, the announcement and the doublings."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from games.base import Facts, Options
from games.cards import suit_of
from games.doubling import KONTRA
from games.errors import Refusal
from games.messages import Ref, say
from games.referee.moves import Move
from games.referee.tricks import TrickPlay

REKONTRA = 2


class SnapszerPlay(TrickPlay):
    def __init__(
        self,
        hands: Sequence[Sequence[str]],
        caller: int,
        called_card: str,
        options: Options,
        false_claim_band: str | None = None,
    ) -> None:
        super().__init__(hands, caller, suit_of(called_card), options)
        self.caller = caller
        self.called_card = called_card
        self.false_claim_band = false_claim_band
        self.holder = next(side for side, hand in enumerate(hands) if called_card in hand)
        self.callers = {caller, self.holder}
        self.opponents = set(self.players) - self.callers
        self.kontra = 0
        self.announcer: int | None = None

    @property
    def revealed(self) -> bool:
        return self.called_card not in self.hands[self.holder]

    def duties_apply(self) -> bool:
        return True

    def counts_with(self, side: int) -> Collection[int]:
        if not self.revealed:
            return (side,)
        return self.callers if side in self.callers else self.opponents

    def candidates(self) -> Iterator[Move]:
        yield from super().candidates()
        if not self.tricks_done:
            yield from (Move("snapszer"), Move("throw_in"))
        if self.tricks_done <= 1 and not self.trick:
            yield from (Move("kontra", side=side) for side in self.players)

    def check_card(self, card: str) -> None:
        super().check_card(card)
        if self.announcer == self.turn != self.caller and not self.revealed:
            self.check_shows_called_card(card == self.called_card)

    def check_shows_called_card(self, shows_it: bool) -> None:
        if not shows_it:
            message = say(
                "snapszer_out_of_time",
                "Snapszer is announced by the caller before the first lead, or by the partner "
                "while playing the called card to the first trick.",
            )
            raise Refusal(message)

    def check_own_move(self, move: Move) -> None:
        if move.kind == "kontra":
            self.check_doubling(move.side)
        elif move.kind == "snapszer":
            if self.announcer is not None:
                raise Refusal(say("snapszer_twice", "Snapszer has been announced already."))
            if self.playable:
                may_play_it = self.called_card in self.allowed_cards()
                self.check_shows_called_card(may_play_it and not self.tricks_done)
        elif move.kind == "throw_in":
            if self.playable or self.kontra or self.announcer is not None:
                message = say(
                    "throw_in_too_late",
                    "The caller may throw in only before any card, Kontra or Snapszer.",
                )
                raise Refusal(message)
        else:
            super().check_own_move(move)

    def check_doubling(self, side: int) -> None:
        if self.kontra == max(KONTRA.steps):
            raise Refusal(say("ladder_ends", "No doubling is higher than the last one said."))
        step = self.kontra + 1
        KONTRA.check(step, self.options)
        named = {"said": KONTRA.steps[step]}
        if step < REKONTRA or self.options["doubling"] == "before_play":
            if self.playable:
                message = say("kontra_too_late", "%(said)s comes before the first card.", **named)
                raise Refusal(message)
        elif self.tricks_done != 1 or self.trick:
            message = say(
                "rekontra_out_of_time", "%(said)s comes straight after the first trick.", **named
            )
            raise Refusal(message)
        answering = {self.caller} if step == REKONTRA else self.callers
        entitled = self.opponents if step % 2 else answering
        if side not in entitled:
            message = say(
                "kontra_by_wrong_side",
                "%(said)s may be said only by: %(sides)s.",
                sides=[Ref("side", each) for each in sorted(entitled)],
                **named,
            )
            raise Refusal(message)

    def make_own_move(self, move: Move) -> None:
        if move.kind == "kontra":
            self.kontra += 1
        elif move.kind == "snapszer":
            self.announcer, self.claimant = self.turn, None
        else:
            self.ended = self.facts_for("thrown_in", won=False)

    def after_trick(self, winner: int) -> None:
        if self.announcer is not None and winner in self.opponents:
            self.ended = self.facts_for("snapszer", won=False)

    def facts_of_claim(self, side: int) -> Facts:
        is_true = self.has_66(side)
        won = (side in self.callers) == is_true
        if self.announcer is not None:
            return self.facts_for("snapszer", won=won)
        if is_true and side == self.caller and not self.revealed:
            others = self.count(set(self.players) - {side})
            return self.facts_for("early_claim", won=True, **others.as_facts())
        if not is_true and self.false_claim_band:
            return self.facts_for("claim", won=won, band=self.false_claim_band)
        return self.facts_by_band("claim", won=won)

    def facts_of_last_trick(self, winner: int) -> Facts:
        if self.announcer is not None:
            return self.facts_for("snapszer", won=True)
        return self.facts_by_band("last_trick", won=winner in self.callers)

    def facts_by_band(self, ending: str, *, won: bool) -> Facts:
        losers = self.count(self.opponents if won else self.callers)
        return self.facts_for(ending, won=won, **losers.as_facts())

    def facts_for(self, ending: str, **outcome: Any) -> Facts:
        resting = set(range(len(self.hands))) - set(self.players)
        return {
            "caller": self.caller,
            "partner": None if self.holder == self.caller else self.holder,
            "ending": ending,
            **outcome,
            "kontra": self.kontra,
            "called_card": self.called_card,
            **({"sitting_out": resting.pop()} if resting else {}),
        }
