"""Staying away, leaving early or coming late never ranks better than playing would have."""

from dataclasses import replace
from random import Random

import pytest

from scoring.formats.registry import FORMATS
from scoring.outcome import Outcome, walkover
from scoring.records import Entrant, Table
from scoring.seasons import Finish, SeasonEvent, SeasonRules, finishes_in, season_table
from scoring.standings import METRICS, rank_event, rank_stage
from tests.scoring.evening import change, play_out, play_round, stage_of, table, with_round

LOWEST = {"lowest_wins": True}


def ranks(*stages):
    return {row.entry: row.rank for row in rank_event(stages).rows}


def low(scores):
    return table(scores, lowest_wins=True)


def next_round(stage, absent=()):
    """The lower number wins, unless it is `absent`."""
    draw, tables = FORMATS[stage.format].draw(stage), []
    for pairing in draw.tables:
        entries = pairing.entries
        away = frozenset(side for side, e in enumerate(entries) if e in (*absent, *pairing.absent))
        played = table({entry: 20 - entry for entry in entries})
        outcome = walkover(len(entries), away) if away else played.outcome
        tables.append(replace(played, outcome=outcome, slot=pairing.slot))
    return with_round(stage, *tables, byes=draw.byes, plan=draw.plan)


def hearts_with_a_leaver(format):
    stage = stage_of(format, 3, rules=LOWEST, ranking=["score"])
    stage = with_round(stage, low({1: 1, 2: 20, 3: 30}))
    return with_round(with_round(stage, low({2: 4, 3: 5})), low({2: 4, 3: 5}))


@pytest.mark.parametrize("format", ["free", "rotation", "swiss"])
def test_leaving_after_one_round_does_not_win_the_lowest_total(format):
    rows = rank_stage(hearts_with_a_leaver(format)).rows
    assert [(row.entry, row.metrics["score"]) for row in rows] == [(2, 28), (3, 40), (1, 1)]
    assert str(rows[2].separated_by) == "Missed more matches"


def test_a_walkover_won_does_not_lower_a_low_total():
    stage = with_round(
        stage_of("swiss", 4, rules=LOWEST, ranking=["score"]), low({1: 9, 2: 20}), low({3: 6, 4: 7})
    )
    stage = with_round(stage, Table(0, (1, 2), walkover(2, frozenset({1}))), low({3: 6, 4: 7}))
    assert ranks(stage) == {3: 1, 4: 2, 1: 3, 2: 4}
    assert "totals_levelled" in [note.code for note in rank_stage(stage).notes]


@pytest.mark.parametrize("format", [key for key, each in FORMATS.items() if each.has_draw])
@pytest.mark.parametrize("rules", [None, LOWEST])
def test_withdrawn_before_the_first_round_is_alone_last_by_any_metric(format, rules):
    size = {"table_size": 2, "rounds": 2} if format == "rotation" else {}
    stage = change(stage_of(format, 5, rules=rules, **size), 1, withdrawn=True)
    stage = play_round(stage, Random(0)) if format == "keizer" else play_out(stage)
    for metric in METRICS:
        assert ranks(replace(stage, ranking=(metric,)))[1] == 5, metric


def test_in_free_play_a_minus_is_better_than_not_sitting_down():
    stage = with_round(stage_of("free", 3, ranking=["score"]), {2: 5, 3: -5})
    assert ranks(stage) == {2: 1, 3: 2, 1: 3}


def test_those_still_playing_and_the_bye_have_not_stayed_away():
    stage = with_round(stage_of("swiss", 5), {1: 7, 2: 0}, Table(0, (3, 4)), byes=(5,))
    found = ranks(stage)
    assert max(found[1], found[5]) == 2
    assert found[3] == found[4]


def test_a_default_does_not_spare_the_difference():
    stage = stage_of("rotation", 4, table_size=2, ranking=["points", "difference"])
    stage = with_round(stage, {1: 7, 2: 3}, {3: 7, 4: 3})
    stage = with_round(stage, Table(0, (3, 2), walkover(2, frozenset({1}))), {1: 7, 4: 0})
    assert (ranks(stage)[4], ranks(stage)[2]) == (3, 4)


@pytest.mark.parametrize(
    ("metric", "points"), [("score", None), ("difference", None), ("points", {"loss": -1})]
)
def test_where_a_match_can_cost_a_missed_round_counts_as_its_worst_result(metric, points):
    stage = stage_of("rotation", 3, table_size=2, ranking=[metric], points=points)
    stage = with_round(stage, {1: 1, 2: -1}, byes=(3,))
    stage = with_round(with_round(stage, {2: 9, 3: -9}), {2: -6, 3: 6})
    stage = with_round(stage, {2: 1, 3: -1})
    standings = rank_stage(stage)
    assert standings.rows[2].entry == 1
    assert standings.rows[2].metrics[metric] > 0
    assert standings.notes[-1].code == "missed_rounds_charged"


def test_matches_made_up_in_a_round_robin_are_not_missed():
    stage = stage_of("round_robin", 3, rules=LOWEST, ranking=["score"])
    stage = with_round(stage, low({1: 5, 2: 6}))
    stage = with_round(with_round(stage, low({1: 5, 3: 1})), low({2: 6, 3: 1}))
    assert ranks(stage) == {3: 1, 1: 2, 2: 3}


def test_two_no_shows_come_after_the_beaten_semi_finalist():
    stage = next_round(next_round(stage_of("knockout", 4), absent=(2, 3)))
    assert ranks(stage) == {1: 1, 4: 2, 2: 3, 3: 3}


def test_a_semi_finalist_who_stays_away_is_fourth_and_keeps_what_was_won():
    stage = next_round(next_round(next_round(stage_of("knockout", 8)), absent=(3,)))
    assert ranks(stage) == {1: 1, 2: 2, 4: 3, 3: 4, 5: 5, 6: 5, 7: 5, 8: 5}


def test_going_home_after_losing_costs_nothing():
    stage = change(next_round(next_round(stage_of("knockout", 4))), 3, withdrawn=True)
    assert ranks(stage) == {1: 1, 2: 2, 3: 3, 4: 3}


def test_a_bye_takes_nobody_past_those_who_played():
    waiting = next_round(stage_of("knockout", 3))
    assert ranks(waiting) == {1: 1, 2: 1, 3: 3}
    over = next_round(waiting, absent=(1,))
    assert ranks(over) == {2: 1, 3: 2, 1: 3}
    assert [each.players for each in finishes_in([over], rank_event([over]))] == [(2,), (3,), ()]


def test_a_ticket_that_meets_its_holders_other_one_has_not_stayed_away():
    stage = change(stage_of("knockout", 4), 4, people=frozenset({1}))
    stage = with_round(
        stage,
        Table(1, (1, 4), walkover(2, frozenset({1})), "a"),
        Table(2, (2, 3), Outcome((1, 2)), "b"),
    )
    assert ranks(replace(stage, format="lives", options={"lives": 1})) == {1: 1, 2: 1, 3: 3, 4: 3}


@pytest.mark.parametrize("format", ["lives", "double_knockout"])
def test_whoever_loses_every_life_by_staying_away_is_last(format):
    stage = stage_of(format, 6)
    while not FORMATS[format].is_over(stage):
        stage = next_round(stage, absent=(1,))
    assert ranks(stage)[1] == 6


def test_a_no_show_in_a_small_group_is_behind_the_last_of_a_larger_one():
    stage = stage_of("round_robin", 7, groups=2)
    groups = FORMATS["round_robin"].groups(play_round(stage, Random(0)))
    small = min(groups, key=lambda entry: list(groups.values()).count(groups[entry]))
    while not FORMATS["round_robin"].is_over(stage):
        stage = next_round(stage, absent=(small,))
    assert ranks(stage)[small] == 7


def test_going_on_to_a_later_stage_unplayed_does_not_pass_someone_who_played():
    first = with_round(stage_of("free", 3), {1: 7, 3: 0})
    final = replace(stage_of("knockout", 0), entrants=(Entrant(1), Entrant(2)))
    assert ranks(first, next_round(final, absent=(2,))) == {1: 1, 3: 2, 2: 3}


def test_a_season_of_low_scores_rewards_neither_leaving_nor_staying_at_home():
    stage = hearts_with_a_leaver("rotation")
    first = SeasonEvent(1, finishes_in([stage], rank_event([stage])), lowest_wins=True)
    second = SeasonEvent(2, [Finish((3,), 1, score=9), Finish((1,), 2, score=10)], lowest_wins=True)

    def season(**rules):
        rows = season_table([first, second], SeasonRules("score", **rules))
        return [(row.rank, row.player, row.total) for row in rows]

    assert season() == [(1, 3, -49), (2, 1, -50), (3, 2, -28)]
    assert season(best=1) == [(1, 3, -9), (2, 1, -10), (3, 2, -28)]
