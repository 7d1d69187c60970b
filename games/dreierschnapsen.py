"""Dreierschnapsen: the highest bidder takes the talon and plays alone against two."""

from collections.abc import Sequence

from games import bummerl
from games.base import Counting, Course, Facts, Options, Preset
from games.bidding import BETTLER_VALUE, REDEAL, BiddingGame, contract_facts
from games.checks import check_not_negative
from games.contracts import CONTRACTS_OPTION, Contract, usual_contracts
from games.doubling import SPRITZEN
from games.messages import Message, say, term


class Dreierschnapsen(BiddingGame):
    key = "dreierschnapsen"
    name = term("Dreierschnapsen")
    summary = term("Three players, 20 cards. The highest bidder takes the talon and plays alone.")
    other_names = ("Talonschnapsen",)
    table_sizes = range(3, 4)
    usual_table_size = 3
    counting = Counting(trick_size=3)
    contracts = (
        *usual_contracts(schnapser_tricks=4),
        Contract(
            "damengang",
            term("Damengang"),
            7,
            term("A Gang in the order queen, jack, ace, ten, king."),
            first_in="all",
        ),
        Contract(
            "koenigsgang",
            term("Königsgang"),
            8,
            term("A Gang in the order king, queen, jack, ace, ten."),
            first_in="all",
        ),
    )
    facts = contract_facts(contracts)
    own_options = (
        CONTRACTS_OPTION,
        BETTLER_VALUE,
        SPRITZEN.option(3),
        bummerl.RETOURSCHNEIDER,
        bummerl.COUNT_DOWN,
    )
    presets = {
        "classic": Preset(term("One game to 24"), {"target": 24}),
        "series": Preset(term("Series: everyone deals twice"), {"circuits": 2}),
    }
    deal_rule = say(
        "rule_dreierschnapsen_deal",
        "Deal six cards each, three at a time, and two face down as the talon. Forehand, after "
        "the dealer, names trumps from the first three cards. Once the bidding is over, the "
        "declarer takes the talon, lays two cards away and plays alone.",
    )

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_not_negative(totals)

    def suggest(self, earlier: Sequence[Facts], sides: int) -> Facts:
        """Forehand passes round the table. A deal that shows who had it sets the count right."""
        forehand = 0
        for facts in earlier:
            key = facts.get("contract", "normal")
            if key in REDEAL:
                continue
            contract = self.contract(key)
            if facts.get("forehand") is not None:
                forehand = facts["forehand"]
            elif contract is None or contract.bidder == "forehand":
                forehand = facts["by"]
            forehand = (forehand + 1) % sides
        return {"by": forehand}

    def count_bummerl(
        self, games: Sequence[int], courses: Sequence[Course], options: Options
    ) -> list[int] | None:
        if not options["target"]:
            return None
        if not courses:
            return super().count_bummerl(games, courses, options)
        return list(map(sum, zip(*(marks_for(each, options) for each in courses), strict=True)))

    def describe_losing(self, options: Options) -> list[Message]:
        rules = [
            say(
                "rule_dreierschnapsen_losing",
                "If the declarer loses, each defender scores the full value. One defender’s "
                "doubling binds both.",
            )
        ]
        if options["target"]:
            rules.append(
                say(
                    "rule_dreierschnapsen_bummerl",
                    "Everyone left under %(target)s gets a Bummerl, or two with no points at all. "
                    "The winner is credited one game.",
                    target=options["target"],
                )
            )
        return rules

    def house_rules(self, options: Options) -> list[Message]:
        at_target = [term("what settles a level lead"), term("crediting the winner one game")]
        return [
            *super().house_rules(options),
            term("one defender’s doubling binding both"),
            *at_target * bool(options["target"]),
        ]


def marks_for(course: Course, options: Options) -> list[int]:
    target, final = options["target"], course[-1]
    usual = bummerl.RETOURSCHNEIDER_MARKS if bummerl.is_retourschneider(course, options) else 1
    # A game that ends at a limit of deals is won short of the target.
    safe = min(target, max(final))
    return [0 if total >= safe else usual if total else bummerl.SCHNEIDER_MARKS for total in final]
