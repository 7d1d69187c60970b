from collections import Counter

import pytest

from games.errors import Refusal
from scoring.formats.base import Draw, Pairing
from scoring.formats.registry import FORMATS
from scoring.outcome import Outcome
from scoring.standings import rank_stage
from tests.scoring.evening import change, play_out, stage_of, with_round

LIVES = FORMATS["lives"]


@pytest.fixture
def two_out():
    return with_round(stage_of("lives", 5, lives=1), {1: 7, 2: 0}, {3: 7, 4: 5}, byes=(5,))


@pytest.mark.parametrize("entries", [2, 3, 7, 20])
def test_everyone_but_the_winner_loses_exactly_their_lives(entries):
    stage = play_out(stage_of("lives", entries))
    tables = [table for round_ in stage.rounds for table in round_.tables]
    losses = Counter(table.entries[table.outcome.places.index(2)] for table in tables)
    winner, *others = rank_stage(stage).rows
    assert winner.lives == 3 - losses[winner.entry] > 0
    assert {(losses[row.entry], row.lives, row.rank > 1) for row in others} == {(3, 0, True)}


def test_losers_of_one_round_are_level(two_out):
    assert [(row.rank, row.lives) for row in rank_stage(two_out).rows] == [(1, 1)] * 3 + [
        (4, 0)
    ] * 2


def test_a_rebuy_brings_an_entry_back(two_out):
    assert LIVES.due(change(two_out, 2, extra_lives=1)) == [1, 2, 3, 5]


def test_staying_away_costs_a_life():
    stage = with_round(stage_of("lives", 4), {1: 1, 2: 0}, absent=(3,), rested=(4,))
    assert LIVES.lives(stage) == {1: 3, 2: 2, 3: 2, 4: 3}


def test_a_draw_by_hand_cannot_seat_someone_who_is_out(two_out):
    with pytest.raises(Refusal, match="entry 2 has no lives"):
        LIVES.accept(two_out, Draw((Pairing((1, 2)), Pairing((3, 5)))))


def test_a_correction_undermines_only_tables_of_those_who_would_have_been_out(two_out):
    stage = with_round(two_out, {1: 7, 5: 0}, byes=(3,))
    corrected, later = stage.rounds[0].tables[0], stage.rounds[1].tables[0]
    assert LIVES.undermined(stage, corrected.id, Outcome((2, 1))) == [later.id]
    assert LIVES.undermined(stage, corrected.id, Outcome((1, 2), (7, 6))) == []
