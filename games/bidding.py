"""Games in which the highest bidder plays a contract against the rest of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games import bands
from games.asking import refuse_unasked
from games.bands import BAND_VALUES, BANDS, band_fields, need_band, read_band
from games.base import DealScore, Facts, Game, Options, Reach, Scored
from games.bummerl import COUNT_DOWN_RULE, describe_retourschneider
from games.cards import RANKS_20, SCHNAPSEN_VALUES, pack
from games.contracts import Contract
from games.decks import describe_ranks, rank_name
from games.doubling import SPRITZEN, allowed_doublings, fully_doubled, tally_doubled
from games.errors import Refusal
from games.families import SCHNAPSEN
from games.fields import Choice, Field, Flag, Side, Whole, missing
from games.messages import Message, say, term
from games.statistics import Tally, games_won, share
from games.sums import DEALT_AGAIN, award, void_deal

NORMAL, REDEAL = {"normal": term("Normal game")}, {"redeal": term("Dealt again")}
IF_NORMAL, IF_REDEAL = {"contract": tuple(NORMAL)}, {"contract": tuple(REDEAL)}
DETAILS = term("Forehand and exact points")

CONTRACT = Choice("contract", term("Contract"), {}, default="normal")
BY = Side(
    "by",
    term("Declarer"),
    nullable=True,
    nobody=None,
    help=term("In a normal game, whoever named trumps."),
    unless=IF_REDEAL,
)
BETTLER_VALUE = Whole("bettler_value", term("Value of a Bettler"), 1, 1000, default=4)


def contract_facts(contracts: Sequence[Contract]) -> tuple[Field, ...]:
    not_played = {"contract": (*REDEAL, *(each.key for each in contracts if each.is_shown))}
    forehands = (*NORMAL, *(each.key for each in contracts if each.bidder == "forehand"))
    return (
        replace(CONTRACT, choices=NORMAL | {each.key: each.name for each in contracts} | REDEAL),
        replace(BY, suggested_if={"contract": forehands}),
        Flag("won", term("The declarer won"), nullable=True, unless=not_played),
        *band_fields(
            *bands.LOSERS, only_if=IF_NORMAL, unless={"last_trick": (True,)}, folded_under=DETAILS
        ),
        Flag(
            "last_trick",
            term("Decided by the last trick"),
            default=False,
            only_if=IF_NORMAL,
        ),
        SPRITZEN.fact(unless=not_played),
        Side(
            "forehand",
            term("Who named trumps"),
            nullable=True,
            nobody=term("Not noted"),
            unless=IF_REDEAL,
            folded_under=DETAILS,
        ),
    )


class BiddingGame(Game):
    """A declarer who wins scores once. Otherwise every other side scores the same amount."""

    family = SCHNAPSEN
    cards = pack(RANKS_20)
    marks_bummerl = True
    # From the lowest to the highest.
    contracts: tuple[Contract, ...]
    # How the cards are dealt and who bids.
    deal_rule: Message

    def traits_for(self, options: Options) -> Mapping[str, Any]:
        return {"counts_down": options["count_down"]}

    def allowed(self, options: Options) -> list[Contract]:
        allowed = [each for each in self.contracts if each.is_allowed(options)]
        return sorted(allowed, key=lambda each: each.worth(options))

    def contract(self, key: str) -> Contract | None:
        """`None` for the normal game."""
        return next((each for each in self.contracts if each.key == key), None)

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        labels = {each.key: each.label(options) for each in self.allowed(options)}
        contract = replace(CONTRACT, choices=NORMAL | labels | REDEAL)
        return allowed_doublings((contract, *self.facts[1:]), options)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        contract = self.contract(facts["contract"])
        if contract:
            check_contract(contract, facts, options)
        is_shown = contract is not None and contract.is_shown
        refuse_unasked(self.facts, facts, sides, ("won",) if is_shown else ())
        if facts["contract"] in REDEAL:
            return void_deal(sides, DEALT_AGAIN)
        if facts["by"] is None:
            raise missing(BY)
        check_bidder(contract, facts)
        won = is_shown or facts["won"]
        if won is None:
            raise Refusal(say("winner_needed", "Say which side won."), "won")
        if contract:
            reason, value = describe_outcome(contract, won), contract.worth(options)
        elif facts["last_trick"]:
            reason, value = bands.LAST_TRICK_VALUE
        else:
            band = need_band(read_band(facts, self.cards))
            reason, value = BANDS[band], BAND_VALUES[band]
        winners = {facts["by"]} if won else set(range(sides)) - {facts["by"]}
        return award(winners, sides, reason, value, [SPRITZEN.factor(facts["kontra"], options)])

    def reach(self, options: Options) -> Reach:
        most = max(
            each.worth(options) if each.is_shown else fully_doubled(each.worth(options), options)
            for each in self.allowed(options)
        )
        return Reach(most, together=most * (self.usual_table_size - 1))

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        bids = (
            score.points[side] > 0
            for facts, score in deals
            if facts["by"] == side and facts["contract"] not in NORMAL
        )
        return [
            bands.tally_deals_won(deals, side),
            share("contracts_won", term("Contracts made"), bids),
            replace(tally_doubled(deals, side), label=term("Doubled deals won")),
            *super().tally_deals(deals, side),
        ]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [games_won(games, side)]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_20, pattern, SCHNAPSEN_VALUES),
            self.deal_rule,
            say(
                "rule_bidding",
                "Anyone may then bid a contract. A higher value outbids a lower, and the earlier "
                "seat holds an equal one. If nobody bids, forehand plays a normal game. Forehand "
                "leads when there are trumps, and the declarer when there are none.",
            ),
            bands.STRICT_RULE,
            bands.describe_marriage(rank_name("K", pattern), rank_name("Q", pattern)),
            bands.CLAIM_RULE,
            SPRITZEN.describe(options),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        return [
            say(
                "rule_normal_game",
                "A normal game scores 1 if the losers together have 33 or more, 2 if they have "
                "less, and 3 if they have no trick. If nobody claims, the last trick scores 1.",
            ),
            *(each.describe(options) for each in self.allowed(options)),
            say(
                "rule_contract_faults",
                "The word Kontra in a contract’s name is not a doubling. A false claim or a card "
                "that is not allowed loses the deal; in a normal game the director sets its value.",
            ),
            *self.describe_losing(options),
            *describe_retourschneider(options),
            *([COUNT_DOWN_RULE] if options["count_down"] and options["target"] else []),
        ]

    def describe_losing(self, options: Options) -> list[Message]:
        """Who scores for a lost contract, and what a lost game costs."""
        return []

    def house_rules(self, options: Options) -> list[Message]:
        return [
            term("which contracts are allowed"),
            *[term("the value of a Bettler")] * (options["contracts"] != "plain"),
            *[term("the values and rules of the extra contracts")]
            * (options["contracts"] == "all"),
            term("the highest doubling"),
            term("the cost of a false claim or a revoke"),
            *[term("the Retourschneider")] * bool(describe_retourschneider(options)),
        ]


def check_contract(contract: Contract, facts: Facts, options: Options) -> None:
    if not contract.is_allowed(options):
        message = say(
            "contract_not_allowed",
            "These rules have no %(contract)s. Choose another contract, or change the event’s "
            "rules.",
            contract=contract.name,
        )
        raise Refusal(message, "contract")
    if contract.is_shown and (facts["won"] is False or facts["kontra"]):
        message = say(
            "contract_only_shown",
            "A %(contract)s is only shown. Enter it as won and not doubled.",
            contract=contract.name,
        )
        raise Refusal(message, "won" if facts["won"] is False else "kontra")


def check_bidder(contract: Contract | None, facts: Facts) -> None:
    bidder = contract.bidder if contract else "forehand"
    if facts["forehand"] is None or bidder == "anyone":
        return
    if (facts["by"] == facts["forehand"]) != (bidder == "forehand"):
        message = say(
            "wrong_bidder",
            "%(contract)s cannot be played by this side. Check the declarer, and who named trumps.",
            contract=contract.name if contract else NORMAL["normal"],
        )
        raise Refusal(message, "by")


def describe_outcome(contract: Contract, won: bool) -> Message:
    if won:
        return say("contract_made", "%(contract)s made", contract=contract.name)
    return say("contract_lost", "%(contract)s lost", contract=contract.name)
