from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.errors import Conflict
from scoring.formats.base import Draw, Pairing
from scoring.formats.registry import FORMATS
from scoring.pairing.history import meetings
from scoring.pairing.pairs import best_matching
from scoring.records import Table
from scoring.standings import rank_stage
from tests.scoring.evening import change, pairs_of, play, play_out, play_round, stage_of, with_round

SWISS = FORMATS["swiss"]


def test_four_different_entries_of_seven_get_the_bye():
    stage = play_out(stage_of("swiss", 7, rounds=4))
    assert len({round_.byes for round_ in stage.rounds}) == 4


@pytest.mark.parametrize("score", [0, 1, 2])
def test_the_last_pairing_of_four_is_found_whatever_the_scores(score):
    stage = with_round(stage_of("swiss", 4), {1: score, 2: 1}, {3: 1, 4: 0})
    stage = with_round(stage, {1: 1, 3: score}, {2: 1, 4: 0})
    assert pairs_of(SWISS.draw(stage)) == {frozenset({1, 4}), frozenset({2, 3})}


def test_a_rematch_that_cannot_be_avoided_is_the_only_one_and_is_named():
    stage = stage_of("swiss", 6, rounds=4)
    for turn in range(3):
        stage = with_round(stage, *({a + 1: 1, 4 + (a + turn) % 3: 0} for a in range(3)))
    draw = SWISS.draw(stage)
    (rematch,) = [pair for pair in pairs_of(draw) if min(pair) < 4 <= max(pair)]
    (warning,) = draw.warnings
    assert {ref.key for ref in warning.params.values()} == rematch


@pytest.mark.parametrize(("entries", "rounds"), [(6, 5), (10, 9), (14, 10), (60, 7), (90, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_rematches_and_gaps_equal_the_best_of_all_possible_pairings(entries, rounds, seed):
    stage, random = stage_of("swiss", entries, rounds=rounds), Random(seed)
    for _ in range(rounds):
        halves = {row.entry: int(2 * row.metrics["points"]) for row in rank_stage(stage).rows}
        met = meetings(stage)
        cost = {
            (a, b): met[a][b] * 10**6 + (halves[a] - halves[b]) ** 2
            for a, b in combinations(range(1, entries + 1), 2)
        }
        best = best_matching(entries + 1, [(a, b, 10**9 - c) for (a, b), c in cost.items()])
        draw = SWISS.draw(stage)
        assert sum(cost[min(p), max(p)] for p in pairs_of(draw)) == sum(cost[p] for p in best)
        stage = play(stage, draw, random)


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    stage = with_round(stage_of("swiss", 5), {1: 1, 2: 1}, {3: 1, 4: 0}, byes=(5,))
    assert SWISS.draw(stage).byes == (4,)


def test_one_of_eight_withdraws_and_keeps_the_result():
    stage = with_round(stage_of("swiss", 8), *({a: 1, a + 4: 0} for a in range(1, 5)))
    stage = change(stage, 1, withdrawn=True)
    draw = SWISS.draw(stage)
    assert (len(draw.tables), len(draw.byes)) == (3, 1)
    assert {row.entry: row.metrics["points"] for row in rank_stage(stage).rows}[1] == 1


def test_whoever_asks_to_sit_out_is_not_seated():
    draw = SWISS.draw(change(stage_of("swiss", 5), 3, resting=True))
    assert (draw.rested, draw.byes, len(draw.tables)) == ((3,), (), 2)


@pytest.mark.parametrize(("entries", "rounds"), [(16, 3), (24, 4), (41, 5), (200, 8)])
def test_tables_of_four_avoid_repeats(entries, rounds):
    stage = play_out(stage_of("swiss", entries, game="snapszer", rounds=rounds))
    assert max(times for met in meetings(stage).values() for times in met.values()) == 1


def test_the_leaders_share_the_first_table():
    stage = play_round(stage_of("swiss", 16, table_size=4, ranking=["points", "lot"]), Random(1))
    leader = rank_stage(stage).rows[0].entry
    assert leader in SWISS.draw(stage).tables[0].entries


def test_repeats_that_cannot_be_avoided_at_larger_tables_are_the_fewest_possible():
    stage = play_round(stage_of("swiss", 8, table_size=4), Random(1))
    assert Counter(warning.code for warning in SWISS.draw(stage).warnings) == {"rematch": 4}


def test_a_draw_needs_every_result_and_stops_after_the_last_round():
    with pytest.raises(Conflict, match="result of 1 table"):
        SWISS.draw(with_round(stage_of("swiss", 4), Table(1, (1, 2)), {3: 1, 4: 0}))
    with pytest.raises(Conflict, match="Every round"):
        SWISS.draw(play_out(stage_of("swiss", 4, rounds=1)))
    with pytest.raises(Conflict, match="at least 2"):
        SWISS.draw(stage_of("swiss", 1))


def test_a_draw_by_hand_is_warned_of_a_rematch_and_a_second_bye():
    stage = with_round(stage_of("swiss", 3), {1: 1, 2: 0}, byes=(3,))
    draw = SWISS.accept(stage, Draw((Pairing((1, 2)),), (3,)))
    assert [warning.code for warning in draw.warnings] == ["rematch", "bye_out_of_turn"]


def test_the_description_counts_tables_and_rounds():
    stage = stage_of("swiss", 14, game="snapszer", rounds=3)
    words = SWISS.describe(stage.rules, stage.options, 14)
    assert str(words[0]) == "14 entries: 2 tables of 5, 1 table of 4, 3 rounds."
