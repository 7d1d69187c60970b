import pytest

from leagues.core.actors import COMMAND
from leagues.events.services.set_up import enter_players, read_entries
from leagues.players.services.players import add_player
from tests.factories import make_event


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Die Füchse: Ann & Ben", ("Die Füchse", ["Ann", "Ben"])),
        ("2. Salt & Pepper :Ann/Ben", ("Salt & Pepper", ["Ann", "Ben"])),
        ("Guest: Ann", ("", ["Guest: Ann"])),
        ("Ann 19:30 & Ben", ("", ["Ann 19:30", "Ben"])),
    ],
)
def test_a_colon_before_partners_ends_their_name(line, expected):
    assert read_entries(line) == [expected]


def test_a_named_pair_is_made_of_the_members_it_names(club):
    event = make_event(club, "bauernschnapsen", "knockout")
    for name in ("Ann", "Guest: Cy"):
        add_player(club, name, COMMAND)
    entered = enter_players(event, COMMAND, pasted="Aces: Ann & Ben\nGuest: Cy & Di")
    assert [entry.team_name for entry in entered] == ["Aces", ""]
    assert sorted(each.name for each in club.players.all()) == ["Ann", "Ben", "Di", "Guest: Cy"]
