import pytest

from games.errors import Refusal
from games.rules import resolve_rules
from scoring.sheet import read_sheet


def sheet(
    played=(), result=None, *, game="points", sides=2, closed=False, decisive=False, **options
):
    rules = resolve_rules(game, options.pop("preset", None), options)
    facts = [{"scores": list(scores)} for scores in played]
    return read_sheet(rules, sides, facts, result, closed=closed, decisive=decisive)


def refusal(*args, **kwargs):
    with pytest.raises(Refusal) as caught:
        sheet(*args, **kwargs)
    return caught.value.code


def test_playing_on_needs_the_target_still_met():
    level_then_falling = [(10, 10), (-1, -3)]
    assert sheet(level_then_falling, target=10, deals=None).outcome is None
    assert sheet([*level_then_falling, (1, 0)], target=10, deals=None).winners == (0,)


def test_a_deal_limit_ends_a_level_game_unless_the_format_needs_a_winner():
    assert sheet([(3, 3)]).winners == (0, 1)
    assert sheet([(3, 3)], decisive=True).outcome is None
    assert sheet([(3, 3), (0, 1)], decisive=True).winners == (1,)


def test_circuits_replace_the_presets_deal_limit():
    assert sheet([(1, 0, 0)] * 2, sides=3, circuits=1).outcome is None
    assert sheet([(1, 0, 0)] * 3, sides=3, circuits=1).winners == (0,)


def test_score_sums_all_games_while_totals_show_the_last():
    played = sheet([(5, 2), (1, 6), (5, 0)], target=5, deals=None, wins=2)
    assert (played.match.totals, played.outcome.scores, played.games) == ((5, 0), (11, 8), (2, 1))


def test_a_side_that_never_played_has_no_place():
    assert sheet([(-4, None, -2)], sides=3).outcome.places == (2, None, 1)


def test_when_time_is_called_games_won_come_before_the_game_in_progress():
    options = {"target": 5, "deals": None, "wins": 2, "closed": True}
    assert sheet([(5, 0), (0, 4)], **options).winners == (0,)
    assert sheet([(5, 0), (0, 5), (1, 2)], **options).winners == (1,)


def test_an_empty_or_level_match_cannot_be_closed_when_it_needs_a_winner():
    assert refusal(closed=True) == "nothing_played"
    assert refusal([(1, 1)], deals=5, closed=True, decisive=True) == "level_result"


@pytest.mark.parametrize(
    ("result", "code"),
    [
        ({"totals": [6, 3]}, "result_unfinished"),
        ({"totals": [[7, 3], [7, 0]]}, "too_many_games"),
        ({"totals": [7, True]}, "not_whole"),
        ({"totals": [7]}, "one_per_side"),
        ({"totals": [7, 3], "winners": [0]}, "one_result"),
        ({}, "one_result"),
        ({"winners": [0, 1]}, "result_unfinished"),
        ({"winners": [0, 0]}, "side_twice"),
        ({"winners": []}, "no_sides"),
        ({"games": [2, 0]}, "out_of_range"),
        ({"games": [1, 1]}, "result_unfinished"),
    ],
)
def test_results_that_cannot_end_a_game_of_schnapsen_are_refused(result, code):
    assert refusal(result=result, game="schnapsen") == code


def test_a_result_short_of_the_target_stands_when_time_was_called():
    called = {"totals": [4, 6], "time_called": True}
    assert sheet(result=called, game="schnapsen").winners == (1,)
    level = {"totals": [4, 4], "time_called": True}
    assert sheet(result=level, game="schnapsen").winners == (0, 1)
    assert refusal(result=level, game="schnapsen", decisive=True) == "level_result"


def test_several_games_are_handed_in_as_a_list():
    options = {"game": "schnapsen", "preset": "tournament"}
    outcome = sheet(result={"totals": [[7, 3], [5, 8], [9, 0]]}, **options).outcome
    assert (outcome.games, outcome.scores, outcome.winners) == ((2, 1), (21, 11), (0,))
    assert refusal(result={"totals": [7, 3]}, **options) == "result_unfinished"
    assert refusal(result={"totals": [[4, 3], [7, 0]]}, **options) == "game_unfinished"


def test_a_walkover_has_a_winner_and_no_score():
    outcome = sheet(result={"absent": [0]}, decisive=True).outcome
    assert (outcome.winners, outcome.scores, outcome.is_walkover) == ((1,), None, True)
