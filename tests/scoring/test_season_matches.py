from fractions import Fraction

from scoring.outcome import Outcome, places_by, walkover
from scoring.season_matches import SeasonMatch, match_table, match_tables


def match(*scores, sides=((1,), (2,), (3,)), game="snerts"):
    outcome = Outcome(places_by(scores), tuple(score or 0 for score in scores))
    return SeasonMatch(game, False, sides[: len(scores)], outcome)


def column(rows, name):
    return {row["player"]: row[name] for row in rows}


def test_one_of_one_stays_behind_forty_of_fifty():
    rows = match_table([match(1, 0)] * 40 + [match(0, 1)] * 10 + [match(1, 0, sides=[[3], [2]])])
    assert column(rows, "rank") == {1: 1, 2: 2, 3: 3}
    assert column(rows, "win_rate") == {1: Fraction(4, 5), 2: Fraction(10, 51), 3: 1}


def test_partners_each_get_the_win_and_the_whole_score():
    rows = match_table([match(7, 3, sides=[[1, 2], [3, 4]])])
    assert column(rows, "rank") == {1: 1, 2: 1, 3: 3, 4: 3}
    assert column(rows, "average") == {1: 7, 2: 7, 3: 3, 4: 3}


def test_a_shared_lead_is_a_win_unless_all_who_played_are_level():
    rows = match_table([match(5, 5, 1), match(2, 2, None)])
    assert column(rows, "won") == {1: 1, 2: 1, 3: 0}
    assert column(rows, "drawn") == {1: 1, 2: 1, 3: 0}
    assert column(rows, "played") == {1: 2, 2: 2, 3: 1}
    assert rows[0]["total"] == Fraction(150, 7)


def test_a_walkover_is_no_match_and_a_bare_winner_leaves_the_average_alone():
    others = [walkover(2, frozenset({1})), Outcome((1, 2))]
    (best, _) = match_table(
        [match(8, 0), *(SeasonMatch("snerts", False, [[1], [2]], o) for o in others)]
    )
    assert (best["played"], best["average"]) == (2, 8)


def test_averages_of_different_games_do_not_mix():
    tables = match_tables([match(100, 50), match(7, 2, game="schnapsen")])
    assert column(tables["rows"], "average") == {1: None, 2: None}
    assert column(tables["by_game"]["schnapsen"], "average") == {1: 7, 2: 2}


def test_those_with_too_few_matches_come_last_and_unranked():
    rows = match_table([match(0, 1), match(1, 0, sides=[[3], [1]])], least_matches=2)
    assert [(row["player"], row["rank"]) for row in rows] == [(1, 1), (2, None), (3, None)]
