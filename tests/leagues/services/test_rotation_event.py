from leagues.services.records import load_event
from scoring.rotation.seating import Seating, meetings
from tests import factories


def test_a_stored_event_drawn_round_by_round_has_no_repeats_and_no_warnings(club):
    event = factories.make_event(club, "snapszer", "rotation", 24, format_options={"rounds": 7})
    for _ in range(7):
        factories.draw(event)
    rounds = load_event(event).current.plain.rounds
    met = meetings([Seating.of(table.entries for table in each.tables) for each in rounds])
    assert (len(met), met.total()) == (7 * 6 * 6, 7 * 6 * 6)
    assert not any(event.rounds.values_list("warnings", flat=True))
