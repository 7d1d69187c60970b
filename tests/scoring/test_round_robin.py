from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.errors import Conflict, Refusal
from scoring.formats.base import Draw, Pairing
from scoring.formats.registry import FORMATS
from scoring.records import Table
from scoring.standings import rank_stage
from tests.scoring.evening import arrive, change, play, play_out, play_round, stage_of, with_round

LEAGUE = FORMATS["round_robin"]


def matches(stage):
    return Counter(frozenset(table.entries) for round_ in stage.rounds for table in round_.tables)


def everyone(entries, times=1):
    return dict.fromkeys(map(frozenset, combinations(entries, 2)), times)


def bye_points(stage):
    """By entry, in a stage whose matches are worth nothing."""
    return {row.entry: row.metrics["points"] for row in rank_stage(stage).rows}


def only_byes_count(entries, **options):
    return stage_of("round_robin", entries, points={"win": 0, "draw": 0, "bye": 1}, **options)


@pytest.mark.parametrize("entries", range(2, 13))
@pytest.mark.parametrize("cycles", [1, 2])
def test_everyone_meets_everyone_in_the_fewest_rounds(entries, cycles):
    stage = play_out(only_byes_count(entries, cycles=cycles))
    assert matches(stage) == everyone(range(1, entries + 1), cycles)
    assert len(stage.rounds) == cycles * (entries - 1 + entries % 2)
    assert set(bye_points(stage).values()) == {cycles * (entries % 2)}


def test_a_return_match_swaps_seats():
    first, second = play_out(stage_of("round_robin", 2, cycles=2)).rounds
    assert first.tables[0].entries == second.tables[0].entries[::-1]


def test_seeds_snake_through_the_groups_and_ranks_start_again_in_each():
    stage = play_out(only_byes_count(9, groups=2))
    assert matches(stage) == everyone([1, 4, 5, 8, 9]) | everyone([2, 3, 6, 7])
    assert {(row.group, row.rank) for row in rank_stage(stage).rows if row.rank == 1} == {
        (1, 1),
        (2, 1),
    }
    assert (bye_points(stage)[1], bye_points(stage)[2]) == (1, 0)


def test_a_postponed_match_does_not_hold_up_the_next_round():
    stage = with_round(stage_of("round_robin", 4), Table(1, (1, 4)), {2: 1, 3: 0})
    assert len(LEAGUE.draw(stage).tables) == 2


def test_after_a_withdrawal_those_who_miss_the_match_get_a_bye():
    stage = change(play_round(only_byes_count(8), Random(0)), 8, withdrawn=True)
    stage = play_out(stage)
    assert [(len(each.tables), len(each.byes)) for each in stage.rounds[1:]] == [(3, 1)] * 6
    assert bye_points(stage) == {1: 0, 8: 0} | dict.fromkeys(range(2, 8), 1)


@pytest.mark.parametrize("entries", range(3, 10))
@pytest.mark.parametrize("missed", [1, 2])
def test_a_late_entry_catches_up_and_waiting_for_it_earns_nothing(entries, missed):
    stage = only_byes_count(entries)
    for _ in range(missed):
        stage = play_round(stage, Random(0))
    stage = play_out(arrive(stage))
    assert matches(stage) == everyone(range(1, entries + 2))
    assert len(stage.rounds) <= missed + entries + 1
    assert set(bye_points(stage).values()) == {0}


def test_whoever_returns_plays_the_matches_that_were_missed():
    stage = play_round(only_byes_count(6), Random(0))
    stage = play_round(change(stage, 2, withdrawn=True), Random(0))
    stage = play_out(change(stage, 2, withdrawn=False))
    assert matches(stage) == everyone(range(1, 7))
    assert set(bye_points(stage).values()) == {0}


def test_the_schedule_follows_on_from_a_first_round_drawn_by_hand():
    stage = stage_of("round_robin", 6)
    draw = LEAGUE.accept(stage, Draw((Pairing((1, 2)), Pairing((5, 3)), Pairing((4, 6)))))
    stage = play_out(play(stage, draw, Random(0)))
    assert (len(stage.rounds), matches(stage)) == (5, everyone(range(1, 7)))


def test_a_draw_by_hand_cannot_mix_groups():
    with pytest.raises(Refusal, match="different groups"):
        LEAGUE.accept(stage_of("round_robin", 4, groups=2), Draw((Pairing((1, 2)),)))


def test_a_league_too_long_to_finish_is_refused_before_it_starts():
    with pytest.raises(Conflict, match="999 rounds"):
        LEAGUE.draw(stage_of("round_robin", 1000))


def test_a_match_by_hand_that_is_not_owed_is_a_friendly():
    stage = with_round(stage_of("round_robin", 4), {1: 1, 2: 0}, {3: 1, 4: 0})
    draw = LEAGUE.accept(stage, Draw((Pairing((2, 1)), Pairing((3, 4)))))
    assert [each.code for each in draw.warnings] == ["friendly"] * 2
    rematches = {2: 5, 1: 0}, {3: 5, 4: 0}
    after = with_round(stage, *rematches, plan=draw.plan)
    assert rank_stage(after).rows == rank_stage(stage).rows
    assert [row.played for row in rank_stage(play_out(after)).rows] == [3] * 4
    stored_by_first_release = with_round(stage, *rematches)
    assert [row.played for row in rank_stage(stored_by_first_release).rows] == [2] * 4


@pytest.mark.parametrize(("entries", "worth"), [(3, 1), (4, 0)])
def test_a_rest_is_worth_the_same_by_hand_as_in_an_automatic_draw(entries, worth):
    stage = change(only_byes_count(entries), 3, resting=True)
    by_hand = Draw((Pairing((1, 2)),), byes=(4,)[: entries - 3], rested=(3,))
    for draw in (LEAGUE.draw(stage), LEAGUE.accept(stage, by_hand)):
        assert bye_points(play(stage, draw, Random(0)))[3] == worth
