from fractions import Fraction

from scoring.seasons import Finish, SeasonEvent, SeasonRules, running_totals, season_table


def ranked(event, *ranks, **more):
    return SeasonEvent(event, [Finish((n,), rank) for n, rank in enumerate(ranks, 1)], **more)


def totals(events, **rules):
    return {row.player: row.total for row in season_table(events, SeasonRules(**rules))}


def test_by_default_points_fall_evenly_from_100_and_shared_ranks_share_the_mean():
    assert totals([ranked(1, 1, 2, 2, 4)]) == {1: 100, 2: 62.5, 3: 62.5, 4: 25}


def test_places_past_the_end_of_a_clubs_own_table_get_nothing():
    assert totals([ranked(1, 1, 2, 2, 4)], rank_points=(10, 6)) == {1: 10, 2: 3, 3: 3, 4: 0}


def test_the_best_five_of_six_evenings_make_40_and_strike_out_the_5():
    events = [
        SeasonEvent(number, [Finish((1,), 1, points=Fraction(points))])
        for number, points in enumerate([10, 9, 5, 8, 7, 6])
    ]
    [row] = season_table(events, SeasonRules("points", best=5))
    assert row.total == 40
    assert [credit.points for credit in row.credits if not credit.counted] == [5]


def test_weights_apply_before_the_best_results_are_picked():
    events = [ranked(1, 1, 2), ranked(2, 2, 1, weight=Fraction(3))]
    assert totals(events, best=1) == {1: 150, 2: 300}


def test_every_member_of_a_team_is_credited_but_only_for_their_best_ticket():
    event = SeasonEvent(1, [Finish((1, 2), 1), Finish((1, 3), 2)])
    assert totals([event]) == {1: 100, 2: 100, 3: 50}


def test_someone_short_of_the_minimum_attendance_is_listed_last_without_a_rank():
    events = [ranked(1, 2, 3, 1, weight=Fraction(9)), ranked(2, 1, 2)]
    rows = season_table(events, SeasonRules(least_events=2))
    assert [(row.player, row.rank) for row in rows] == [(1, 1), (2, 2), (3, None)]


def test_equal_totals_share_a_rank():
    rows = season_table([ranked(1, 1, 2, 3), ranked(2, 2, 1, 3)], SeasonRules())
    assert [row.rank for row in rows] == [1, 1, 3]


def test_scores_count_against_a_player_where_the_lowest_wins():
    finishes = [Finish((1,), 1, score=Fraction(4)), Finish((2,), 2, score=Fraction(9))]
    assert totals([SeasonEvent(1, finishes, lowest_wins=True)], basis="score") == {1: -4, 2: -9}


def test_running_totals_drop_the_worst_result_as_better_ones_come():
    assert running_totals([5, None, 7, 9, 1], best=2) == [5, 5, 12, 16, 16]
