"""Tables of more than two for entries in order of merit, with their seats."""

from collections.abc import Sequence
from random import Random

from scoring.pairing.history import Meetings
from scoring.pairing.tables import seat_by_standing
from scoring.records import Stage
from scoring.rotation.seat_order import SeatOrder
from scoring.rotation.seating import Seating


def seat_in_order(
    stage: Stage, order: Sequence[int], sizes: Sequence[int], met: Meetings, random: Random
) -> list[tuple[int, ...]]:
    """The leaders get the tables of the usual size."""
    usual_first = sorted(sizes, key=lambda size: size != stage.table_size)
    seats = SeatOrder(Seating.of(t.entries for t in each.tables) for each in stage.rounds)
    return [
        seated
        for table in seat_by_standing(order, usual_first, met, random)
        for seated in seats.arrange(Seating((table,)), random).tables
    ]
