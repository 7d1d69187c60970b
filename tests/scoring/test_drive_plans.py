from collections import Counter
from itertools import combinations
from random import Random

import pytest

from scoring.drives import opponents
from scoring.drives.planner import plan_drive


@pytest.fixture
def briefly(monkeypatch):
    """Partners and sit-outs hold however short the search for opponents is."""
    monkeypatch.setattr(opponents, "MOST_STEPS", 300)


def together(plan):
    partners, rivals = Counter(), Counter()
    for seating in plan:
        for a, b, c, d in seating.tables:
            partners.update(map(frozenset, [(a, b), (c, d)]))
            rivals.update(map(frozenset, [(a, c), (a, d), (b, c), (b, d)]))
    return partners, rivals


def field(size):
    return list(range(100, 100 + size))


@pytest.mark.parametrize("size", [n for n in range(4, 26) if n % 4 < 2])
def test_everyone_partners_each_other_once_and_opposes_them_twice(size):
    plan = plan_drive(field(size), size - 1 + size % 4, seed=size)
    pairs = list(map(frozenset, combinations(field(size), 2)))
    assert together(plan) == (dict.fromkeys(pairs, 1), dict.fromkeys(pairs, 2))
    assert all(sorted(seating.players) == field(size) for seating in plan)


@pytest.mark.parametrize(
    "size",
    [6, 7, 10, 11, 14, 15, 28, 29, pytest.param(99, marks=pytest.mark.slow)],
)
def test_no_partner_repeats_and_all_sit_out_in_turn(size, briefly):
    plan = plan_drive(field(size), size - 1, seed=1)
    assert set(together(plan)[0].values()) == {1}
    sat_out = dict.fromkeys(field(size), 0)
    for seating in plan:
        assert sorted(seating.players) == field(size)
        assert len(seating.byes) == size % 4
        for player in seating.byes:
            sat_out[player] += 1
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize("seed", range(8))
def test_latecomers_and_drop_outs_bring_no_repeated_partner(seed, briefly):
    random = Random(seed)
    size = random.randrange(11, 26)
    played = plan_drive(field(size), size - 1, seed)[:3]
    now = field(size + random.randrange(4))[random.randrange(3) :]
    rest = plan_drive(now, size - 6, seed, played=played, resting=now[:1])
    assert set(together(played + rest)[0].values()) == {1}
    assert [sorted(seating.players) for seating in rest] == [now[1:]] + [now] * (size - 7)


def test_a_long_drive_repeats_a_partner_only_once_none_is_left(briefly):
    plan = plan_drive(field(28), 30, seed=3)
    assert set(together(plan[:27])[0].values()) == {1}
    assert set(together(plan)[0].values()) == {1, 2}


def test_a_short_drive_repeats_no_opponent_where_there_is_room():
    assert set(together(plan_drive(field(16), 5, seed=1))[1].values()) == {1}


def test_the_seed_decides_the_plan(briefly):
    assert plan_drive(field(10), 4, 7) == plan_drive(field(10), 4, 7) != plan_drive(field(10), 4, 8)


def test_a_replacement_late_in_a_whole_cycle_brings_no_repeated_partner(briefly):
    for seed in range(6):
        played = plan_drive(field(12), 11, seed)[:7]
        rest = plan_drive(field(13)[1:], 4, seed, played=played)
        assert set(together(played + rest)[0].values()) == {1}


def test_a_large_field_is_planned_some_rounds_at_a_time(briefly):
    assert len(plan_drive(field(400), 200, seed=1)) == 26
