import pytest

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.events.services import entries, rebuys, stages
from leagues.rounds.services import round_changes
from tests.factories import make_event, standings_rows
from tests.leagues.rounds.night import by_hand, entry, win


def b_goes_out(club, **options):
    """Gives the event and the scorecard of B's loss. A and C are left."""
    options = {"lives": 1, "rebuy": True} | options
    event = make_event(club, format="lives", names=list("ABC"), format_options=options)
    (card,) = by_hand(event, "AB", byes="C")
    win(card, "A")
    return event, card


def rebuy(event, name):
    rebuys.rebuy(entry(event, name), COMMAND)


def lives(event, stage=None):
    return {row["name"]: row["lives"] for row in standings_rows(event, stage)}


def test_a_rebuy_is_for_those_who_are_out_and_comes_once(club):
    event, _ = b_goes_out(club, rebuy_lives=2)
    with pytest.raises(Conflict, match="run out"):
        rebuy(event, "A")
    rebuy(event, "B")
    assert lives(event)["B"] == 2
    for _ in range(2):
        win(by_hand(event, "BC", byes="A")[0], "C")
    with pytest.raises(Conflict, match="already had"):
        rebuy(event, "B")


def test_it_is_too_late_once_the_next_round_is_drawn_or_the_winner_known(club):
    event, _ = b_goes_out(club)
    (final,) = by_hand(event, "AC")
    with pytest.raises(Conflict, match="went out in round 1"):
        rebuy(event, "B")
    win(final, "A")
    with pytest.raises(Conflict, match="winner is known"):
        rebuy(event, "C")


def test_it_can_be_taken_back_until_the_next_draw(club):
    event, _ = b_goes_out(club)
    rebuy(event, "B")
    by_hand(event, "BC", byes="A")
    with pytest.raises(Conflict, match="first undo"):
        rebuys.take_back_rebuy(entry(event, "B"), COMMAND)
    round_changes.undo_round(event, 2, COMMAND)
    assert lives(event)["B"] == 1
    rebuys.take_back_rebuy(entry(event, "B"), COMMAND)
    assert lives(event)["B"] == 0


def test_correcting_the_loss_leaves_no_extra_life_now_or_later(club):
    event, card = b_goes_out(club)
    rebuy(event, "B")
    win(card, "B")
    assert lives(event) == {"A": 0, "B": 1, "C": 1}
    rebuy(event, "A")
    win(by_hand(event, "BC", byes="A")[0], "C")
    assert lives(event)["B"] == 0
    rebuy(event, "B")
    assert lives(event)["B"] == 1


@pytest.mark.slow
def test_a_correction_voids_the_matches_played_on_lives_that_are_gone(club):
    event, card = b_goes_out(club, rebuy_lives=2)
    rebuy(event, "B")
    win(by_hand(event, "BC", byes="A")[0], "C")
    (later,) = by_hand(event, "BC", byes="A")
    win(card, "B", confirm=True)
    later.refresh_from_db()
    assert (later.state, lives(event)["B"]) == ("void", 0)


@pytest.mark.slow
def test_undoing_the_round_undoes_its_rebuys(club):
    event, _ = b_goes_out(club)
    rebuy(event, "B")
    round_changes.undo_round(event, 1, COMMAND, confirm=True)
    win(by_hand(event, "AB", byes="C")[0], "A")
    assert lives(event)["B"] == 0


@pytest.mark.slow
def test_a_rebuy_gives_nothing_in_the_next_stage(club):
    event, _ = b_goes_out(club)
    stages.add_stage(event, COMMAND, format="lives", format_options={"lives": 1}, qualifiers=3)
    rebuy(event, "B")
    stages.close_stage(event.stages.first(), COMMAND)
    win(by_hand(event, "AB", byes="C")[0], "A")
    assert (lives(event, 1)["B"], lives(event, 2)["B"]) == (1, 0)


def test_whoever_has_withdrawn_cannot_buy_back_in(club):
    event, _ = b_goes_out(club)
    entries.withdraw(entry(event, "B"), COMMAND)
    with pytest.raises(Conflict, match="has withdrawn"):
        rebuy(event, "B")
