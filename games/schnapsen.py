"""Schnapsen, and what it shares with Sixty-Six."""

from collections.abc import Sequence

from games import bands, two_handed
from games.bands import BEST_BAND, band_fields, read_band
from games.base import Counting, DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.bummerl import COUNT_DOWN_RULE, SCHNEIDER, describe_schneider, schneider_games
from games.cards import RANKS_20, pack
from games.checks import check_race
from games.decks import rank_name
from games.families import SCHNAPSEN
from games.fields import Field, Flag
from games.messages import Message, say, term
from games.statistics import Tally
from games.sums import award
from games.two_handed import BAND_LABELS, BY, ENDING, FALSE_CLAIM

SHARP = Flag(
    "sharp",
    term("Sharp rules"),
    default=False,
    help=term("Stricter rules for marriages, the swap and closing."),
)


class Schnapsen(Game):
    key = "schnapsen"
    name = term("Schnapsen")
    summary = term("Two players, 20 cards. If your Schnapsen has 24 cards, choose Sixty-Six.")
    family = SCHNAPSEN
    other_names: tuple[str, ...] = ("Zweierschnapsen", "Schnapser")
    table_sizes = range(2, 3)
    usual_table_size = 2
    ranks = RANKS_20
    cards = pack(RANKS_20)
    counts_down = True
    stops_at_target = True
    marks_bummerl = True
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
        winner = two_handed.winner_of(facts)
        reason, value = self.value(facts["ending"], read_band(facts, self.cards), options)
        return award({winner}, sides, reason, value)

    def value(self, ending: str, band: str | None, options: Options) -> tuple[Message, int]:
        return two_handed.ending_value(ending, band, options)

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        check_race(totals, options, best_deal=BEST_BAND)

    def reach(self, options: Options) -> Reach:
        return Reach(BEST_BAND, together=BEST_BAND)

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        return schneider_games(totals, options)

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        return two_handed.tally_endings(deals, side)

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [Tally("bummerl_given", term("Bummerl given"), games[side])]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        lead = self.describe_lead(options, pattern)
        return two_handed.describe_stock_play(self.ranks, len(self.ranks), lead, pattern)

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
        return [
            bands.BAND_RULE,
            *self.describe_endings(),
            two_handed.FAILED_CLOSE_RULE,
            *two_handed.describe_faults(options),
            *describe_schneider(options),
        ]

    def describe_endings(self) -> list[Message]:
        return [two_handed.ENDINGS_RULE, COUNT_DOWN_RULE]
