from collections import Counter
from random import Random

import pytest

from tests.scoring.evening import arrive, play_out, play_round, stage_of


def firsts(stage):
    seats = Counter(dict.fromkeys((each.id for each in stage.entrants), 0))
    seats.update(table.entries[0] for round_ in stage.rounds for table in round_.tables)
    return sorted(seats.values())


@pytest.mark.parametrize("entries", range(4, 10))
@pytest.mark.parametrize("cycles", [1, 2, 3])
def test_a_round_robin_shares_the_first_seat_as_evenly_as_can_be(entries, cycles):
    seats = firsts(play_out(stage_of("round_robin", entries, cycles=cycles)))
    assert seats[-1] - seats[0] == (entries - 1) * cycles % 2


def test_a_latecomer_to_a_round_robin_gets_an_even_share_too():
    stage = play_round(stage_of("round_robin", 6), Random(0))
    assert firsts(play_out(arrive(stage))) == [3] * 7


@pytest.mark.parametrize("seed", range(3))
def test_in_six_swiss_rounds_everyone_sits_first_two_to_four_times(seed):
    assert set(firsts(play_out(stage_of("swiss", 24, rounds=6), seed))) <= {2, 3, 4}


@pytest.mark.parametrize("seed", range(3))
def test_at_swiss_tables_of_four_the_leader_does_not_keep_the_first_seat(seed):
    assert firsts(play_out(stage_of("swiss", 16, rounds=4, table_size=4), seed))[-1] <= 2
