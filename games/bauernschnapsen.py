"""Bauernschnapsen: two fixed pairs bid for contracts, to 24."""

from collections.abc import Sequence
from dataclasses import replace

from games import bummerl
from games.base import Counting, Course, Options, Preset
from games.bidding import BETTLER_VALUE, BiddingGame, contract_facts
from games.checks import check_race
from games.contracts import CONTRACTS_OPTION, usual_contracts
from games.doubling import SPRITZEN
from games.fields import Whole
from games.messages import Message, say, term


class Bauernschnapsen(BiddingGame):
    key = "bauernschnapsen"
    name = term("Bauernschnapsen")
    summary = term("Two fixed pairs, 20 cards. Bid a Bettler, a Schnapser or a Gang.")
    other_names = ("Viererschnapsen", "Bauernschnapser")
    table_sizes = range(2, 3)
    usual_table_size = 2
    team_sizes = (2,)
    counting = Counting(trick_size=4)
    contracts = usual_contracts(schnapser_tricks=3)
    facts = contract_facts(contracts)
    own_options = (
        CONTRACTS_OPTION,
        BETTLER_VALUE,
        Whole("kontraschnapser_value", term("Value of a Kontraschnapser"), 1, 1000, default=12),
        SPRITZEN.option(3),
        replace(bummerl.SCHNEIDER, default=True),
        bummerl.RETOURSCHNEIDER,
        bummerl.COUNT_DOWN,
    )
    presets = {
        "classic": Preset(term("One game to 24"), {"target": 24}),
        "all_contracts": Preset(
            term("To 24, all contracts and Retourschneider"),
            {"target": 24, "contracts": "all", "retourschneider": True},
        ),
        "two_bummerl": Preset(term("To 24, two Bummerl to win"), {"target": 24, "wins": 2}),
    }
    deal_rule = say(
        "rule_bauernschnapsen_deal",
        "Partners sit opposite each other, and play runs clockwise. Deal five cards each, three "
        "and then two. Forehand, after the dealer, names trumps from the first three cards, or "
        "has one of the last two turned up to decide. In a Bettler the declarer’s partner lays "
        "the hand aside.",
    )

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_race(totals, options, self.reach(options).most)

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        return bummerl.schneider_games(totals, options)

    def games_for_course(self, course: Course, options: Options) -> int:
        if bummerl.is_retourschneider(course, options):
            return bummerl.RETOURSCHNEIDER_MARKS
        return super().games_for_course(course, options)

    def most_games_for_win(self, options: Options, sides: int) -> int:
        if options["retourschneider"]:
            return bummerl.RETOURSCHNEIDER_MARKS
        return super().most_games_for_win(options, sides)

    def describe_losing(self, options: Options) -> list[Message]:
        rule = say(
            "rule_bauernschnapsen_losing",
            "Partners share one total. If a contract is lost, the other pair scores its value. "
            "The losers of a game get a Bummerl.",
        )
        return [rule, *bummerl.describe_schneider(options)]

    def house_rules(self, options: Options) -> list[Message]:
        return [*super().house_rules(options), term("the value of a Kontraschnapser")]
