from leagues.core.actors import COMMAND
from leagues.core.naming import entry_names
from leagues.core.start_numbers import start_numbers
from leagues.events.services import entries, set_up
from leagues.players.services.merging import merge_players
from tests.factories import make_event
from tests.leagues.rounds.night import entry


def numbers(event):
    names = entry_names(event, public=False)
    return {names[pk]: number for pk, number in start_numbers(event.pk).items()}


def test_removing_entries_shifts_no_number(club):
    event = make_event(club, names=list("ABCDE"))
    for name in "ACD":
        entries.remove_entry(entry(event, name), COMMAND)
    set_up.enter_players(event, COMMAND, pasted="F")
    assert numbers(event) == {"B": 2, "E": 5, "F": 6}


def test_merging_two_players_shifts_no_number(club):
    event = make_event(club, names=list("ABC"))
    merge_players(club.players.get(name="A"), club.players.get(name="B"), COMMAND)
    assert numbers(event) == {"A": 1, "C": 3}
