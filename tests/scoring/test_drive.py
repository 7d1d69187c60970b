"""The three movements of a drive. The planner's own promises are in `test_drive_plans.py`."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from games.errors import Conflict, Refusal
from games.registry import GAMES
from scoring.drives import opponents
from scoring.drives.history import partnerships
from scoring.formats.base import Draw, Pairing
from scoring.formats.registry import FORMATS
from scoring.outcome import Outcome, places_by, walkover
from scoring.records import Move, Table
from scoring.standings.stage import rank_stage
from tests.scoring.evening import arrive, change, play, stage_of, table_ids, with_round

DRIVE = FORMATS["drive"]
MOVEMENTS = ("planned", "progressive", "by_rank")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(opponents, "MOST_STEPS", 100)


def drive(entries, movement="planned", rounds=9, **more):
    return stage_of("drive", entries, movement=movement, rounds=rounds, **more)


def played(stage, *tables, **others):
    """Each table is four entries and, once it has finished, the two scores."""
    made = [
        Table(
            next(table_ids),
            each[:4],
            Outcome(places_by(each[4:]), each[4:]) if each[4:] else None,
            side_of=(0, 0, 1, 1),
            number=number,
        )
        for number, each in enumerate(tables, 1)
    ]
    return with_round(stage, *made, **others)


def tables_of(draw):
    return {entry: number for number, each in enumerate(draw.tables, 1) for entry in each.entries}


def sides_of(draw):
    return [[set(side) for side in table.sides] for table in draw.tables]


def test_it_suits_the_games_that_pairs_can_play():
    suited = {key for key, game in GAMES.items() if DRIVE.suits(game)}
    assert suited == {"briscola", "le_truc", "bauernschnapsen", "points", "snerts"}


@pytest.mark.parametrize("movement", MOVEMENTS)
@pytest.mark.parametrize("entries", [4, 7, 9, 14, 19])
def test_all_are_placed_and_sit_out_in_turn_whoever_comes_goes_or_rests(movement, entries):
    stage, random, byes = drive(entries, movement), Random(entries), Counter()
    while not DRIVE.is_over(stage):
        resting = random.choice(stage.active).id if len(stage.active) > 4 else None
        asked = change(stage, resting, resting=random.random() < 0.3)
        draw = DRIVE.draw(asked)
        assert sorted(draw.entries) == DRIVE.due(stage)
        assert len(draw.byes) < 4
        assert all(byes[out] <= byes[other] for out in draw.byes for other in tables_of(draw))
        if DRIVE.announces_moves(stage.options):
            for entry, move in DRIVE.moves(asked).items():
                assert tables_of(draw).get(entry) == (move and move.if_won)
        byes.update(draw.byes)
        stage = play(stage, draw, random)
        if random.random() < 0.3:
            stage = change(stage, random.choice(stage.entrants).id, withdrawn=True)
        if random.random() < 0.3:
            stage = arrive(stage)
    assert len(stage.rounds) == 9 or len(stage.active) < 4


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_latecomer_plays_before_sitting_out(movement):
    stage = drive(8, movement)
    stage = arrive(play(stage, DRIVE.draw(stage), Random(1)))
    assert all(9 not in DRIVE.draw(replace(stage, seed=seed)).byes for seed in range(20))


def test_a_plan_stays_perfect_after_a_first_round_by_hand_and_a_voided_table():
    tables = [(1, 5, 9, 12, 1, 0), (2, 3, 4, 6, 1, 0), (7, 11, 10, 8, 1, 0)]
    stage, random = played(drive(13, rounds=13), *tables, byes=(13,)), Random(1)
    while not DRIVE.is_over(stage):
        seen = stage
        if len(stage.rounds) > 3:
            voided = replace(stage.rounds[2], tables=stage.rounds[2].tables[1:])
            seen = replace(stage, rounds=(*stage.rounds[:2], voided, *stage.rounds[3:]))
        draw = DRIVE.draw(seen)
        assert not draw.warnings
        stage = play(stage, draw, random)
    assert all(list(each.values()) == [1] * 12 for each in partnerships(stage).values())
    met = Counter(frozenset(p) for r in stage.rounds for t in r.tables for p in t.opponents)
    assert list(met.values()) == [2] * 78


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_only_a_planned_round_can_be_drawn_before_the_results(movement):
    stage = played(drive(4, movement), (1, 2, 3, 4))
    assert DRIVE.waits_for_results(stage) == (movement != "planned")
    if movement != "planned":
        with pytest.raises(Conflict, match="still needs"):
            DRIVE.draw(stage)


THREE_TABLES = [(1, 2, 3, 4, 9, 5), (5, 6, 7, 8, 2, 7), (9, 10, 11, 12, 6, 1)]


def test_winners_stay_and_split_and_losers_go_up_and_down():
    draw = DRIVE.draw(played(drive(12, "progressive"), *THREE_TABLES))
    assert sides_of(draw) == [[{1, 6}, {2, 11}], [{7, 3}, {8, 12}], [{9, 4}, {10, 5}]]


def test_the_moves_are_known_before_the_results_and_settled_by_ones_own():
    tables = [THREE_TABLES[0], *(each[:4] for each in THREE_TABLES[1:])]
    moves = DRIVE.moves(played(drive(12, "progressive"), *tables))
    assert [moves[entry] for entry in (1, 3, 4)] == [Move(n, n, n) for n in (1, 2, 3)]
    assert [(moves[e].if_won, moves[e].if_lost) for e in (5, 6, 11)] == [(2, 3), (2, 1), (3, 1)]
    assert not DRIVE.moves(played(drive(12, "progressive", rounds=1), *tables))


def test_a_level_table_goes_by_a_lot_that_drawing_again_does_not_change():
    stayed = set()
    for lot in range(8):
        stage = change(drive(8, "progressive"), 1, lot=lot)
        stage = played(stage, (1, 2, 3, 4, 5, 5), THREE_TABLES[1])
        (here,) = {tables_of(DRIVE.draw(replace(stage, seed=seed)))[1] for seed in range(4)}
        stayed.add(here)
    assert stayed == {1, 2}


def test_those_who_did_not_come_move_as_losers_and_a_leaver_s_seat_goes_to_whoever_comes_in():
    stage = played(drive(13, "progressive"), *THREE_TABLES, byes=(13,))
    stage = stage.with_outcome(stage.rounds[0].tables[0].id, walkover(2, frozenset({0})))
    tables = tables_of(DRIVE.draw(change(stage, 1, withdrawn=True)))
    assert [tables[entry] for entry in (3, 4, 13, 2)] == [1, 1, 2, 3]


def test_a_winner_moves_for_a_loser_who_cannot():
    stage = played(change(drive(12, "progressive"), 3, fixed_table=1), *THREE_TABLES)
    tables = tables_of(DRIVE.draw(stage))
    assert [tables[entry] for entry in (1, 2, 3, 4)] == [1, 2, 1, 3]
    assert DRIVE.moves(stage)[2] == Move(2, 2, 2)


def test_by_rank_first_and_fourth_play_second_and_third():
    stage = played(drive(8, "by_rank"), (1, 2, 3, 4, 9, 5), (5, 6, 7, 8, 2, 7))
    fresh = played(stage, (1, 5, 3, 7, 20, 1), (2, 6, 4, 8, 8, 4))
    assert [row.entry for row in rank_stage(fresh).rows] == [1, 2, 5, 8, 6, 7, 4, 3]
    assert sides_of(DRIVE.draw(fresh)) == [[{1, 8}, {2, 5}], [{6, 3}, {7, 4}]]
    # Here first and fourth have been partners at both tables.
    stale = played(stage, (1, 3, 5, 7, 20, 1), (2, 8, 4, 6, 8, 4))
    assert [row.entry for row in rank_stage(stale).rows] == [1, 2, 8, 3, 7, 4, 6, 5]
    assert sides_of(DRIVE.draw(stale)) == [[{1, 8}, {2, 3}], [{7, 6}, {4, 5}]]


@pytest.mark.parametrize("entries", [8, 12, 21])
def test_by_rank_breaks_up_a_table_sooner_than_repeat_a_partner(entries):
    stage, random = drive(entries, "by_rank", rounds=entries // 2), Random(entries)
    while not DRIVE.is_over(stage):
        stage = play(stage, DRIVE.draw(stage), random)
    assert {times for each in partnerships(stage).values() for times in each.values()} == {1}


def test_a_round_out_is_worth_a_draw_and_ties_go_by_the_figures_shown():
    stage = played(drive(5), (1, 2, 3, 4, 60, 60), byes=(5,))
    stage = played(stage, (1, 5, 2, 3, 70, 50), byes=(4,))
    standings = rank_stage(stage)
    figures = [(row.entry, row.metrics["points"], row.metrics["score"]) for row in standings.rows]
    half = Fraction(1, 2)
    assert figures[:3] == [(1, 1 + half, 130), (5, 1 + half, 70), (4, 1, 60)]
    by_average = rank_stage(replace(stage, ranking=("points", "average")))
    assert [row.entry for row in by_average.rows[:2]] == [5, 1]


def test_a_draw_by_hand_is_warned_of_repeated_partners_and_needs_two_against_two():
    stage = played(drive(6), (1, 2, 3, 4, 1, 0), byes=(5, 6))
    again = Draw((Pairing.of([[1, 2], [5, 6]]),), byes=(3, 4))
    assert [each.code for each in DRIVE.accept(stage, again).warnings] == ["partners_again"]
    with pytest.raises(Refusal, match="two against two"):
        DRIVE.accept(stage, Draw((Pairing.of([[1, 3], [2, 4], [5, 6]]),)))
