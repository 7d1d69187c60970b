import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.core.records import load_event
from leagues.events.services import entries, events, stages
from leagues.rounds.services import round_changes
from leagues.standings.services import deciders, penalties
from tests.factories import draw, hand_in, make_event, make_table, standings_rows
from tests.leagues.rounds.night import by_hand, entry, ids, pairs, play_rounds, points, ranking, win


@pytest.fixture
def league(club):
    """A league that ended A, B, C, D, with a final to come."""
    event = make_event(club, format="round_robin", names=list("ABCD"))
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
    play_rounds(event, 3)
    return event


def play(event, *rounds):
    for results in rounds:
        for card, totals in zip(by_hand(event, *results), results.values(), strict=True):
            hand_in(card, totals=totals)


def test_head_to_head_in_a_group_ignores_the_later_final(club):
    event = make_event(club, format="round_robin", names=list("ABCD"))
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
    play(event, {"AB": [1, 0], "CD": [0, 1]}, {"AC": [0, 1], "BD": [9, 0]})
    play(event, {"AD": [1, 0], "BC": [9, 0]})
    win(draw(event)[0], "B")
    assert ranking(event, 1)[:2] == [("A", 1), ("B", 2)]
    assert ranking(event) == [("B", 1), ("A", 2), ("D", 3), ("C", 4)]


def test_a_circle_of_three_is_settled_by_the_difference(club):
    event = make_event(club, "schnapsen", "round_robin", list("ABCD"))
    play(event, {"AB": [7, 2], "CD": [7, 0]}, {"BC": [7, 5], "AD": [7, 0]})
    play(event, {"CA": [7, 6], "BD": [7, 0]})
    assert [name for name, _ in ranking(event)] == list("ACBD")


def test_a_qualifier_who_withdraws_in_the_play_off_leaves_the_earlier_table_alone(league):
    draw(league)
    before = standings_rows(league, 1)
    entries.withdraw(entry(league, "A"), COMMAND)
    assert standings_rows(league, 1) == before


def test_a_qualifier_who_withdraws_before_the_play_off_is_replaced(league):
    entries.withdraw(entry(league, "A"), COMMAND)
    assert pairs(draw(league)) == {"BC"}
    with pytest.raises(Conflict, match="next stage has begun"):
        entries.reinstate(entry(league, "A"), COMMAND)


def test_someone_who_left_the_play_off_stays_out_when_its_draw_is_undone(league):
    draw(league)
    entries.withdraw(entry(league, "B"), COMMAND)
    round_changes.undo_round(league, 4, COMMAND)
    assert pairs(draw(league)) == {"AC"}


def test_a_penalty_that_changes_who_qualified_shows_its_consequences_first(league):
    draw(league)
    penalty = {"points": 1.5, "reason": "Renege", "stage": 1}
    with pytest.raises(NeedsConfirmation):
        penalties.add_penalty(entry(league, "B"), COMMAND, **penalty)
    assert points(league, 1)["B"] == 2
    given = penalties.add_penalty(entry(league, "B"), COMMAND, confirm=True, **penalty)
    assert (points(league, 1)["B"], pairs(draw(league))) == (0.5, {"AC"})
    penalties.remove_penalty(given, COMMAND, confirm=True)
    assert pairs(draw(league)) == {"AB"}


def test_a_change_that_leaves_the_qualifiers_alone_needs_no_confirmation(league):
    draw(league)
    events.update_event(league, COMMAND, points={"win": 3, "draw": 1})
    assert (points(league, 1)["A"], league.rounds.count()) == (9, 4)


@pytest.mark.parametrize(
    "given", [{"reason": "Late"}, {"points": 1, "reason": " "}, {"points": "NaN", "reason": "x"}]
)
def test_a_penalty_needs_an_amount_and_a_reason(club, given):
    event = make_event(club, names=["A"])
    with pytest.raises(Refusal):
        penalties.add_penalty(entry(event, "A"), COMMAND, **given)


def test_free_play_feeds_a_final_once_staff_end_it(club):
    event = make_event(club, names=list("ABCD"))
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
    card = make_table(event)
    with pytest.raises(Conflict, match="still needs"):
        stages.close_stage(event.stages.first(), COMMAND)
    hand_in(card, totals=[1, 4, 2, 3])
    stages.close_stage(event.stages.first(), COMMAND)
    assert pairs(draw(event)) == {"BD"}


def test_a_stage_that_has_begun_takes_more_rounds_but_no_other_shape(club):
    event = make_event(club, format="swiss", names=8, format_options={"rounds": 2})
    play_rounds(event, 2)
    stage = event.stages.get()
    for change in ({"format": "lives"}, {"format_options": {"table_size": 4}}):
        with pytest.raises(Conflict, match="undo"):
            stages.update_stage(stage, COMMAND, **change)
    with pytest.raises(Conflict, match="already drawn"):
        stages.update_stage(stage, COMMAND, format_options={"rounds": 1})
    stages.update_stage(stage, COMMAND, format_options={"rounds": 3})
    assert not load_event(event).is_over


def test_removing_a_stage_closes_the_gap(league):
    stages.add_stage(league, COMMAND, format="lives")
    stages.remove_stage(league.stages.get(number=2), COMMAND)
    assert list(league.stages.values_list("number", "format"))[1:] == [(2, "lives")]


def test_a_shared_rank_is_split_by_play_off_or_lot_and_can_be_shared_again(club):
    options = {"seeding": "entry_order"}
    event = make_event(club, format="knockout", names=list("ABCD"), format_options=options)
    play_rounds(event, 2)
    stage = event.stages.get()
    with pytest.raises(Conflict):
        deciders.split_rank(stage, ids(event, "BC"), COMMAND)
    deciders.split_rank(stage, ids(event, "DC"), COMMAND)
    assert ranking(event)[2:] == [("D", 3), ("C", 4)]
    order = deciders.split_rank(stage, ids(event, "CD"), COMMAND, by_lot=True)
    assert [row["entry"] for row in standings_rows(event)[2:]] == order
    deciders.share_rank(stage, order, COMMAND)
    assert ranking(event)[2:] == [("C", 3), ("D", 3)]
