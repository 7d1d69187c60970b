"""Keizer: a club year for whoever turns up. A win is worth as much as the opponent's place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from random import Random
from typing import Any

from games.base import Game
from games.fields import Field, Flag, Whole
from games.messages import Message, say, say_count, term
from games.rules import Rules
from scoring.amounts import Share, exact
from scoring.formats.base import MOST_ROUNDS, Draw, Pairing
from scoring.formats.rounds_out import ABSENCE_EARNS_NOTHING
from scoring.formats.seeded import FIRST_ORDER, SeededFormat
from scoring.pairing import history
from scoring.pairing.down_the_table import pair_down
from scoring.pairing.first_seats import FirstSeats
from scoring.pairing.in_order import seat_in_order
from scoring.records import Placing, PointsScheme, Stage, Table
from scoring.table_sizes import pairs_by_default_field, sit_outs_field, split_field

METRIC = "keizer"
LONGEST_GAP = 20
WON, DRAWN, LOST = Fraction(1), Fraction(1, 2), Fraction(0)


class Keizer(SeededFormat):
    key = "keizer"
    name = term("Keizer")
    summary = term(
        "A club year for whoever turns up. Beating someone high in the table earns more, "
        "and a missed evening can be made up."
    )
    shares_sides = True
    has_own_order = True
    values_places = True
    expects_absences = True
    changeable_options = (
        "top_value", "own_value", "bye_share", "excused_share", "excused_limit", "rematch_gap",
        "sit_outs",
    )  # fmt: skip
    default_ranking = (METRIC,)

    def options(self, game: Game) -> tuple[Field, ...]:
        share = term("A share of the entry’s own value, from 0 to 1.")
        return (
            Whole(
                "top_value",
                term("Value of first place"),
                1,
                100_000,
                help=term("Leave empty for one and a half times the number of entries."),
                nullable=True,
            ),
            Share("bye_share", term("Worth of a bye"), help=share, default=0.5),
            Share("excused_share", term("Worth of an excused round"), help=share, default=0.35),
            Whole("excused_limit", term("Excused rounds that count"), 0, MOST_ROUNDS, default=5),
            Whole("rematch_gap", term("Rounds before a rematch"), 0, LONGEST_GAP, default=4),
            pairs_by_default_field(game),
            Flag("own_value", term("Everyone’s score includes their own value"), default=True),
            sit_outs_field(),
            FIRST_ORDER,
        )

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        return [
            say(
                "keizer_plan",
                "Each evening, tick who is here and draw. There is no set number of rounds: "
                "finish the event when the year is over.",
            )
        ]

    def describe_draws(self, options: Mapping[str, Any]) -> list[Message]:
        top = say(
            "keizer_top",
            "First place is worth %(top)s, or the number of entries if that is more.",
            top=options["top_value"],
        )
        usual_top = say(
            "keizer_usual_top",
            "First place is worth one and a half times the number of entries, rounded up.",
        )
        own = say("keizer_own", "Your score includes your own value, once.")
        gap = say_count(
            "keizer_gap",
            "Opponents from the last %(count)s round are avoided.",
            "Opponents from the last %(count)s rounds are avoided.",
            options["rematch_gap"],
        )
        return [
            top if options["top_value"] else usual_top,
            say(
                "keizer_values",
                "Each place down is worth one less. A win earns the opponent’s value and a draw "
                "half of it; at a larger table, the mean over the opponents.",
            ),
            *[own] * options["own_value"],
            say(
                "keizer_shares",
                "A bye earns %(bye)s of your own value, and an excused round %(excused)s.",
                bye=exact(options["bye_share"]),
                excused=exact(options["excused_share"]),
            ),
            say(
                "keizer_limit",
                "At most %(limit)s excused rounds count.",
                limit=options["excused_limit"],
            ),
            ABSENCE_EARNS_NOTHING,
            say(
                "keizer_afresh",
                "After each round, all rounds are counted afresh with the values from before it. "
                "Level scores keep their earlier order, and newcomers start last.",
            ),
            say(
                "keizer_draw",
                "Those present are paired down the table. "
                "The bye goes to the lowest who has had the fewest.",
            ),
            *[gap] * bool(options["rematch_gap"]),
        ]

    def describe_rounds_out(self, scheme: PointsScheme) -> list[Message]:
        """Its own options say that."""
        return []

    def draw(self, stage: Stage) -> Draw:
        here = {entrant.id for entrant in stage.active if not entrant.resting}
        allowed, options = stage.rules.game.table_sizes, stage.options
        sizes, sit_outs = split_field(len(here), stage.table_size, allowed, options["sit_outs"])
        if not sizes:
            raise history.too_few(allowed[0])
        order = [entry for entry in Reckoning(stage).order if entry in here]
        byes = history.lowest_with_fewest_byes(stage, order, sit_outs)
        order = [entry for entry in order if entry not in byes]
        tables: Sequence[tuple[int, ...]]
        if stage.table_size == 2:
            seats = FirstSeats.of(stage)
            tables = [seats.seat(*pair) for pair in pair_down(order, _rematch_costs(stage))]
        else:
            met = history.meetings(_recent(stage))
            tables = seat_in_order(stage, order, sizes, met, Random(stage.seed))
        rested = tuple(entrant.id for entrant in stage.active if entrant.resting)
        return self.accept(stage, Draw(tuple(map(Pairing, tables)), tuple(byes), rested))

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        return history.with_warnings(stage, draw, history.meetings(_recent(stage)))

    def has_round_planned(self, stage: Stage) -> bool:
        return True

    def is_over(self, stage: Stage) -> bool:
        return False

    def placing(self, stage: Stage) -> Placing:
        reckoning = Reckoning(stage)
        return Placing(reckoning.order, {METRIC: reckoning.scores})


def _recent(stage: Stage) -> Stage:
    gap = stage.options["rematch_gap"]
    return replace(stage, rounds=stage.rounds[-gap:] if gap else ())


def _rematch_costs(stage: Stage) -> dict[int, dict[int, int]]:
    """The fewest rematches come first, and then those that lie furthest back."""
    costs: dict[int, dict[int, int]] = defaultdict(dict)
    any_rematch = len(stage.entrants) * LONGEST_GAP
    for recency, round_ in enumerate(_recent(stage).rounds):
        for one, other in (pair for table in round_.tables for pair in table.opponents):
            costs[one][other] = costs[other][one] = any_rematch + recency
    return costs


@dataclass(frozen=True, slots=True)
class Credit:
    """One line of an entry's score: the mean of `shares` of those entries' values.

    `kind` is `own`, `match`, `walkover`, `open`, `bye`, `excused`, `over_limit` or `absent`.
    """

    kind: str
    round: int | None = None
    shares: tuple[tuple[int, Fraction], ...] = ()
    table: int | None = None


class Reckoning:
    """The scores after the last round drawn. A match without a result earns nothing yet.

    `values` are those from before that round, which the scores use. `order` gives the next ones.
    """

    def __init__(self, stage: Stage) -> None:
        options, count = stage.options, len(stage.entrants)
        self.top_value: int = max(options["top_value"] or (3 * count + 1) // 2, count)
        self.order = _first_order(stage)
        by_round = list(_credits_by_round(stage))
        self.credits: dict[int, list[Credit]] = {entry: [] for entry in self.order}
        # Adding fractions is slow, so each entry's shares are summed in multiples of `1 / unit`.
        every = (credit.shares for credits in by_round for _, credit in credits)
        self._unit = lcm(*{s.denominator * len(shares) for shares in every for _, s in shares})
        self._shares: dict[int, Counter[int]] = {entry: Counter() for entry in self.order}
        if options["own_value"]:
            self._book([(entry, Credit("own", shares=((entry, WON),))) for entry in self.order])
        for credits in by_round or [[]]:
            self.values = self.next_values
            self._book(credits)
            totals = {entry: self._total(entry) for entry in self.order}
            self.order.sort(key=totals.__getitem__, reverse=True)
        self.scores = {entry: Fraction(total, self._unit) for entry, total in totals.items()}

    @property
    def next_values(self) -> dict[int, int]:
        return {entry: self.top_value - index for index, entry in enumerate(self.order)}

    def worth(self, credit: Credit) -> Fraction:
        total = sum(share * self.values[entry] for entry, share in credit.shares)
        return Fraction(total, len(credit.shares) or 1)

    def _book(self, credits: Sequence[tuple[int, Credit]]) -> None:
        for entry, credit in credits:
            self.credits[entry].append(credit)
            for other, share in credit.shares:
                parts = share.denominator * len(credit.shares)
                self._shares[entry][other] += share.numerator * self._unit // parts

    def _total(self, entry: int) -> int:
        return sum(share * self.values[other] for other, share in self._shares[entry].items())


def _first_order(stage: Stage) -> list[int]:
    """Whoever withdrew without ever being in a draw keeps no value from those who play."""
    named = {entrant.id for entrant in stage.active}
    for round_ in stage.rounds:
        named.update(round_.byes, round_.rested, round_.absent, *(t.entries for t in round_.tables))
    return sorted((entrant.id for entrant in stage.entrants), key=lambda entry: entry not in named)


def _credits_by_round(stage: Stage) -> Iterator[list[tuple[int, Credit]]]:
    bye, excused = (exact(stage.options[name]) for name in ("bye_share", "excused_share"))
    times_excused: Counter[int] = Counter()
    for round_ in stage.rounds:
        number = round_.number
        credits = [each for table in round_.tables for each in _at_table(number, table)]
        credits += [(entry, Credit("bye", number, ((entry, bye),))) for entry in round_.byes]
        credits += [(entry, Credit("absent", number)) for entry in round_.absent]
        times_excused.update(round_.rested)
        for entry in round_.rested:
            if times_excused[entry] <= stage.options["excused_limit"]:
                credits.append((entry, Credit("excused", number, ((entry, excused),))))
            else:
                credits.append((entry, Credit("over_limit", number)))
        yield credits


def _at_table(number: int, table: Table) -> Iterator[tuple[int, Credit]]:
    """Whoever came beats whoever did not. A side that simply took no part is nobody's opponent."""
    outcome = table.outcome
    for entry, side in table.seats:
        rivals = [(other, its_side) for other, its_side in table.seats if its_side != side]
        if outcome is None:
            yield entry, Credit("open", number, tuple((e, LOST) for e, _ in rivals), table.id)
        elif (own := outcome.places[side]) is None:
            yield entry, Credit("absent", number, table=table.id)
        else:
            shares = tuple(
                (other, _share(own, outcome.places[its_side]))
                for other, its_side in rivals
                if outcome.places[its_side] or its_side in outcome.absent
            )
            yield (
                entry,
                Credit("walkover" if outcome.is_walkover else "match", number, shares, table.id),
            )


def _share(own: int, other: int | None) -> Fraction:
    return WON if other is None or own < other else DRAWN if own == other else LOST
