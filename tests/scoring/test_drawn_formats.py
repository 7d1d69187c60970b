"""What holds in Swiss, round robin and lives, for any field and whoever comes or goes."""

from collections import Counter
from random import Random

import pytest

from scoring.formats.registry import FORMATS
from scoring.standings import rank_event
from tests.scoring.evening import arrive, change, play, stage_of

SET_UPS = [
    ("swiss", {"rounds": 6}),
    ("swiss", {"rounds": 2, "game": "snapszer"}),
    ("swiss", {"rounds": 2, "table_size": 3, "sit_outs": True}),
    ("round_robin", {}),
    ("round_robin", {"groups": 3, "cycles": 2}),
    ("lives", {"lives": 2}),
]


@pytest.mark.parametrize(("key", "options"), SET_UPS)
@pytest.mark.parametrize("entries", [4, 5, 7, 8, 13, 18, 23])
def test_all_are_placed_once_a_round_byes_are_fair_and_the_ranking_is_full(key, options, entries):
    format, stage, random = FORMATS[key], stage_of(key, entries, **options), Random(entries)
    byes = Counter()
    while not format.is_over(stage):
        draw = format.draw(stage)
        assert draw == format.draw(stage)
        seated = [entry for pairing in draw.tables for entry in pairing.entries]
        assert sorted([*seated, *draw.byes]) == sorted(format.due(stage))
        if key != "round_robin":
            assert all(byes[entry] <= min(byes[other] for other in seated) for entry in draw.byes)
        byes.update(draw.byes)
        stage = play(stage, draw, random)
        if random.random() < 0.3:
            stage = change(stage, random.choice(stage.entrants).id, withdrawn=True)
        if len(stage.rounds) < 3 and random.random() < 0.3:
            stage = arrive(stage)

    rows = rank_event([stage]).rows
    assert sorted(row.entry for row in rows) == [entrant.id for entrant in stage.entrants]
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in rows) for row in rows)
