from datetime import UTC, datetime
from fractions import Fraction

import pytest

from games.errors import Refusal
from games.rules import resolve_rules
from scoring.fixtures.averages import Board, averages, form
from scoring.fixtures.rules import AS_A_MATCH, SCORINGS, FixtureRules, resolve_fixture
from scoring.fixtures.score import fixture_sheet
from scoring.formats.round_robin import RoundRobin
from scoring.outcome import Outcome, places_by, walkover
from scoring.records import Entrant, Round, Stage, Table
from scoring.standings import rank_stage, read_points, resolve_ranking

POINTS = resolve_rules("points")
LEGS = resolve_rules("points", options={"deals": None, "target": 121, "wins": 2})
THREE = FixtureRules((1, 1, 1))
HOME_ONLY = walkover(2, frozenset({1}))


def board(*scores, games=None):
    return Outcome(places_by(games or scores), scores, games)


def table(pk, home, away, fixture=THREE, **result):
    return Table(pk, (home, away), fixture_sheet(fixture, POINTS, (), result or None).outcome)


def ranked(rounds, fixture=THREE, points=None, gone=(), teams=2):
    left = {team: datetime(2027, 1, day, tzinfo=UTC) for day, team in enumerate(gone, 1)}
    entrants = tuple(
        Entrant(n, withdrawn=n in gone, withdrawn_at=left.get(n)) for n in range(1, teams + 1)
    )
    ranking, options = resolve_ranking(RoundRobin(), AS_A_MATCH, None), {"cycles": 2, "groups": 1}
    scheme = read_points(points)
    stage = Stage(
        "round_robin",
        AS_A_MATCH,
        options,
        entrants,
        tuple(rounds),
        ranking,
        scheme,
        fixture=fixture,
    )
    return {row.entry: row for row in rank_stage(stage).rows}


@pytest.mark.parametrize(
    ("scoring", "points"), [("games", [2, 0]), ("games_bonus", [6, 3.5]), ("each_game", [8, 7])]
)
def test_crib_leagues_pay_eight_legs_to_seven_each_in_their_own_way(scoring, points):
    fixture = FixtureRules((2,) * 5, SCORINGS[scoring].counts)
    legs = [(2, 1), (2, 1), (2, 1), (1, 2), (1, 2)]
    outcome = fixture_sheet(fixture, LEGS, [board(0, 0, games=each) for each in legs]).outcome
    rows = ranked([Round(1, (Table(1, (1, 2), outcome),))], fixture, SCORINGS[scoring].points)
    assert outcome.scores == (8, 7)
    assert [rows[entry].metrics["points"] for entry in (1, 2)] == points


@pytest.mark.parametrize(
    ("counts", "score"), [("wins", (1.5, 1.5)), ("games", (3, 3)), ("score", (392, 342))]
)
def test_boards_add_up_as_the_setting_says(counts, score):
    boards = [board(100, 242, games=(0, 2)), board(50, 100, games=(1, 1)), HOME_ONLY]
    fixture = FixtureRules((1, 1, 1), counts)
    assert fixture_sheet(fixture, LEGS, boards).outcome.scores == score
    assert fixture_sheet(fixture, LEGS, boards[:2]).outcome is None


def test_a_level_cup_tie_waits_for_a_decision_which_leaves_the_score():
    boards = [board(1, 0), board(0, 1), board(1, 1)]
    assert fixture_sheet(THREE, POINTS, boards, decisive=True).outcome is None
    decided = fixture_sheet(THREE, POINTS, boards, {"winners": [1]}, decisive=True).outcome
    assert (decided.winners, decided.scores) == ((1,), (1.5, 1.5))


def test_halves_walkovers_and_free_weeks_in_the_table():
    fixture = FixtureRules((1, 1, 1), default_score=(9, 1))
    rounds = [
        Round(1, (table(1, 1, 2, totals=[1.5, 1.5]),), byes=(3,)),
        Round(2, (table(2, 3, 1, fixture, absent=[0]),), byes=(2,)),
        Round(3, (table(3, 2, 3),), byes=(1,)),
    ]
    points = {"win": 2, "draw": 1, "per_score": 0.1}
    rows = ranked(rounds, fixture, points, teams=3)
    names = ("points", "wins", "draws", "losses", "score", "against", "difference")
    assert {
        e: [row.played, *(float(row.metrics[n]) for n in names)] for e, row in rows.items()
    } == {
        1: [2, 4.05, 1, 1, 0, 10.5, 2.5, 8],
        2: [1, 1.15, 0, 1, 0, 1.5, 1.5, 0],
        3: [1, 0.1, 0, 0, 1, 1, 9, -8],
    }
    paid = ranked(rounds, fixture, points | {"bye": 1}, teams=3)
    assert [paid[e].metrics["points"] - rows[e].metrics["points"] for e in (1, 2, 3)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("withdrawal", "first_cycle", "played"),
    [("keep", 2, 3), ("void", 2, 0), ("halfway", 2, 2), ("halfway", 1, 0)],
)
def test_what_stands_of_a_team_that_withdraws(withdrawal, first_cycle, played):
    meetings = [*[(3, 1), (3, 2)][:first_cycle], (1, 3), (1, 2)]
    rounds = [Round(n, (table(n, *pair, totals=[2, 1]),)) for n, pair in enumerate(meetings, 1)]
    rows = ranked(rounds, FixtureRules((1, 1, 1), withdrawal=withdrawal), gone=[3], teams=3)
    assert rows[3].played == played
    assert rows[1].played + rows[2].played == 2 + played


def test_others_coming_and_going_leave_a_withdrawn_teams_results_alone():
    halfway = FixtureRules((1, 1, 1), withdrawal="halfway")
    pairs = [((1, 2), (3, 4)), ((1, 3), (2, 4)), ((1, 4), (2, 3))]
    rounds = [
        Round(n, tuple(table(2 * n + i, *pair, totals=[2, 1]) for i, pair in enumerate(own)))
        for n, own in enumerate(pairs, 1)
    ]
    assert [ranked(rounds[:2], halfway, gone=g, teams=4)[1].played for g in ([1], [1, 4])] == [0, 0]
    assert [ranked(rounds, halfway, gone=[1], teams=n)[1].played for n in (4, 5)] == [3, 3]


def test_a_cycle_is_judged_by_who_was_left_when_the_team_withdrew():
    halfway = FixtureRules((1, 1, 1), withdrawal="halfway")
    # 1 and 2 never meet. Each has met the other two.
    pairs = [(1, 3), (2, 4), (2, 3), (1, 4)]
    rounds = [Round(n, (table(n, *pair, totals=[2, 1]),)) for n, pair in enumerate(pairs, 1)]
    for order, played in (([1, 2], [0, 2]), ([2, 1], [2, 0])):
        rows = ranked(rounds, halfway, gone=order, teams=4)
        assert [rows[1].played, rows[2].played] == played


def test_a_fixture_with_every_board_given_away_asks_nothing_of_the_players():
    boards = [Board(1, (1, 2), ([10], [20]), board(2, 1))]
    boards += [Board(n, (1, 2), ([10], []), HOME_ONLY) for n in (2, 3)]
    fixtures = [table(pk, 1, 2, totals=[1, 0]) for pk in (1, 2, 3)]
    assert [row.qualified for row in averages(boards, fixtures, Fraction(1, 2))] == [True, True]


def test_free_weeks_pay_as_the_season_reaches_them():
    rounds = [
        Round(1, (table(1, 1, 2, totals=[2, 1]), table(2, 3, 4)), byes=(5,)),
        Round(2, (table(3, 1, 3), table(4, 2, 5)), byes=(4,)),
        Round(3, (table(5, 1, 5, absent=[0, 1]), table(6, 2, 4)), byes=(3,)),
    ]

    rows = ranked(rounds, points={"win": 0, "draw": 0, "bye": 2}, teams=5)
    assert [rows[entry].metrics["points"] for entry in range(1, 6)] == [0, 0, 0, 0, 2]


def test_averages_leave_out_walkovers_and_form_has_the_latest_five():
    boards = [Board(n, (1, 2), ([10], [20 if n else 21]), board(n, 1)) for n in range(3)]
    rows = averages(
        [*boards, Board(3, (1, 2), ([11], []), HOME_ONLY)],
        [table(4, 1, 2, absent=[0])],
        Fraction(1, 2),
    )
    assert [(r.player, r.played, r.won, r.share, r.qualified) for r in rows] == [
        (10, 3, 1, Fraction(1, 2), True),
        (20, 2, 0, Fraction(1, 4), True),
        (21, 1, 1, 1, False),
    ]
    only_scores = [table(pk, 2, 3, totals=[2, 1]) for pk in (5, 6)]
    assert [r.qualified for r in averages(boards, only_scores, Fraction(1, 2))] == [
        True,
        False,
        False,
    ]
    scores = [[3, 0], [3, 0], [0, 3], [1.5, 1.5], [2, 1], [1, 2]]
    assert form(table(1, 1, 2, totals=each) for each in scores) == {1: "WLDWL", 2: "LWDLW"}


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"boards": []}, "boards"),
        ({"boards": [1] * 41}, "boards"),
        ({"boards": [True]}, "boards"),
        ({"boards": [1], "counts": "score"}, "counts"),
        ({"boards": [1], "default_score": [0, 9]}, "default_score"),
        ({"boards": [1], "qualify": float("nan")}, "qualify"),
        ([1, 1], "fixture"),
    ],
)
def test_a_setting_that_cannot_work_names_its_field(given, field):
    with pytest.raises(Refusal) as refused:
        resolve_fixture(given, resolve_rules("points", options={"lowest_wins": True}))
    assert refused.value.field == field


@pytest.mark.parametrize("totals", [[3, 1], [1.5, 1], [1.25, 1.75], [-1, 2], [True, 2], [3], "2–1"])
def test_a_score_that_three_boards_cannot_give_is_refused(totals):
    with pytest.raises(Refusal):
        fixture_sheet(THREE, POINTS, (), {"totals": totals})
