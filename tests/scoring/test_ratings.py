from dataclasses import replace
from datetime import date
from statistics import correlation

import pytest

from scoring.outcome import Outcome, walkover
from scoring.ratings import Match, log_loss, predict, rate
from tests.scoring.made_up_clubs import made_up_club

DAY = date(2024, 5, 1)
SHAPES = [{}, {"sides": 5}, {"sides": 4, "scored": False}, {"team": 2}]


def rescored(matches, change, **more):
    return [
        replace(
            match,
            outcome=replace(match.outcome, scores=tuple(map(change, match.outcome.scores))),
            **more,
        )
        for match in matches
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_ratings_find_the_true_order_where_skill_matters(shape):
    matches, skills = made_up_club(1, **shape)
    ratings = rate(matches)
    assert ratings.tells_apart
    found = [each.rating for each in ratings.players]
    assert correlation(found, [skills[each.player] for each in ratings.players]) > 0.9


@pytest.mark.parametrize("shape", SHAPES)
def test_pure_luck_is_not_mistaken_for_skill(shape):
    matches, _ = made_up_club(0, **shape)
    assert not rate(matches).tells_apart
    assert log_loss(predict(matches)) < 0.696


def test_margins_improve_on_places_alone():
    with_scores, without = (made_up_club(0.7, scored=scored)[0] for scored in (True, False))
    assert log_loss(predict(with_scores)) < log_loss(predict(without))


def test_the_size_of_the_scores_makes_no_difference():
    matches, _ = made_up_club(0.7, 200, sides=4)
    larger = rescored(matches, lambda score: 25_000 + 1000 * score)
    assert log_loss(predict(larger)) == pytest.approx(log_loss(predict(matches)))


def test_where_the_lowest_wins_a_low_score_is_a_good_one():
    matches, _ = made_up_club(0.7, 100)
    assert rate(rescored(matches, lambda score: -score, lowest_wins=True)) == rate(matches)


def test_a_prediction_knows_nothing_of_its_own_match_or_later_ones():
    matches, _ = made_up_club(1, 100)
    other_ending = [*matches[:59], replace(matches[59], outcome=Outcome((1, 1), (900, 900)))]
    chances = [each.probability for each in predict(matches)]
    assert [each.probability for each in predict(other_ending)] == chances[:60]


def test_matches_are_replayed_by_the_day_played_not_the_day_entered():
    matches, _ = made_up_club(1, 100)
    assert rate(matches[10:] + matches[:10]) == rate(matches)


def test_uncertainty_shrinks_with_play():
    matches, _ = made_up_club(1, 300)
    debut = Match(999, matches[-1].day, ((0,), (99,)), Outcome((1, 2)))
    deviations = {each.player: each.deviation for each in rate([*matches, debut]).players}
    assert deviations[0] < deviations[99] / 2


def test_walkovers_and_meetings_with_oneself_are_not_rated():
    ratings = rate(
        [
            Match(1, DAY, ((1,), (2,), (3,)), walkover(3, frozenset({2}))),
            Match(2, DAY, ((1,), (1,)), Outcome((1, 2))),
        ]
    )
    assert (ratings.players, ratings.matches, ratings.tells_apart) == ([], 0, False)


def test_predictions_pair_opponents_but_not_partners_or_those_who_took_no_part():
    match = Match(1, DAY, ((1, 2), (3,), (4,)), Outcome((2, None, 1), (0, 0, 5)))
    pairs = [(each.player_a, each.player_b, each.outcome) for each in predict([match])]
    assert pairs == [(1, 4, 0), (2, 4, 0)]


@pytest.mark.filterwarnings("error")
def test_level_scores_freak_scores_and_endless_wins_keep_chances_between_0_and_1():
    outcomes = [Outcome((1, 1), (0, 0))] * 5 + [Outcome((1, 2), (1, 0))] * 300
    outcomes += [Outcome((2, 1), (-(10**9), 10**9)), Outcome((1, 1), (3, 3))]
    matches = [Match(n, DAY, ((1,), (2,)), outcome) for n, outcome in enumerate(outcomes)]
    assert all(0 < each.probability < 1 for each in predict(matches))
    assert rate(matches).players[0].player == 1
