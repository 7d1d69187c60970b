"""The contracts of Bauernschnapsen and Dreierschnapsen: their values, and who may bid them."""

from dataclasses import dataclass
from typing import Literal

from games.base import Options
from games.fields import Choice
from games.messages import Message, say, term

# Each set holds the contracts of those before it.
SETS = {
    "plain": term("Without Bettler and Zehnergang"),
    "standard": term("The usual ones"),
    "all": term("All, with the extras"),
}
CONTRACTS_OPTION = Choice("contracts", term("Contracts"), SETS, default="standard")

BIDDERS = {
    "anyone": say("rule_bid_anyone", "Anyone may bid it."),
    "forehand": say("rule_bid_forehand", "Only the side that named trumps may bid it."),
    "others": say("rule_bid_others", "Only an opponent of whoever named trumps may bid it."),
}


@dataclass(frozen=True)
class Contract:
    """An option named after the contract, such as `bettler_value`, replaces its `value`."""

    key: str
    name: Message
    value: int
    task: Message
    bidder: Literal["anyone", "forehand", "others"] = "anyone"
    first_in: Literal["plain", "standard", "all"] = "plain"
    # Won by showing the hand, so it is neither lost nor doubled.
    is_shown: bool = False

    def is_allowed(self, options: Options) -> bool:
        return list(SETS).index(self.first_in) <= list(SETS).index(options["contracts"])

    def worth(self, options: Options) -> int:
        return int(options.get(f"{self.key}_value", self.value))

    def label(self, options: Options) -> Message:
        params = {"name": self.name, "value": self.worth(options)}
        return Message("contract", "%(name)s (%(value)s)", params)

    def describe(self, options: Options) -> Message:
        params = {"label": self.label(options), "task": self.task, "who": BIDDERS[self.bidder]}
        return Message("rule_contract", "%(label)s: %(task)s %(who)s", params)


def usual_contracts(schnapser_tricks: int) -> tuple[Contract, ...]:
    """Those that both games have."""
    schnapser = say(
        "task_schnapser",
        "Reach 66 within the first %(tricks)s tricks, taking each of them yourself.",
        tricks=schnapser_tricks,
    )
    every_trick = term("Take every trick yourself, with trumps.")
    return (
        Contract(
            "bettler",
            term("Bettler"),
            4,
            term("Take no trick. There are no trumps."),
            first_in="standard",
        ),
        Contract(
            "assbettler",
            term("Assbettler"),
            5,
            term("A Bettler with an ace in your hand."),
            first_in="all",
        ),
        Contract("schnapser", term("Schnapser"), 6, schnapser, "forehand"),
        Contract("gang", term("Gang"), 9, term("Take every trick yourself, without trumps.")),
        Contract(
            "zehnergang",
            term("Zehnergang"),
            10,
            term("A Gang in which the ace ranks lowest."),
            first_in="standard",
        ),
        Contract("kontraschnapser", term("Kontraschnapser"), 12, schnapser, "others"),
        Contract("bauernschnapser", term("Bauernschnapser"), 12, every_trick, "forehand"),
        Contract(
            "farbenringerl",
            term("Farbenringerl"),
            18,
            term("Show all five cards of a suit that is not trumps. It cannot be lost or doubled."),
            first_in="all",
            is_shown=True,
        ),
        Contract("kontrabauernschnapser", term("Kontrabauernschnapser"), 24, every_trick, "others"),
        Contract(
            "herrenschnapser",
            term("Herrenschnapser"),
            24,
            term("Show all five trumps. It cannot be lost or doubled."),
            "forehand",
            first_in="all",
            is_shown=True,
        ),
    )
