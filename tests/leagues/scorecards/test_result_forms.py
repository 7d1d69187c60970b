import pytest

from leagues.scorecards.services.opening import open_scorecard
from tests.factories import add_deal, draw, hand_in, make_event
from tests.leagues.scorecards.helpers import Form, address, claim, sheet_of, table_of, text_of


def result_form(desk, card, kind="totals"):
    return Form(desk.get(address(card, "result", kind)))


def stored(card):
    return open_scorecard(card.pk).scorecard.result


def test_a_slip_counted_down_is_taken_as_written_and_its_winner_named_first(club, desk):
    card = table_of(club, "schnapsen")
    check = result_form(desk, card).send(game1_0=0, game1_1=3)
    assert "Anna wins. Counted down: Anna (0), Bea (3)" in text_of(check)
    assert stored(card) is None
    assert "Table 1 saved. Anna wins." in text_of(Form(check).send())
    assert stored(card) == {"totals": [7, 4]}


def test_a_slip_changed_after_its_winner_was_named_is_named_again(club, desk):
    card = table_of(club, "schnapsen")
    check = result_form(desk, card).send(game1_0=0, game1_1=3)
    assert "Bea wins" in text_of(Form(check).send(game1_0=3, game1_1=0))
    assert stored(card) is None


@pytest.mark.parametrize(
    ("slip", "reason"),
    [((0, 0), "Only the winner"), ((9, 0), "between 0 and 7"), ((7, 3), "does not end the match")],
)
def test_a_slip_that_cannot_be_counted_down_is_refused(club, desk, slip, reason):
    card = table_of(club, "schnapsen")
    refused = result_form(desk, card).send(game1_0=slip[0], game1_1=slip[1])
    assert reason in text_of(refused)
    assert (Form(refused).invalid, stored(card)) == ({"game1_0"}, None)


def test_several_games_can_be_handed_in(club, desk):
    card = table_of(club, "schnapsen", preset="tournament")
    slip = {"game1_0": 0, "game1_1": 3, "game2_0": 7, "game2_1": 0, "game3_0": 1, "game3_1": 0}
    Form(result_form(desk, card).send(**slip)).send()
    assert stored(card) == {"totals": [[7, 4], [0, 7], [6, 7]]}
    assert sheet_of(card).winners == (1,)


def test_opening_and_saving_a_result_keeps_points_beyond_the_target(club, desk):
    card = table_of(club, "schnapsen")
    hand_in(card, totals=[9, 2])
    assert "saved" in text_of(Form(result_form(desk, card).send()).send())
    assert stored(card) == {"totals": [9, 2]}


@pytest.mark.parametrize(
    ("kind", "typed", "result"),
    [
        ("games", {"games_0": 1, "games_1": 2}, {"games": [1, 2]}),
        ("winners", {"winners": 1}, {"winners": [1]}),
        ("absent", {"absent": 0}, {"absent": [0]}),
        (
            "totals",
            {"game1_0": 2, "game1_1": 5, "time_called": "on"},
            {"totals": [2, 5], "time_called": True},
        ),
    ],
)
def test_each_kind_of_result_is_saved(club, desk, kind, typed, result):
    card = table_of(club, "le_truc")
    assert "Bea wins" in text_of(result_form(desk, card, kind).send(**typed))
    assert stored(card) == result
    assert "Bea wins" in text_of(desk.get(address(card)))


def test_the_second_scorer_sees_both_results_and_loses_nothing(club, desk):
    card = table_of(club, "sixty_six")
    older = result_form(desk, card)
    result_form(desk, card).send(game1_0=7, game1_1=3)
    conflict = older.send(game1_0=3, game1_1=7)
    assert (conflict.status_code, stored(card)) == (409, {"totals": [7, 3]})
    assert "as saved Anna wins. Scores: Anna (7), Bea (3)" in text_of(conflict)
    assert "Yours Bea wins. Scores: Anna (3), Bea (7)" in text_of(conflict)
    Form(conflict).send()
    assert stored(card) == {"totals": [3, 7]}


def test_a_match_is_closed_when_time_is_called_and_can_be_reopened(club, desk):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(1))
    closed = Form(desk.get(address(card)), "close/").send()
    assert "Bea wins." in text_of(closed)
    Form(closed, "reopen/").send()
    assert sheet_of(card).outcome is None


def test_taking_back_a_semi_final_lists_the_final_first(club, desk):
    event = make_event(club, "sixty_six", "knockout", names=4)
    semi_finals = draw(event)
    for card in semi_finals:
        hand_in(card, totals=[7, 0])
    (final,) = draw(event)
    warned = Form(desk.get(address(semi_finals[0])), "reopen/").send()
    assert "would void: Final, table 1" in text_of(warned)
    assert stored(semi_finals[0])
    Form(warned).send("confirm")
    assert stored(semi_finals[0]) is None
    assert "This match is void" in text_of(desk.get(address(final)))
