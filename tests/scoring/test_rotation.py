import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.errors import Conflict
from games.rules import resolve_rules
from scoring.formats.base import Draw, Pairing
from scoring.formats.rotation import Rotation
from scoring.outcome import Outcome
from scoring.records import Entrant, Round, Stage, Table
from scoring.rotation import planner
from scoring.rotation.planner import Effort, Layout, plan_rotation
from scoring.rotation.seating import Seating, meetings
from tests.scoring.evening import change

ROTATION = Rotation()
FOURS = Layout(4, range(2, 13))
MOST_REPEAT_FREE = {16: 5, 20: 5, 24: 7, 28: 9, 32: 9, 36: 11, 40: 13, 48: 15, 64: 21}


def stage_of(players, game="snapszer", seed=1, **options):
    rules = resolve_rules(game)
    entrants = tuple(Entrant(100 + number) for number in range(players))
    options = ROTATION.resolve_options(rules.game, options)
    return Stage("rotation", rules, options, entrants, seed=seed)


def with_round(stage, draw=None):
    draw = draw or ROTATION.draw(stage)
    tables = tuple(Table(0, t.entries, Outcome((1,) * len(t.entries))) for t in draw.tables)
    plan = json.loads(json.dumps(draw.plan))
    round_ = Round(len(stage.rounds) + 1, tables, draw.byes, draw.rested, plan=plan)
    entrants = tuple(replace(entrant, resting=False) for entrant in stage.entrants)
    return replace(stage, rounds=(*stage.rounds, round_), entrants=entrants, seed=stage.seed + 1)


def to_the_end(stage):
    while not ROTATION.is_over(stage):
        stage = with_round(stage)
    return [Seating.of((t.entries for t in each.tables), each.byes) for each in stage.rounds]


def most_meetings(plan):
    return max(meetings(plan).values())


def spread(plan, who):
    counts = Counter(player for seating in plan for player in who(seating))
    shares = [counts[player] for player in plan[0].players]
    return max(shares) - min(shares)


@pytest.mark.parametrize(("players", "most"), MOST_REPEAT_FREE.items())
def test_tables_of_four_are_repeat_free_for_any_number_of_rounds_up_to_the_most(players, most):
    for rounds in range(1, most + 1):
        plan = plan_rotation(range(players), rounds, FOURS, seed=rounds)
        assert len(plan) == rounds
        assert all(sorted(seating.seated) == list(range(players)) for seating in plan)
        assert {len(table) for seating in plan for table in seating.tables} == {4}
        assert most_meetings(plan) == 1


@pytest.mark.parametrize(("players", "rounds"), MOST_REPEAT_FREE.items())
def test_drawing_round_by_round_keeps_the_plan(players, rounds):
    assert most_meetings(to_the_end(stage_of(players, rounds=rounds))) == 1


@pytest.mark.parametrize(
    ("players", "rounds", "size"),
    [
        (9, 9, 2),
        (12, 11, 2),
        (15, 7, 3),
        (42, 16, 3),
        (30, 6, 5),
        (27, 13, 3),
        (25, 6, 5),
        (1000, 10, 4),
        (1001, 10, 4),
    ],
)
def test_other_sizes_are_repeat_free_too(players, rounds, size):
    plan = plan_rotation(range(players), rounds, Layout(size, range(2, 13)), seed=1)
    assert most_meetings(plan) == 1
    assert spread(plan, lambda seating: seating.byes) <= 1


@pytest.mark.parametrize(("players", "rounds", "most"), [(12, 5, 2), (16, 10, 2), (8, 7, 3)])
def test_repeats_that_cannot_be_avoided_are_spread_evenly(players, rounds, most):
    assert most_meetings(plan_rotation(range(players), rounds, FOURS, seed=1)) == most


def test_a_seed_repeats_its_draw_and_another_seed_does_not():
    first = ROTATION.draw(stage_of(14, seed=7))
    planner._pattern.cache_clear()
    assert ROTATION.draw(stage_of(14, seed=7)) == first
    assert ROTATION.draw(stage_of(14, seed=8)) != first


def test_fourteen_share_the_tables_of_five_fairly():
    plan = to_the_end(stage_of(14, rounds=7))
    assert all([len(table) for table in seating.tables] == [5, 5, 4] for seating in plan)
    assert spread(plan, lambda seating: seating.at_larger_tables) == 0


def test_fourteen_share_the_sit_outs_fairly_when_the_director_prefers_them():
    plan = to_the_end(stage_of(14, rounds=7, sit_outs=True))
    assert sorted(entry for seating in plan for entry in seating.byes) == list(range(100, 114))


def test_a_first_round_drawn_by_hand_costs_no_repeats():
    stage = stage_of(24, rounds=7)
    bag = Random(3).sample(range(100, 124), 24)
    by_hand = Draw(tuple(Pairing(tuple(bag[first : first + 4])) for first in range(0, 24, 4)))
    assert most_meetings(to_the_end(with_round(stage, ROTATION.accept(stage, by_hand)))) == 1


def test_seats_swapped_in_a_later_round_are_planned_around():
    stage = with_round(stage_of(32, rounds=5))
    draw = ROTATION.draw(stage)
    (a, *rest_a), (b, *rest_b), *others = (table.entries for table in draw.tables)
    tables = tuple(map(Pairing, [(b, *rest_a), (a, *rest_b), *others]))
    plan = to_the_end(with_round(stage, replace(draw, tables=tables)))
    earlier = meetings(plan[:2])
    assert all(times == 1 and pair not in earlier for pair, times in meetings(plan[2:]).items())


def test_a_rematch_is_named_in_a_warning():
    stage = with_round(stage_of(8, rounds=2))
    warnings = ROTATION.draw(stage).warnings
    assert [warning.code for warning in warnings] == ["rematch"] * 4


def test_nobody_partners_the_same_player_twice_while_others_are_at_the_table():
    plan = to_the_end(stage_of(4, rounds=3))
    assert len({frozenset(s.tables[0][first::2]) for s in plan for first in (0, 1)}) == 6


def test_no_round_is_drawn_after_the_last_or_for_too_few():
    with pytest.raises(Conflict, match="Every round has been drawn"):
        ROTATION.draw(with_round(stage_of(8, rounds=1)))
    with pytest.raises(Conflict, match="at least 4 entries"):
        ROTATION.draw(stage_of(3))


@pytest.mark.parametrize("seed", range(40))
def test_everyone_is_placed_once_and_byes_stay_fair_as_people_come_and_go(seed, monkeypatch):
    monkeypatch.setattr(planner, "THOROUGH", Effort(10_000, 10_000))
    random = Random(seed)
    game = random.choice(["snapszer", "schnapsen", "points", "briscola_chiamata"])
    stage = stage_of(random.randint(11, 40), game, seed, rounds=6, sit_outs=random.random() < 0.5)
    byes = Counter()
    for number in range(6):
        someone = random.choice(stage.entrants)
        stage = random.choice(
            [
                stage,
                change(stage, someone.id, withdrawn=not someone.withdrawn),
                change(stage, someone.id, resting=True),
                replace(stage, entrants=(*stage.entrants, Entrant(500 + number))),
            ]
        )
        draw = ROTATION.draw(stage)
        seated = [entry for table in draw.tables for entry in table.entries]
        assert sorted([*seated, *draw.byes, *draw.rested]) == [e.id for e in stage.active]
        assert all(len(table.entries) in stage.rules.game.table_sizes for table in draw.tables)
        assert all(byes[out] <= byes[entry] for out in draw.byes for entry in seated)
        byes.update(draw.byes)
        stage = with_round(stage, draw)
    assert ROTATION.is_over(stage)
    planner._pattern.cache_clear()


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (24, {}, "24 players: 6 tables, 5 rounds, nobody meets twice."),
        (
            14,
            {},
            "14 players: 3 tables, 5 rounds, some will meet more than once. "
            "2 tables seat 5 instead of 4; people take turns there.",
        ),
        (
            15,
            {"sit_outs": True},
            "15 players: 3 tables, 5 rounds, nobody meets twice. "
            "In each round 3 players sit out, in turn.",
        ),
        (3, {}, "There are not enough entries for a table yet."),
    ],
)
def test_the_description_says_what_will_happen(players, options, words):
    stage = stage_of(players, **options)
    assert " ".join(map(str, ROTATION.describe(stage.rules, stage.options, players))) == words
