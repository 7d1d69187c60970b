"""Swiss: entries with like results meet, and nobody is knocked out."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.base import Game
from games.fields import Field, Whole
from games.messages import Message, say, term
from games.rules import Rules
from scoring.formats.base import MOST_ROUNDS, Draw, Format, Pairing
from scoring.formats.overview import field_in_words
from scoring.pairing import history
from scoring.pairing.first_seats import FirstSeats
from scoring.pairing.in_order import seat_in_order
from scoring.pairing.pairs import pair_up
from scoring.ranking.order import Order
from scoring.records import Stage
from scoring.table_sizes import pairs_by_default_field, sit_outs_field, split_field

# Gaps are compared to a millionth of a point.
MERIT_SCALE = 10**6


class Swiss(Format):
    key = "swiss"
    name = term("Swiss")
    summary = term("Winners meet winners, nobody is knocked out, and rematches are avoided.")
    shares_sides = True
    changeable_options = ("rounds", "sit_outs")
    fills_unplayed_rounds = True
    default_ranking = ("points", "buchholz", "difference")

    def options(self, game: Game) -> tuple[Field, ...]:
        rounds = Whole(
            "rounds",
            term("Rounds"),
            1,
            MOST_ROUNDS,
            help=term("Leave empty for enough rounds to find a winner."),
            nullable=True,
        )
        return rounds, pairs_by_default_field(game), sit_outs_field()

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        rounds = options["rounds"] or enough_rounds(entries)
        sizes, byes = _split(rules, options, entries)
        words = field_in_words(entries, sizes, byes, rounds)
        if not sizes:
            return words
        if rounds > 1:
            words.append(
                say("swiss_plan", "The first round is drawn by lot. After that, like results meet.")
            )
        if len(sizes) > 1 and rounds * (sum(sizes) // len(sizes) - 1) <= entries - 1 + byes:
            words.append(say("swiss_no_rematch", "Rematches are avoided wherever possible."))
        elif rounds > 1:
            words.append(say("swiss_rematch", "With this many rounds, some will meet again."))
        return words

    def draw(self, stage: Stage) -> Draw:
        self._require_another_round(stage)
        history.require_results(stage)
        playing = [entrant.id for entrant in stage.active if not entrant.resting]
        sizes, sit_outs = _split(stage.rules, stage.options, len(playing))
        if not sizes:
            raise history.too_few(stage.rules.game.table_sizes[0])

        random = Random(stage.seed)
        random.shuffle(playing)
        standings = Order(stage, fill_unplayed=True, paid_byes={})
        met, byes_had = history.meetings(stage), history.byes_had(stage)
        tables: list[tuple[int, ...]] = []
        if stage.table_size == 2:
            merit = _merits(standings)
            order = sorted(playing, key=lambda entry: -merit[entry])
            pairs, byes = pair_up(order, merit, met, byes_had)
            tables += FirstSeats.of(stage).seat_round(pairs, merit, met)
        else:
            order = [entry for tier in standings.by_ranking(playing) for entry in tier.entries]
            byes = history.lowest_with_fewest_byes(stage, order, sit_outs)
            order = [entry for entry in order if entry not in byes]
            tables += seat_in_order(stage, order, sizes, met, random)
        return Draw(
            tuple(Pairing(table) for table in tables),
            tuple(byes),
            tuple(entrant.id for entrant in stage.active if entrant.resting),
            warnings=tuple(history.rematch_warnings(tables, met)),
        )

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        self._require_another_round(stage)
        return history.with_warnings(stage, draw)

    def is_over(self, stage: Stage) -> bool:
        return history.is_played_out(stage, planned_rounds(stage))

    def has_another_round(self, stage: Stage) -> bool:
        return len(stage.rounds) < planned_rounds(stage)

    def _require_another_round(self, stage: Stage) -> None:
        if not self.has_another_round(stage):
            raise history.all_drawn()


def enough_rounds(entries: int) -> int:
    """Enough to leave one entry unbeaten, and at least three where the field allows."""
    return max(min(max((entries - 1).bit_length(), 3), entries - 1), 1)


def planned_rounds(stage: Stage) -> int:
    """An open number is settled by the field that played the first round."""
    entries = len(stage.active)
    if stage.rounds:
        first = stage.rounds[0]
        entries = sum(len(table.entries) for table in first.tables)
        entries += len(first.byes + first.rested + first.absent)
    rounds: int = stage.options["rounds"] or enough_rounds(entries)
    return rounds


def _split(rules: Rules, options: Mapping[str, Any], count: int) -> tuple[tuple[int, ...], int]:
    return split_field(count, options["table_size"], rules.game.table_sizes, options["sit_outs"])


def _merits(standings: Order) -> dict[int, int]:
    first = standings.stage.ranking[0]
    metric = first if first in ("score", "difference", "average", "wins", "games") else "points"
    column, scale = standings.column(metric), standings.sign(metric) * MERIT_SCALE
    return {entry: value * scale // column.unit for entry, value in column.values.items()}
