"""Keizer scores and pairings."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from games.errors import Refusal
from scoring.formats.keizer import Reckoning
from scoring.formats.registry import FORMATS
from scoring.outcome import walkover
from scoring.pairing.down_the_table import pair_down
from scoring.records import Table
from scoring.standings import rank_stage
from tests.scoring.evening import arrive, change, pairs_of, play_round, stage_of, with_round

KEIZER = FORMATS["keizer"]


def scores(stage):
    return [(row.entry, row.metrics["keizer"]) for row in rank_stage(stage).rows]


def pairs(*tables):
    return set(map(frozenset, tables))


def test_the_worked_example_of_the_sevilla_program():
    stage = stage_of("keizer", 10, top_value=50)
    assert pairs_of(KEIZER.draw(stage)) == pairs((1, 2), (3, 4), (5, 6), (7, 8), (9, 10))
    stage = with_round(stage, {1: 1, 2: 0}, {3: 0, 4: 0}, {6: 1, 5: 0}, {7: 0, 8: 0}, {10: 1, 9: 0})
    assert scores(stage) == [
        (1, 99), (6, 91), (10, 83), (3, 71.5), (4, 71), (7, 65.5), (8, 65), (2, 49), (5, 46),
        (9, 42),
    ]  # fmt: skip
    assert pairs_of(KEIZER.draw(stage)) == pairs((1, 6), (10, 3), (4, 7), (8, 2), (5, 9))
    stage = with_round(stage, {6: 1, 1: 0}, {10: 1, 3: 0}, {4: 0, 7: 0}, {2: 1, 8: 0}, {5: 0, 9: 0})
    assert scores(stage) == [
        (6, 141), (10, 136), (1, 93), (4, 92), (7, 90), (2, 87), (3, 70), (8, 66.5), (5, 62.5),
        (9, 62),
    ]  # fmt: skip


@pytest.mark.parametrize(("given", "top"), [(None, 8), (3, 5), (20, 20)])
def test_the_top_value_is_never_below_the_number_of_entries(given, top):
    assert scores(stage_of("keizer", 5, top_value=given))[0] == (1, top)


def test_byes_and_excused_rounds_earn_a_share_up_to_the_limit_and_absence_nothing():
    stage = stage_of("keizer", 5, top_value=100, excused_limit=2, own_value=False)
    for _ in range(3):
        stage = with_round(stage, {1: 1, 5: 0}, byes=(2,), rested=(3,), absent=(4,))
    assert scores(stage) == [(1, 288), (2, Fraction(297, 2)), (3, Fraction("68.6")), (4, 0), (5, 0)]
    kinds = [credit.kind for credit in Reckoning(stage).credits[3]]
    assert kinds == ["excused", "excused", "over_limit"]


def test_a_larger_table_gives_the_mean_over_the_opponents():
    stage = with_round(stage_of("keizer", 4, top_value=10), {1: 0, 2: 5, 3: 5, 4: 9})
    assert dict(scores(stage)) == {1: 10, 2: 9 + Fraction(14, 3), 3: 8 + Fraction(29, 6), 4: 16}


def test_a_walkover_is_a_win_and_a_postponed_match_blocks_no_draw():
    tables = Table(1, (1, 2), walkover(2, frozenset({0}))), Table(2, (3, 4))
    stage = with_round(stage_of("keizer", 4), *tables)
    assert scores(stage) == [(2, 11), (1, 6), (3, 4), (4, 3)]
    assert not KEIZER.waits_for_results(stage)
    assert pairs_of(KEIZER.draw(stage)) == pairs((2, 3), (1, 4))


def test_level_scores_keep_their_earlier_order_and_newcomers_start_last():
    rows = rank_stage(arrive(with_round(stage_of("keizer", 4), {3: 1, 4: 0}, {1: 1, 2: 0}))).rows
    assert [row.entry for row in rows] == [1, 3, 2, 4, 5]
    rows = rank_stage(with_round(stage_of("keizer", 2), {2: 0, 1: 0})).rows
    assert [(row.entry, row.rank) for row in rows] == [(1, 1), (2, 2)]
    level = rank_stage(with_round(stage_of("keizer", 3, own_value=False), {3: 1, 2: 0})).rows
    assert [row.entry for row in level] == [3, 1, 2]
    assert str(level[2].separated_by) == "Tie-break: the earlier order"


def test_a_guest_has_a_value_but_no_rank():
    stage = change(with_round(stage_of("keizer", 4), {2: 1, 1: 0}, {3: 1, 4: 0}), 1, guest=True)
    assert scores(stage) == [(2, 11), (3, 7), (4, 3)]
    assert [(row.entry, row.metrics["keizer"]) for row in rank_stage(stage).guests] == [(1, 6)]


def test_byes_go_up_the_table_and_nobody_meets_again_within_the_gap():
    stage, random = stage_of("keizer", 11), Random(1)
    for _ in range(11):
        had = {entry for round_ in stage.rounds for entry in round_.byes}
        lowest = [entry for entry, _ in scores(stage) if entry not in had][-1]
        recent = pairs(*(table.entries for each in stage.rounds[-4:] for table in each.tables))
        draw = KEIZER.draw(stage)
        assert draw.byes == (lowest,)
        assert not pairs_of(draw) & recent and not draw.warnings
        stage = play_round(stage, random)


def test_a_rematch_that_cannot_be_avoided_is_the_oldest_and_is_warned_of():
    stage = stage_of("keizer", 4)
    for other in (3, 2, 4):
        stage = with_round(stage, {1: 0, other: 0}, dict.fromkeys({2, 3, 4} - {other}, 0))
    draw = KEIZER.draw(stage)
    assert pairs_of(draw) == pairs((1, 3), (2, 4))
    assert [warning.code for warning in draw.warnings] == ["rematch", "rematch"]


@pytest.mark.parametrize("seed", range(20))
def test_pairing_down_gives_the_first_of_the_cheapest_rounds(seed):
    random, costs = Random(seed), {entry: {} for entry in range(6)}
    for _ in range(random.randrange(14)):
        one, other = random.sample(range(6), 2)
        costs[one][other] = costs[other][one] = random.randint(1, 3)
    rounds = (list(zip(each[::2], each[1::2], strict=True)) for each in permutations(range(6)))
    assert pair_down(range(6), costs) == min(
        rounds, key=lambda r: sum(costs[a].get(b, 0) for a, b in r)
    )


@pytest.mark.parametrize("size", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_every_score_is_the_sum_of_its_lines(size):
    stage, random = stage_of("keizer", 14, table_size=size), Random(size)
    for _ in range(6):
        entrants = tuple(replace(each, resting=random.random() < 0.2) for each in stage.entrants)
        stage = play_round(replace(stage, entrants=entrants), random)
    reckoning = Reckoning(stage)
    lines = {e: sum(map(reckoning.worth, credits)) for e, credits in reckoning.credits.items()}
    assert lines == dict(scores(stage))


def test_only_keizer_ranks_by_its_score_and_may_rank_by_another():
    with pytest.raises(Refusal):
        stage_of("swiss", 4, ranking=["keizer"])
    stage = with_round(stage_of("keizer", 4, ranking=["score"]), {1: 1, 2: 0}, {3: 9, 4: 5})
    assert [row.entry for row in rank_stage(stage).rows] == [3, 4, 1, 2]
