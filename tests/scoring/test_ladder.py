"""The ladder as a pure function of its challenges."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from games.errors import Conflict
from scoring.formats.ladder import steps
from scoring.formats.registry import FORMATS
from scoring.outcome import walkover
from scoring.records import Table
from scoring.standings import rank_stage
from tests.scoring.evening import arrive, change, stage_of, table, with_round

LADDER = FORMATS["ladder"]
START = datetime(2026, 1, 1, tzinfo=UTC)


def played(day, challenger, defender, scores=(1, 0)):
    result = table(dict(zip((challenger, defender), scores, strict=True)))
    return replace(result, played_at=START + timedelta(day))


def order(stage):
    rows = rank_stage(stage).rows
    assert [row.rank for row in rows] == list(range(1, len(rows) + 1))
    return [row.entry for row in rows]


@pytest.mark.parametrize(
    ("move", "expected"), [("leapfrog", [1, 5, 2, 3, 4, 6]), ("swap", [1, 5, 3, 4, 2, 6])]
)
def test_a_challenger_who_wins_takes_the_place(move, expected):
    assert order(with_round(stage_of("ladder", 6, move=move), played(0, 5, 2))) == expected


def test_no_other_result_moves_anyone():
    stayed_away = replace(played(2, 4, 3), outcome=walkover(2, frozenset({0})))
    results = played(0, 2, 1, (0, 1)), played(1, 3, 1, (1, 1)), stayed_away
    assert order(with_round(stage_of("ladder", 4), *results)) == [1, 2, 3, 4]


def test_a_challenge_awarded_to_the_challenger_is_won():
    awarded = replace(played(0, 3, 1), outcome=walkover(2, frozenset({1})))
    assert order(with_round(stage_of("ladder", 3), awarded)) == [3, 1, 2]


def test_results_apply_in_the_order_of_play_and_a_winner_never_goes_down():
    stage = stage_of("ladder", 3)
    assert order(with_round(stage, played(0, 3, 2), played(1, 2, 1))) == [2, 1, 3]
    stage = with_round(stage, played(1, 3, 1), played(0, 2, 1), played(2, 3, 2))
    assert order(stage) == [3, 2, 1]
    assert [(step.has_climbed, step.before, step.after) for step in steps(stage)][1:] == [
        (True, {3: 3, 1: 2}, {3: 2, 1: 3}),
        (True, {3: 2, 2: 1}, {3: 1, 2: 2}),
    ]
    above_already = with_round(stage, played(3, 3, 1))
    assert order(above_already) == [3, 2, 1]
    assert not list(steps(above_already))[-1].has_climbed


def test_newcomers_start_last_and_leavers_make_room():
    stage = change(arrive(with_round(stage_of("ladder", 4), played(0, 4, 1))), 1, withdrawn=True)
    assert order(stage) == [4, 2, 3, 5, 1]
    assert LADDER.defenders(stage, 5) == [4, 2, 3]
    assert LADDER.defenders(stage, 1) == []


def test_a_guest_uses_up_no_reach():
    stage = change(stage_of("ladder", 5, reach=2), 3, guest=True)
    assert order(stage) == [1, 2, 4, 5]
    assert LADDER.defenders(stage, 5) == [2, 3, 4]


def test_exactly_the_defenders_may_be_challenged():
    stage = with_round(stage_of("ladder", 7), Table(1, (4, 3)))
    assert [LADDER.defenders(stage, entry) for entry in (1, 4, 5, 7)] == [[], [], [2], [5, 6]]
    LADDER.check_table(stage, (5, 2))
    for entries, code in [
        ((5, 1), "out_of_reach"),
        ((2, 5), "defender_below"),
        ((5, 4), "challenge_open"),
        ((3, 2), "challenge_open"),
    ]:
        with pytest.raises(Conflict) as refused:
            LADDER.check_table(stage, entries)
        assert refused.value.code == code
