"""Sixty-Six: only what differs from Schnapsen."""

from collections.abc import Sequence
from dataclasses import replace

from games.bands import BAND_VALUES, BANDS, LAST_TRICK, band_fields, need_band, read_band
from games.base import Counting, DealScore, Facts, Options, Preset
from games.cards import RANKS_24, pack
from games.decks import rank_name
from games.errors import Refusal
from games.messages import Message, say, term
from games.schnapsen import BAND_LABELS, BY, ENDING, ENDINGS, FALSE_CLAIM, SCHNEIDER, Schnapsen
from games.statistics import Tally
from games.sums import void_deal


class SixtySix(Schnapsen):
    key = "sixty_six"
    name = term("Sixty-Six")
    summary = term("Two players, 24 cards. Many people call this game Schnapsen too.")
    ranks = RANKS_24
    cards = pack(RANKS_24)
    counts_down = False
    counting = Counting(trick_size=2, last_trick=LAST_TRICK)
    facts = (
        replace(ENDING, choices=ENDINGS | {"draw": term("Level")}),
        replace(BY, unless={"ending": ("draw",)}),
        *band_fields(*BAND_LABELS, unless={"ending": ("revoke", "draw")}),
    )
    own_options = (FALSE_CLAIM, SCHNEIDER)
    presets = {"classic": Preset(term("One game to 7"), {"target": 7, "false_claim": "flat"})}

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

    def value_played_out(self, band: str | None) -> tuple[Message, int]:
        band = need_band(band)
        return say("played_out", "played out, %(band)s", band=BANDS[band]), BAND_VALUES[band]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return [Tally("games_won", term("Games won"), games[side], sum(games), "share")]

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
