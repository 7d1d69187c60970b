"""Snerts, also called Nerts: racing patience."""

from collections.abc import Sequence
from dataclasses import replace

from games.base import DealScore, Facts, Game, Options, Preset, Reach, Scored
from games.cards import RANKS_52, pack
from games.checks import sides_sitting_out
from games.errors import Refusal
from games.fields import Field, Flag, PerSide, Side, Whole, read_fields
from games.messages import Message, say, term
from games.statistics import Tally, average, share

DECK = 52
WORK_CARDS = 4
LARGEST_PILE = DECK - WORK_CARDS
NERTS = {"penalty": 2, "pile_to_work": True}

PLAYED = PerSide("played", term("Cards in the middle"), 0, DECK, True, required=True)
LEFT = PerSide("left", term("Cards left in the pile"), 0, LARGEST_PILE, True, required=True)
CALLER = Side(
    "caller",
    term("Who called"),
    nullable=True,
    help=term("Nobody calls a stuck hand."),
    nobody=term("Nobody: stuck"),
    has_none_of="left",
)


def left_field(options: Options) -> PerSide:
    return replace(LEFT, most=options["pile_size"])


class Snerts(Game):
    key = "snerts"
    name = term("Snerts")
    summary = term("Racing patience, also called Nerts. Everyone plays a deck of their own.")
    other_names = ("Nerts", "Nertz", "Pounce", "Racing Demon")
    table_sizes = range(2, 13)
    usual_table_size = 4
    team_sizes = (1, 2)
    cards = pack(RANKS_52)
    come_and_go = True
    deck_per_side = True
    facts = (PLAYED, LEFT, CALLER)
    own_options = (
        Whole("penalty", term("Points off for each card left"), 0, 100, default=1),
        Whole("caller_bonus", term("Bonus for the caller"), 0, 1000, default=0),
        Whole("pile_size", term("Cards in the pile"), 1, LARGEST_PILE, default=13),
        Flag("pile_to_work", term("Pile cards may go onto the work cards"), default=False),
    )
    presets = {
        "snerts": Preset(term("Snerts: 1 off a card, to 100"), {"target": 100}),
        "nerts": Preset(term("Nerts: 2 off a card, to 100"), NERTS | {"target": 100}),
        "nerts_bonus": Preset(
            term("Nerts with a bonus of 10, to 150"),
            NERTS | {"caller_bonus": 10, "target": 150},
        ),
    }

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        return PLAYED, left_field(options), CALLER

    def score_deal(self, given: object, options: Options, sides: int) -> DealScore:
        # A refusal should quote this event's pile, not the largest there could be.
        return self.score(read_fields(self.facts_for(options, sides), given, sides), options, sides)

    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        played, left, caller = facts["played"], facts["left"], facts["caller"]
        for side in range(sides):
            check_cards(played[side], left[side], side)
        sat_out = sides_sitting_out(played, "played")
        if caller in sat_out:
            raise Refusal(
                say(
                    "caller_sat_out",
                    "The caller cannot be sitting out. Choose a caller who played.",
                ),
                "caller",
            )
        if caller is not None and left[caller]:
            message = say(
                "caller_has_cards",
                "Whoever calls has no cards left in the pile. Enter 0, or choose another caller.",
            )
            raise Refusal(message, "left", side=caller)
        penalty = options["penalty"]
        bonus = 0 if caller is None else options["caller_bonus"]
        points = tuple(
            0 if side in sat_out else played[side] - penalty * left[side] + bonus * (side == caller)
            for side in range(sides)
        )
        return DealScore(points, explain(penalty, bonus, caller is None), sat_out=sat_out)

    def reach(self, options: Options) -> Reach:
        return Reach(DECK + options["caller_bonus"], -options["penalty"] * options["pile_size"])

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        return [
            share("calls", term("Hands called"), (facts["caller"] == side for facts, _ in deals)),
            average("points_a_hand", term("Points a hand"), (s.points[side] for _, s in deals)),
            average("played", PLAYED.label, (facts["played"][side] for facts, _ in deals)),
            average("left", LEFT.label, (facts["left"][side] for facts, _ in deals)),
        ]

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        return [
            say(
                "rule_snerts_deal",
                "Each side needs a 52-card deck whose back is unlike any other at the table. "
                "Count off %(pile)s cards as your pile and lay four work cards beside it. Go "
                "through the remainder three at a time.",
                pile=options["pile_size"],
            ),
            say(
                "rule_snerts_build",
                "There are no turns. On your work cards, build downwards, red on black and black "
                "on red. Any ace opens a stack in the middle, which everyone builds upwards in "
                "its suit.",
            ),
            say("rule_snerts_pile", "Cards from your pile go to the middle or fill an empty space.")
            if not options["pile_to_work"]
            else say(
                "rule_nerts_pile",
                "Cards from your pile go to the middle, onto your work cards or into an empty "
                "space.",
            ),
            say(
                "rule_snerts_call",
                "Once your pile is gone you may call, now or later, and everyone stops. Then sort "
                "the middle by the backs and count.",
            ),
        ]

    def describe_scoring(self, options: Options) -> list[Message]:
        rules = [
            say(
                "rule_snerts_points",
                "Score 1 for each of your cards in the middle, and take off %(penalty)s for each "
                "card still in your pile. A hand in which everyone is stuck is counted the same "
                "way.",
                penalty=options["penalty"],
            )
        ]
        if bonus := options["caller_bonus"]:
            rules.append(say("rule_snerts_bonus", "The caller adds %(bonus)s.", bonus=bonus))
        return rules


def check_cards(played: int | None, left: int | None, side: int) -> None:
    if (played is None) != (left is None):
        message = say(
            "half_sat_out", "Give both numbers for someone who played, and neither for anyone else."
        )
        raise Refusal(message, "played" if played is None else "left", side=side)
    if (count := (played or 0) + (left or 0)) > DECK:
        message = say(
            "more_than_a_deck",
            "The middle and the pile come to %(cards)s cards, but a deck has 52. Count again.",
            cards=count,
        )
        raise Refusal(message, "played", side=side)


def explain(penalty: int, bonus: int, stuck: bool) -> Message:
    if stuck:
        return say("snerts_stuck", "stuck hand: middle − %(penalty)s × pile", penalty=penalty)
    if bonus:
        return say(
            "snerts_bonus",
            "middle − %(penalty)s × pile, + %(bonus)s for the caller",
            penalty=penalty,
            bonus=bonus,
        )
    return say("snerts_hand", "middle − %(penalty)s × pile", penalty=penalty)
