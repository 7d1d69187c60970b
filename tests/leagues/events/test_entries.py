import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.core.naming import entry_names
from leagues.events.services import entries, set_up, stages
from leagues.players.services import players
from tests.factories import draw, make_event, make_table
from tests.leagues.rounds.night import entry, pairs, play_rounds


def names(event):
    return list(entry_names(event, public=False).values())


def test_pasted_names_find_members_add_newcomers_and_make_pairs(club):
    event = make_event(club)
    known = players.add_player(club, "Jörg Müller", COMMAND)
    pasted = "1. jörg  MÜLLER\n\n- Anna & Ben\n"
    set_up.enter_players(event, COMMAND, ticked=[known.pk], pasted=pasted)
    assert (names(event), club.players.count()) == (["Jörg Müller", "Anna & Ben"], 3)


def test_a_name_pasted_twice_is_refused_by_name_and_adds_nobody(club):
    with pytest.raises(Conflict) as refused:
        set_up.set_up_event(
            club, COMMAND, name="Cup", game="points", format="free", pasted="Anna\nanna"
        )
    assert str(refused.value.message) == "Anna cannot be entered again. Take the repeated name out."
    assert (club.events.count(), club.players.count()) == (0, 0)


def test_a_name_that_two_members_share_is_never_guessed(club):
    event = make_event(club)
    players.add_player(club, "Anna", COMMAND)
    players.add_player(club, "Anna", COMMAND)
    with pytest.raises(Refusal, match="More than one"):
        set_up.enter_players(event, COMMAND, pasted="Anna")
    set_up.enter_players(event, COMMAND, pasted="Anna (2)")
    assert names(event) == ["Anna (2)"]


def test_a_copy_takes_points_tie_breaks_and_stages_and_gets_its_own_address(club):
    last = make_event(club, format="swiss", slug="cup", ranking=["wins"], points={"win": 2})
    stages.add_stage(last, COMMAND, format="knockout", qualifiers=4)
    copy = set_up.set_up_event(club, COMMAND, like=last, name="Cup", game="points", format="swiss")
    first, second = copy.stages.all()
    assert (copy.slug, copy.points) == ("cup-2", {"win": 2})
    assert (first.ranking, second.qualifiers) == (["wins"], 4)


def test_closing_the_check_in_leaves_out_the_missing_until_they_come(club):
    event = make_event(club, format="swiss", names=list("ABCD"), format_options={"rounds": 3})
    for name in "AB":
        entries.update_entry(entry(event, name), COMMAND, checked_in=True, paid=True)
    entries.withdraw_missing(event, COMMAND)
    play_rounds(event, 1)
    assert pairs(event.scorecards.all()) == {"AB"}
    for name in "CD":
        entries.reinstate(entry(event, name), COMMAND)
    assert len(draw(event)) == 2


def test_only_an_entry_that_was_never_drawn_can_be_removed(club):
    event = make_event(club, names=list("ABC"))
    make_table(event, [0, 1])
    entries.remove_entry(entry(event, "C"), COMMAND)
    with pytest.raises(Conflict, match="only withdraw"):
        entries.remove_entry(entry(event, "A"), COMMAND)
    assert names(event) == ["A", "B"]


def test_nobody_enters_an_event_that_has_been_played_out(club):
    event = make_event(club, format="round_robin", names=2)
    play_rounds(event, 1)
    with pytest.raises(Conflict, match="over"):
        set_up.enter_players(event, COMMAND, pasted="Late")


def test_pairs_are_refused_at_tables_that_the_game_cannot_deal_to(club):
    event = make_event(club, "briscola", "swiss", format_options={"table_size": 3})
    with pytest.raises(Refusal, match="Teams of 2"):
        set_up.enter_players(event, COMMAND, pasted="A & B")


def test_partners_need_no_spaces_unless_that_is_a_members_name(club):
    event = make_event(club)
    club.players.create(name="R&B")
    set_up.enter_players(event, COMMAND, pasted="Anna&Bela\nCili +Dora\nEde/ Fritz\nR&B\nC++")
    assert names(event) == ["Anna & Bela", "Cili & Dora", "Ede & Fritz", "R&B", "C++"]
