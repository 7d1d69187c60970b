"""Schnapsen, and what it shares with Sixty-Six."""

from collections.abc import Sequence

from games import bands
from games.bands import BAND_VALUES, BANDS, BEST_BAND, band_fields, need_band, read_band
from games.base import Counting, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_20, SCHNAPSEN_VALUES, pack
from games.checks import check_race
from games.decks import describe_ranks, rank_name
from games.fields import Choice, Field, Flag, Side, missing
from games.messages import Message, say, term
from games.statistics import Tally, share
from games.sums import award

ENDINGS = {
    "claim": term("Claimed 66"),
    "close_won": term("Closed and won"),
    "close_failed": term("Closed and failed"),
    "false_claim": term("False claim"),
    "played_out": term("Played out"),
    "revoke": term("Revoke"),
}
LOST_BY_ACTOR = ("close_failed", "false_claim", "revoke")
REVOKE_VALUE = 3

ENDING = Choice("ending", term("How it ended"), ENDINGS, required=True, preselected="claim")
BY = Side(
    "by",
    term("By whom"),
    nullable=True,
    help=term("Who claimed, closed, won the play-out or broke the rules."),
    nobody=None,
)
BAND_LABELS = (term("The opponent had"), term("The opponent’s points"))
FALSE_CLAIM = Choice(
    "false_claim",
    term("A false claim costs"),
    {
        "standard": term("2, or 3 against no trick"),
        "mirror": term("What it would have won"),
        "flat": term("Always 2"),
    },
    default="standard",
)
SCHNEIDER = Flag("schneider_double", term("A game won to nothing counts twice"), default=False)
SHARP = Flag(
    "sharp",
    term("Sharp rules"),
    default=False,
    help=term("Stricter rules for marriages, the swap and closing."),
)

FALSE_CLAIM_VALUES = {
    "standard": {"33_up": 2, "under_33": 2, "no_trick": 3},
    "mirror": BAND_VALUES,
    "flat": dict.fromkeys(BANDS, 2),
}
FAILED_CLOSE_VALUES = FALSE_CLAIM_VALUES["standard"]
FALSE_CLAIM_RULES = {
    "standard": say(
        "rule_false_claim_standard",
        "A false claim gives the opponent 2, or 3 if the opponent has no trick yet.",
    ),
    "mirror": say(
        "rule_false_claim_mirror", "A false claim gives the opponent what it would have won."
    ),
    "flat": say("rule_false_claim_flat", "A false claim gives the opponent 2."),
}
STOCK_RULE = say(
    "rule_stock",
    "While there are cards to draw, play what you like. Whoever takes the trick draws first and "
    "leads. When the stock is closed or used up, you must win the trick in the suit led if you "
    "can, or else follow suit; with none of that suit you must trump if you can.",
)


class Schnapsen(Game):
    key = "schnapsen"
    name = term("Schnapsen")
    summary = term("Two players, 20 cards. If your Schnapsen has 24 cards, choose Sixty-Six.")
    table_sizes = range(2, 3)
    usual_table_size = 2
    ranks = RANKS_20
    cards = pack(RANKS_20)
    counts_down = True
    counting = Counting(trick_size=2)
    facts = (ENDING, BY, *band_fields(*BAND_LABELS, unless={"ending": ("played_out", "revoke")}))
    own_options: tuple[Field, ...] = (FALSE_CLAIM, SCHNEIDER, SHARP)
    presets = {
        "classic": Preset(term("One game to 7"), {"target": 7}),
        "tournament": Preset(
            term("Tournament: two games to win, sharp rules"),
            {"target": 7, "wins": 2, "false_claim": "mirror", "sharp": True},
        ),
    }

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        ending, by = facts["ending"], facts["by"]
        if by is None:
            raise missing(BY)
        reason, value = self.value(ending, read_band(facts, self.cards), options)
        return award({1 - by if ending in LOST_BY_ACTOR else by}, sides, reason, value)

    def value(self, ending: str, band: str | None, options: Options) -> tuple[Message, int]:
        if ending == "revoke":
            return term("revoke"), REVOKE_VALUE
        if ending == "played_out":
            return self.value_played_out(band)
        band = need_band(band)
        if ending == "claim":
            return BANDS[band], BAND_VALUES[band]
        if ending == "close_won":
            return say("close_won", "closed, %(band)s", band=BANDS[band]), BAND_VALUES[band]
        if ending == "close_failed":
            reason = say("close_failed", "failed close against %(band)s", band=BANDS[band])
            return reason, FAILED_CLOSE_VALUES[band]
        reason = say("false_claim", "false claim against %(band)s", band=BANDS[band])
        return reason, FALSE_CLAIM_VALUES[options["false_claim"]][band]

    def value_played_out(self, band: str | None) -> tuple[Message, int]:
        return term("last trick"), 1

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_race(totals, options, best_deal=BEST_BAND)

    def reach(self, options: Options) -> Reach:
        return Reach(BEST_BAND, together=BEST_BAND)

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        return 2 if options["schneider_double"] and min(totals) == 0 < max(totals) else 1

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        own = [facts["ending"] for facts, _ in deals if facts["by"] == side]
        return [
            share("deals_won", term("Deals won"), (score.points[side] > 0 for _, score in deals)),
            Tally("closes_made", term("Closes made"), own.count("close_won")),
            Tally("closes_failed", term("Closes failed"), own.count("close_failed")),
            Tally("false_claims", term("False claims"), own.count("false_claim")),
        ]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [
            Tally("bummerl_given", term("Bummerl given"), games[side]),
            Tally("bummerl_taken", term("Bummerl taken"), games[1 - side]),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            describe_ranks(self.ranks, pattern, SCHNAPSEN_VALUES),
            say(
                "rule_schnapsen_deal",
                "Deal %(hand)s cards each and turn one up under the stock. It shows the trump "
                "suit and is the last to be drawn.",
                hand=len(self.ranks),
            ),
            STOCK_RULE,
            bands.describe_marriage(rank_name("K", pattern), rank_name("Q", pattern)),
            *self.describe_lead(options, pattern),
            bands.CLAIM_RULE,
        ]

    def describe_lead(self, options: Options, pattern: str) -> list[Message]:
        rules = [
            say(
                "rule_schnapsen_lead",
                "Before any lead while the stock is open, you may exchange the lowest trump "
                "(%(rank)s) for the card turned up, and you may close the stock. Marriages are "
                "still allowed afterwards.",
                rank=rank_name("J", pattern),
            )
        ]
        if options["sharp"]:
            rules.append(
                say(
                    "rule_sharp",
                    "Sharp rules: you need a trick before you show a marriage, and you must lead "
                    "its king. With one face-down card left, nobody exchanges or closes.",
                )
            )
        return rules

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [
            bands.BAND_RULE,
            *self.describe_endings(),
            say(
                "rule_failed_close",
                "If you close and miss 66, or your opponent claims first, your opponent scores 2, "
                "or 3 if they had no trick when you closed.",
            ),
            FALSE_CLAIM_RULES[options["false_claim"]],
            say("rule_revoke", "Playing a card that is not allowed gives the opponent 3."),
        ]
        if options["schneider_double"]:
            rules.append(
                say("rule_schneider", "A game in which the loser scores nothing counts as two.")
            )
        return rules

    def describe_endings(self) -> list[Message]:
        return [
            say(
                "rule_schnapsen_endings",
                "After a close, what counts is what the opponent held at that moment. If nobody "
                "closes or claims, the last trick scores 1.",
            ),
            say(
                "rule_bummerl",
                "Scores are written counting down to 0, and the loser of a game gets a Bummerl.",
            ),
        ]
