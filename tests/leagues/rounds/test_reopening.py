"""A winner can also change in two steps: the match is reopened, then finished the other way."""

import pytest

from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.events.services import stages
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from tests.factories import hand_in, make_event
from tests.leagues.rounds.night import by_hand, next_round, pairs, play_rounds, ranking, seated, win


def reopen(card, confirm=False):
    card.refresh_from_db()
    scorekeeping.reopen_match(card, Change(COMMAND, card.version, confirm=confirm))
    return card


def replay(card, confirm=False):
    card.refresh_from_db()
    scorekeeping.void_match(card, Change(COMMAND, card.version, confirm=confirm))
    return card.event.scorecards.get(pk=scorekeeping.rematch_of(card))


@pytest.mark.parametrize("take_back", [reopen, replay])
def test_whoever_turns_out_to_have_lost_their_last_life_keeps_no_later_win(club, take_back):
    event = make_event(club, format="lives", names=list("ABCD"), format_options={"lives": 1})
    first, second = by_hand(event, "AB", "CD")
    win(first, "A")
    win(second, "C")
    play_rounds(event, 1)
    first = take_back(first)
    with pytest.raises(NeedsConfirmation):
        win(first, "B")
    win(first, "B", confirm=True)
    assert pairs(next_round(event).scorecards.all()) == {"BC"}


@pytest.mark.parametrize("take_back", [reopen, replay])
def test_a_play_off_cannot_keep_someone_who_no_longer_qualifies(club, take_back):
    event = make_event(
        club,
        game="schnapsen",
        format="swiss",
        names=list("ABCD"),
        format_options={"rounds": 1},
        ranking=["points", "score"],
    )
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=3)
    first, second = by_hand(event, "AB", "CD")
    hand_in(first, totals=[7, 5])
    hand_in(second, totals=[7, 1])
    play_rounds(event, 2)
    # While their match is open C and D are level, and the lot keeps C among the qualifiers.
    event.entries.filter(members__player__name="C").update(lot=2)
    event.entries.filter(members__player__name="D").update(lot=1)
    second = take_back(second)
    with pytest.raises(NeedsConfirmation):
        hand_in(second, totals=[1, 7])
    hand_in(second, totals=[1, 7], confirm=True)
    assert (event.rounds.count(), ranking(event)[-1]) == (1, ("C", 4))


@pytest.mark.parametrize("take_back", [reopen, replay])
def test_a_voided_semi_final_is_seated_again_once_its_quarter_final_is_over(club, take_back):
    options = {"seeding": "entry_order"}
    event = make_event(club, format="knockout", names=list("ABCDEFGH"), format_options=options)
    play_rounds(event, 3)
    quarter = next(card for card in event.scorecards.all() if seated(card) == ["A", "H"])
    quarter = take_back(quarter, confirm=True)
    semi_finals = event.rounds.get(number=2).scorecards
    assert pairs(semi_finals.all()) == {"BC"}
    win(quarter, "H")
    assert pairs(semi_finals.all()) == {"BC", "DH"}
