"""Sixty-Six: only what differs from Schnapsen."""

from collections.abc import Sequence
from dataclasses import replace

from games.bands import BAND_VALUES, BANDS, LAST_TRICK, band_fields, need_band, read_band
from games.base import Counting, DealScore, Facts, Options, Preset, Scored
from games.bummerl import SCHNEIDER
from games.cards import RANKS_24, pack
from games.decks import rank_name
from games.errors import Refusal
from games.messages import Message, say, term, term_in
from games.schnapsen import Schnapsen
from games.sixty_six_words import reworded
from games.statistics import Tally, games_won
from games.sums import void_deal
from games.two_handed import BAND_LABELS, BY, ENDING, ENDINGS, FALSE_CLAIM


class SixtySix(Schnapsen):
    key = "sixty_six"
    name = term("Sixty-Six")
    summary = term("Two players, 24 cards. Many people call this game Schnapsen too.")
    other_names = ("66", "Sechsundsechzig", "hatvanhat", "Snapszli")
    ranks = RANKS_24
    cards = pack(RANKS_24)
    counts_down = False
    stops_at_target = False
    marks_bummerl = False
    counting = Counting(trick_size=2, last_trick=LAST_TRICK)
    facts = (
        replace(ENDING, choices=reworded(ENDINGS) | {"draw": term("Level")}),
        replace(BY, help=reworded(BY.help), unless={"ending": ("draw",)}),
        *band_fields(*BAND_LABELS, unless={"ending": ("revoke", "draw")}),
    )
    own_options = (FALSE_CLAIM, SCHNEIDER)
    presets = {
        "classic": Preset(
            term_in("Sixty-Six", "One game to 7"), {"target": 7, "false_claim": "flat"}
        )
    }

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        if facts["ending"] != "draw":
            return super().score(facts, options, sides)
        if facts["by"] is not None:
            raise Refusal(
                say(
                    "draw_has_no_winner",
                    "A level deal has no winner to name. Name nobody, or choose another ending.",
                ),
                "by",
            )
        if read_band(facts, self.cards) not in (None, "33_up") or (facts["points"] or 65) < 65:
            message = say(
                "draw_too_low",
                "In a level deal both sides have at least 65. "
                "Count again, or choose another ending.",
            )
            raise Refusal(message, "band" if facts["points"] is None else "points")
        return void_deal(sides, term("level: the deal does not count"))

    def value(self, ending: str, band: str | None, options: Options) -> tuple[Message, int]:
        if ending != "played_out":
            reason, value = super().value(ending, band, options)
            return reworded(reason), value
        band = need_band(band)
        return say("played_out", "played out, %(band)s", band=BANDS[band]), BAND_VALUES[band]

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        tallies = super().tally_deals(deals, side)
        return [replace(tally, label=reworded(tally.label)) for tally in tallies]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [games_won(games, side)]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return reworded(super().describe_play(options, preset, pattern))

    def describe_scoring(self, options: Options) -> list[Message]:
        return reworded(super().describe_scoring(options))

    def describe_lead(self, options: Options, pattern: str) -> list[Message]:
        return [
            say(
                "rule_sixty_six_lead",
                "After you take a trick, while the stock is open, you may exchange the lowest "
                "trump (%(rank)s) for the card turned up, and you may close the stock. No "
                "marriage is shown once the stock is closed or used up.",
                rank=rank_name("9", pattern),
            )
        ]

    def describe_endings(self) -> list[Message]:
        return [
            say(
                "rule_sixty_six_endings",
                "After a close, what counts is what the opponent holds at the end. If nobody "
                "closes or claims, the last trick is worth 10 more and the higher count wins. "
                "A level deal does not count.",
            )
        ]
