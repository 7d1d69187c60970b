from dataclasses import replace
from fractions import Fraction

import pytest

from games.errors import Refusal
from scoring.outcome import Outcome, walkover
from scoring.records import Entrant, Penalty, Table
from scoring.standings import qualifiers, rank_event, rank_stage, read_points
from tests.scoring.evening import change, play_out, stage_of, table, with_round

HALF = Fraction(1, 2)


def ranks(standings):
    return [(row.entry, row.rank) for row in standings.rows]


def column(stage, metric):
    return {row.entry: row.metrics[metric] for row in rank_stage(stage).rows}


def no_show(present, absent):
    return Table(0, (present, absent), walkover(2, frozenset({1})))


def test_entries_level_on_everything_share_a_rank():
    stage = with_round(stage_of("free", 4), {1: 9, 2: 5, 3: 5, 4: 0})
    assert ranks(rank_stage(stage)) == [(1, 1), (2, 2), (3, 2), (4, 4)]


def test_tables_of_different_sizes_weigh_alike():
    stage = with_round(stage_of("free", 6), {1: 3, 2: 2, 3: 1, 4: 0}, {5: 1, 6: 0})
    assert column(stage, "points") == {1: 1, 2: Fraction(2, 3), 3: Fraction(1, 3), 4: 0, 5: 1, 6: 0}


def test_tied_places_share_the_mean_of_their_place_points():
    stage = stage_of("swiss", 5, table_size=4, points={"place_points": {"4": [6, 3, 2, 0]}})
    stage = with_round(stage, {1: 9, 2: 5, 3: 5, 4: 0}, byes=(5,))
    assert column(stage, "points") == {1: 6, 2: 2.5, 3: 2.5, 4: 0, 5: 2.75}


@pytest.mark.parametrize(
    ("size", "points", "worth"), [(2, None, 1), (4, None, HALF), (2, {"bye": 0.1}, Fraction(1, 10))]
)
def test_a_bye_is_a_win_at_tables_of_two_and_a_draw_at_larger_ones(size, points, worth):
    stage = with_round(stage_of("swiss", 1, table_size=size, points=points), byes=(1,))
    (row,) = rank_stage(stage).rows
    assert (row.metrics["points"], row.played) == (worth, 0)


@pytest.mark.parametrize(
    ("format", "options", "scores", "worth"),
    [
        ("free", {}, {1: 3, 2: 2, 3: 1, 4: 0}, HALF),
        ("swiss", {"table_size": 2}, {1: 3, 2: 2, 3: 1, 4: 0}, HALF),
        ("rotation", {"table_size": 4}, {1: 3, 2: 2}, 1),
    ],
)
def test_a_bye_goes_by_the_tables_that_were_really_played(format, options, scores, worth):
    stage = with_round(stage_of(format, 5, **options), scores, byes=(5,))
    assert column(stage, "points")[5] == worth


def test_outside_swiss_buchholz_adds_up_real_opponents_only():
    stage = stage_of("rotation", 3, table_size=2, ranking=["points", "buchholz"])
    stage = with_round(stage, {1: 7, 2: 0}, byes=(3,))
    assert column(stage, "buchholz") == {1: 0, 2: 1, 3: 0}


def test_a_walkover_gives_points_and_a_win_but_no_score():
    stage = with_round(stage_of("free", 2, ranking=["points", "wins"]), no_show(1, 2))
    winner = rank_stage(stage).rows[0]
    assert (winner.played, winner.metrics) == (0, {"points": 1, "wins": 1, "score": 0})


def test_an_unfinished_table_and_a_side_that_never_played_count_for_nothing():
    joined = Table(1, (1, 2, 3), Outcome((1, 2, None), (8, 2, 0)))
    stage = with_round(stage_of("free", 3, ranking=["difference"]), joined, Table(2, (2, 3)))
    assert column(stage, "difference") == {1: 6, 2: -6, 3: 0}
    assert {row.entry: row.played for row in rank_stage(stage).rows} == {1: 1, 2: 1, 3: 0}


def test_a_circle_of_wins_falls_through_head_to_head_to_the_difference():
    stage = stage_of("round_robin", 4)
    stage = with_round(stage, {1: 7, 2: 2}, {3: 7, 4: 0})
    stage = with_round(stage, {2: 7, 3: 5}, {1: 7, 4: 0})
    stage = with_round(stage, {3: 7, 1: 6}, {2: 7, 4: 0})
    rows = rank_stage(stage).rows
    assert [row.entry for row in rows] == [1, 3, 2, 4]
    assert [row.metrics["head_to_head"] for row in rows] == [1, 1, 1, 0]
    assert str(rows[1].separated_by) == "Tie-break: Score difference"
    assert rows[3].separated_by is None


def test_head_to_head_is_zero_unless_all_who_are_level_have_met():
    stage = stage_of("free", 5, ranking=["points", "head_to_head"])
    stage = with_round(stage, {1: 1, 2: 0}, {2: 1, 4: 0}, {3: 1, 5: 0})
    assert set(column(stage, "head_to_head").values()) == {0}


def test_head_to_head_at_a_larger_table_ignores_the_other_sides():
    stage = stage_of("free", 4, ranking=["wins", "head_to_head"])
    stage = with_round(stage, {1: 9, 2: 1, 3: 5}, {4: 9, 1: 0})
    assert ranks(rank_stage(stage)) == [(4, 1), (1, 2), (3, 3), (2, 4)]


def test_where_the_lowest_wins_lower_is_better_and_a_penalty_adds():
    stage = stage_of("free", 3, rules={"lowest_wins": True}, ranking=["score"])
    stage = with_round(stage, table({1: 10, 2: 12}, lowest_wins=True))
    assert ranks(rank_stage(stage)) == [(1, 1), (2, 2), (3, 3)]
    punished = replace(stage, penalties=(Penalty(1, Fraction(1, 4), 5),))
    assert rank_stage(punished).rows[1].metrics == {"score": 15, "points": Fraction(3, 4)}


def test_ranking_by_score_credits_a_bye_with_the_own_average_and_says_so():
    stage = stage_of("swiss", 3, ranking=["score", "average"])
    stage = with_round(stage, {1: 10, 2: 4}, byes=(3,))
    stage = with_round(stage, {1: 5, 3: 1}, byes=(2,))
    stage = with_round(stage, {2: 1, 3: 2}, byes=(1,))
    assert column(stage, "score") == {1: 22.5, 2: 7.5, 3: 4.5}
    assert column(stage, "average")[1] == 7.5
    assert [note.code for note in rank_stage(stage).notes] == ["bye_credit"]


def test_matches_of_several_games_rank_by_games_before_the_score():
    stage = stage_of("free", 2, rules={"wins": 2})
    stage = with_round(stage, Table(1, (1, 2), Outcome((1, 2), (15, 16), (2, 1))))
    assert stage.ranking == ("points", "games", "score")
    assert column(stage, "games") == {1: 1, 2: -1}


def test_unplayed_swiss_rounds_count_as_stand_ins_and_late_absences_as_draws():
    stage = stage_of("swiss", 4, ranking=["buchholz", "buchholz_cut1", "sonneborn_berger"])
    stage = with_round(stage, {1: 1, 2: 0}, {3: 1, 4: 0})
    stage = with_round(stage, no_show(1, 3), byes=(2,), absent=(4,))
    stage = with_round(stage, {2: 1, 3: 0}, rested=(1,))
    # Points are 2½, 2, 1 and 0; to its opponent the last is worth two draws.
    assert column(stage, "buchholz") == {1: 2 + 1 + 1.5, 2: 2.5 + 1.5 + 1, 3: 1 + 1 + 2, 4: 1}
    assert column(stage, "buchholz_cut1") == {1: 3, 2: 4, 3: 3, 4: 1}
    assert column(stage, "sonneborn_berger") == {1: 2 + 1 + 0.75, 2: 1.5 + 1, 3: 1, 4: 0}


def test_buchholz_at_a_larger_table_takes_the_mean_of_the_opponents():
    stage = with_round(stage_of("swiss", 3, table_size=3), {1: 3, 2: 2, 3: 1})
    assert column(stage, "buchholz") == {1: 0.25, 2: 0.5, 3: 0.75}


def test_a_lot_leaves_no_rank_shared():
    stage = stage_of("free", 12, ranking=["points", "lot"])
    assert [row.rank for row in rank_stage(stage).rows] == list(range(1, 13))


def test_a_play_off_splits_a_rank_only_when_all_who_share_it_took_part():
    stage = change(change(stage_of("free", 3), 3, decider=1), 1, decider=2)
    assert ranks(rank_stage(stage)) == [(1, 1), (2, 1), (3, 1)]
    assert ranks(rank_stage(change(stage, 2, decider=2))) == [(3, 1), (1, 2), (2, 2)]


def test_the_later_stage_leads_the_overall_ranking_and_leaves_the_earlier_table_alone():
    league = with_round(stage_of("free", 4), {1: 4, 2: 3, 3: 2, 4: 1})
    final = with_round(stage_of("free", 2), {1: 0, 2: 7})
    overall = rank_event([league, final])
    assert ranks(overall) == [(2, 1), (1, 2), (3, 3), (4, 4)]
    assert (overall.rows[0].played, overall.rows[0].metrics["score"]) == (2, 10)
    assert rank_event([league, stage_of("free", 0)]) == rank_stage(league)


def test_a_withdrawn_entry_keeps_its_place_but_does_not_qualify():
    stage = with_round(stage_of("free", 4), {1: 4, 2: 3, 3: 2, 4: 1})
    stage = change(stage, 1, withdrawn=True)
    assert rank_stage(stage).rows[0].withdrawn
    assert qualifiers(stage, 2) == [2, 3]


@pytest.mark.parametrize(("entries", "groups"), [(8, 2), (16, 4), (14, 3), (32, 8)])
@pytest.mark.parametrize("seed", range(3))
def test_group_winners_are_top_seeds_in_the_other_half_from_their_runners_up(entries, groups, seed):
    stage = stage_of("round_robin", entries, groups=groups, ranking=["points", "lot"])
    stage = play_out(stage, seed)
    rows = {row.entry: row for row in rank_stage(stage).rows}
    seeds = qualifiers(stage, 2 * groups)
    assert [rows[entry].rank for entry in seeds] == [1] * groups + [2] * groups
    top_half = [entry for index, entry in enumerate(seeds) if index % 4 in (0, 3)]
    assert sorted(rows[entry].group for entry in top_half) == list(range(1, groups + 1))
    assert [row.rank for row in rank_event([stage]).rows] == list(range(1, entries + 1))


def test_an_event_without_entries_has_no_rows():
    assert rank_event([stage_of("swiss", 0)]).rows == ()
    assert rank_stage(replace(stage_of("lives", 0), entrants=(Entrant(1),))).rows[0].lives == 3


@pytest.mark.parametrize("ranking", [[], "points", ["luck"], ["points", "points"], [["points"]]])
def test_a_bad_ranking_is_refused(ranking):
    with pytest.raises(Refusal) as refused:
        stage_of("free", 2, ranking=ranking)
    assert refused.value.field == "ranking"


@pytest.mark.parametrize(
    "points",
    [
        [],
        {"win": True},
        {"win": "2"},
        {"win": None},
        {"win": float("nan")},
        {"win": 10**400},
        {"win": 0},
        {"draw": 0.00001},
        {"bonus": 1},
        {"place_points": {"4": [3, 2, 1]}},
        {"place_points": {"2": [0, 1]}},
        {"place_points": [1, 0]},
    ],
)
def test_bad_points_are_refused(points):
    with pytest.raises(Refusal):
        read_points(points)
