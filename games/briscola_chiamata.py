"""Briscola Chiamata: five players, an auction and a called partner."""

from collections.abc import Sequence

from games.base import DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.briscola import NO_SINGLE_POINT
from games.cards import BRISCOLA_VALUES, POINTS_IN_PACK, RANKS_40, pack
from games.checks import check_zero_sum
from games.decks import describe_ranks
from games.errors import Refusal
from games.families import BRISCOLA
from games.fields import Flag, Side, Whole
from games.messages import Message, say, term
from games.partners import PARTNER, check_partner, tally_calls, tally_partners
from games.statistics import Tally, average
from games.sums import worked_sum

LOWEST_BID = 61
LONE_SHARE = 4
CAPPOTTO = 2
# Each step that a bid reaches adds one to the multiplier.
BID_STEPS = (71, 81, 91, 101)


class BriscolaChiamata(Game):
    key = "briscola_chiamata"
    name = term("Briscola Chiamata")
    summary = term("Five players, 40 cards. The highest bidder calls a card to find a partner.")
    family = BRISCOLA
    pattern = "italian"
    other_names = ("Briscola in cinque", "Briscola Bastarda")
    table_sizes = range(5, 6)
    usual_table_size = 5
    cards = pack(RANKS_40)
    facts = (
        Side("caller", term("Caller"), required=True),
        PARTNER,
        Whole("bid", term("Bid"), LOWEST_BID, POINTS_IN_PACK, default=LOWEST_BID),
        Whole("points", term("Points of the caller’s side"), 0, POINTS_IN_PACK, required=True),
    )
    own_options = (Flag("bid_steps", term("High bids multiply the score"), default=True),)
    presets = {"classic": Preset(term("Ten deals"), {"deals": 10})}

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        check_partner(facts)
        bid, taken, partner = facts["bid"], facts["points"], facts["partner"]
        if taken in (1, POINTS_IN_PACK - 1):
            raise Refusal(NO_SINGLE_POINT, "points")
        step = 1 + sum(bid >= each for each in BID_STEPS) if options["bid_steps"] else 1
        cappotto = CAPPOTTO if taken in (0, POINTS_IN_PACK) else 1
        if taken >= bid:
            sign, reason = 1, say("bid_made", "%(bid)s bid, %(taken)s made", bid=bid, taken=taken)
        else:
            sign = -1
            reason = say("bid_missed", "%(bid)s bid, only %(taken)s made", bid=bid, taken=taken)
        caller_share = LONE_SHARE if partner is None else 2
        shares = {facts["caller"]: caller_share, partner: 1}
        points = tuple(sign * step * cappotto * shares.get(side, -1) for side in range(sides))
        factors = [(term("high bid"), step), (term("cappotto"), cappotto)]
        return DealScore(points, worked_sum(reason, sign * caller_share, factors), step * cappotto)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_zero_sum(totals, "totals")

    def reach(self, options: Options) -> Reach:
        step = 1 + len(BID_STEPS) if options["bid_steps"] else 1
        most = LONE_SHARE * step * CAPPOTTO
        return Reach(most, -most)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        bids = (facts["bid"] for facts, _ in deals if facts["caller"] == side)
        return [
            *tally_calls(deals, side),
            average("bid", term("Average bid"), bids),
            *super().tally_deals(deals, side),
            *tally_partners(deals, side),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKS_40, pattern, BRISCOLA_VALUES),
            say(
                "rule_chiamata_call",
                "Deal all the cards, eight each. Bid the points your side will take, from 61 up. "
                "Whoever bids highest calls a card. That sets trumps, and its holder becomes the "
                "secret partner. Naming your own card means playing alone.",
            ),
            say(
                "rule_chiamata_tricks",
                "Play any card you like. The best trump takes the trick, or else the best card of "
                "the suit led.",
            ),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [
            say(
                "rule_chiamata_shares",
                "If the bid is made, each opponent loses 1, the partner gains 1 and the caller "
                "gains 2, or 4 when alone. If it is missed, gains and losses change places.",
            )
        ]
        if options["bid_steps"]:
            rules.append(
                say(
                    "rule_bid_steps",
                    "Bids from 71 count ×2, from 81 ×3, from 91 ×4 and from 101 ×5.",
                )
            )
        return [
            *rules,
            say("rule_cappotto", "When one side takes all 120, the deal counts double."),
        ]
