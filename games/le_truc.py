"""Le Truc: three cards each, and a stake that rises by bluff."""

from collections.abc import Sequence
from dataclasses import replace

from games.base import MOST_POINTS, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_32, pack
from games.checks import check_race
from games.decks import describe_ranks
from games.errors import Refusal
from games.fields import Choice, Field, Flag, Side, Whole
from games.messages import Message, say, say_count, term
from games.statistics import Tally, share
from games.sums import award, void_deal

RANKING = "78AKQJT9"

RAISES = Whole("raises", term("Raises accepted"), 0, 500, default=0)


def stake(raises: int, options: Options) -> int:
    return 1 << raises if options["ladder"] == "double" else max(1, 2 * raises)


def most_raises(options: Options) -> int:
    """The raise that takes the stake to the target is the last."""
    ceiling = options["target"] or MOST_POINTS
    return next((n for n in range(RAISES.most) if stake(n, options) >= ceiling), RAISES.most)


class LeTruc(Game):
    key = "le_truc"
    name = term("Le Truc")
    summary = term("Two players or two pairs, 32 cards. Three tricks and a great deal of bluff.")
    other_names = ("Trut", "Truka")
    table_sizes = range(2, 3)
    usual_table_size = 2
    team_sizes = (1, 2)
    cards = pack(RANKS_32)
    facts = (
        Side(
            "winner",
            term("Winner"),
            required=True,
            nullable=True,
            help=term("Nobody wins when all three tricks are spoilt."),
        ),
        RAISES,
        Flag("folded", term("The loser refused a raise"), default=False),
    )
    own_options = (
        Choice(
            "ladder",
            term("Each raise"),
            {"double": term("Doubles: 1, 2, 4, 8"), "two_more": term("Adds two: 1, 2, 4, 6")},
            default="double",
        ),
    )
    presets = {
        "rubber": Preset(term("Rubber: two games to 12"), {"target": 12, "wins": 2}),
        "single": Preset(term("One game to 12"), {"target": 12}),
    }

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        raises = replace(RAISES, most=most_raises(options))
        return tuple(raises if field is RAISES else field for field in self.facts)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        raises, folded, most = facts["raises"], facts["folded"], most_raises(options)
        if raises + folded > most:
            message = say(
                "stake_at_target",
                "A stake of %(stake)s cannot be raised any further. Enter fewer raises.",
                stake=stake(most, options),
            )
            raise Refusal(message, "raises" if raises > most else "folded")
        if facts["winner"] is None:
            if folded:
                message = say(
                    "fold_has_winner",
                    "When a raise is refused, the raiser wins. Choose the winner.",
                )
                raise Refusal(message, "folded")
            return void_deal(sides, term("three spoilt tricks: the deal does not count"))
        return award({facts["winner"]}, sides, explain(raises, folded), stake(raises, options))

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_race(totals, options, self.reach(options).most)

    def reach(self, options: Options) -> Reach:
        most = stake(most_raises(options), options)
        return Reach(most, together=most)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        results = [(facts, facts["winner"] == side) for facts, _ in deals]
        raised = (won for facts, won in results if facts["raises"])
        folds = [won for facts, won in results if facts["folded"]]
        return [
            share("deals_won", term("Deals won"), (won for _, won in results)),
            share("raised_won", term("Raised deals won"), raised),
            Tally("folds_forced", term("Opponents scared off"), folds.count(True)),
            Tally("folds", term("Raises refused"), folds.count(False)),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(RANKING, pattern),
            say(
                "rule_truc_tricks",
                "Deal three cards each. Suits mean nothing: the highest card takes the trick, and "
                "two tricks win the deal.",
            ),
            say(
                "rule_truc_spoilt",
                "When both sides play equally high, the trick is spoilt and the lead stays where "
                "it was. It belongs to the side that takes the first trick with a winner. If all "
                "three are spoilt, the deal does not count.",
            ),
            say(
                "rule_truc_raise",
                "Before playing a card you may offer to raise the stake. The other side accepts "
                "or gives up the deal.",
            ),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [
            say(
                "rule_truc_stake",
                "The winner scores the last stake that both sides accepted. It climbs like this: "
                "%(stakes)s and so on.",
                stakes=[stake(raises, options) for raises in range(4)],
            )
        ]
        if target := options["target"]:
            rules.append(
                say("rule_truc_limit", "Raising stops at %(target)s or more.", target=target)
            )
        return rules


def explain(raises: int, folded: bool) -> Message:
    if not raises:
        return term("first raise refused") if folded else term("no raise")
    if folded:
        return say_count(
            "truc_folded",
            "%(count)s raise accepted, the next refused",
            "%(count)s raises accepted, the next refused",
            raises,
        )
    return say_count("truc_raises", "%(count)s raise accepted", "%(count)s raises accepted", raises)
