import pytest

from leagues.core.records import load_event
from scoring.rotation.seating import Seating, meetings
from tests import factories

LARGER = [(28, 7), (32, 8), (36, 9), (40, 10), (48, 12), (64, 16)]


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(16, 5), (20, 5), (24, 7), *(pytest.param(*size, marks=pytest.mark.slow) for size in LARGER)],
)
def test_a_stored_event_drawn_round_by_round_has_no_repeats_and_no_warnings(club, players, rounds):
    options = {"rounds": rounds}
    event = factories.make_event(club, "snapszer", "rotation", players, format_options=options)
    for _ in range(rounds):
        factories.draw(event)
    drawn = load_event(event).current.plain.rounds
    met = meetings([Seating.of(table.entries for table in each.tables) for each in drawn])
    assert len(met) == met.total() == rounds * players // 4 * 6
    assert not any(event.rounds.values_list("warnings", flat=True))
