"""Drawing for whoever turns up, what a round out is worth, and guests."""

from dataclasses import replace
from random import Random

import pytest

from games.errors import Conflict, Refusal
from scoring.formats.registry import FORMATS
from scoring.formats.turnout import Turnout, draw_for
from scoring.standings import qualifiers, rank_event, rank_stage, read_points
from tests.scoring.evening import change, play, play_out, stage_of, with_round

SHORT = {"rotation": {"rounds": 3, "table_size": 2}}
BY_ROUND = [(key, SHORT.get(key, {})) for key, each in FORMATS.items() if each.allows_resting]
BY_ROUND += [("drive", {"movement": each}) for each in ("progressive", "by_rank")]


def play_for(stage, random, present, rested=()):
    draw = draw_for(FORMATS[stage.format], stage, Turnout(present, rested))
    *earlier, last = (played := play(stage, draw, random)).rounds
    return replace(played, rounds=(*earlier, replace(last, absent=draw.absent)))


def points(stage):
    return {row.entry: row.metrics["points"] for row in rank_stage(stage).rows}


@pytest.mark.parametrize(("format", "options"), BY_ROUND)
def test_only_those_present_play_and_everyone_else_is_accounted_for(format, options):
    stage, random = stage_of(format, 9, **options), Random(3)
    for _ in range(3):
        due = FORMATS[format].due(stage)
        excused, *absent = random.sample(due, 3)
        present = sorted(set(due) - {excused, *absent})
        stage = play_for(stage, random, present, [excused])
        last = stage.rounds[-1]
        assert sorted([*(e for t in last.tables for e in t.entries), *last.byes]) == present
        assert (last.rested, sorted(last.absent)) == ((excused,), sorted(absent))
    assert len(rank_stage(stage).rows) == 9


@pytest.mark.parametrize("format", [key for key in FORMATS if not FORMATS[key].allows_resting])
def test_a_format_without_such_rounds_says_so(format):
    with pytest.raises(Conflict) as refused:
        draw_for(FORMATS[format], stage_of(format, 4), Turnout([1, 2]))
    assert refused.value.field == "present"


def test_whoever_asked_to_sit_out_is_excused_unless_the_turnout_says_otherwise():
    stage, swiss = change(stage_of("swiss", 4), 4, resting=True), FORMATS["swiss"]
    assert draw_for(swiss, stage, Turnout([1, 2])).rested == (4,)
    assert draw_for(swiss, stage, Turnout([1, 2], [])).absent == (3, 4)
    assert set(draw_for(swiss, stage, Turnout([1, 4])).tables[0].entries) == {1, 4}


def test_in_lives_only_an_absence_without_excuse_costs_one():
    stage = play_for(stage_of("lives", 4), Random(0), [1, 2], [3])
    lives = FORMATS["lives"].lives(stage)
    assert (lives[3], lives[4]) == (3, 2)


@pytest.mark.parametrize("away", range(1, 6))
def test_a_round_robin_makes_up_a_missed_round_and_pays_everyone_one_bye(away):
    stage = stage_of("round_robin", 5, points={"win": 1, "draw": 0, "bye": 1, "absent": 1})
    stage = play_out(play_for(stage, Random(0), sorted({1, 2, 3, 4, 5} - {away})))
    rows = rank_stage(replace(stage, ranking=("points", "wins"))).rows
    assert [(row.played, row.metrics["points"] - row.metrics["wins"]) for row in rows] == [
        (4, 1)
    ] * 5


def test_a_member_who_never_comes_is_last_in_a_year_of_swiss():
    def rank(year, **settings):
        rows = rank_stage(replace(year, points=read_points(settings))).rows
        return next(row.rank for row in rows if row.entry == 13)

    random, start = Random(1), stage_of("swiss", 13, rounds=30)
    absent = start
    for _ in range(30):
        absent = play_for(absent, random, range(1, 13))
    rounds = tuple(replace(each, absent=(), rested=(13,)) for each in absent.rounds)
    excused = replace(absent, rounds=rounds)
    assert rank(absent) == rank(excused) == 13
    came_once = play_for(replace(excused, rounds=rounds[:-1]), random, range(2, 14))
    assert rank(came_once) < 10
    assert rank(came_once, excused_limit=5) == rank(came_once, excused=0) == 13


def test_rounds_out_earn_what_is_set_up_to_their_limits():
    settings = {"excused": 0.4, "excused_limit": 2, "absent": 0.25, "absent_limit": 1}
    stage = stage_of("swiss", 5)
    for _ in range(3):
        stage = with_round(stage, {1: 1, 2: 0}, rested=(3,), absent=(4,))
    assert points(stage) == {1: 3, 2: 0, 3: 1.5, 4: 0, 5: 0}
    stage = replace(stage, points=read_points(settings))
    assert {e: float(p) for e, p in points(stage).items()} == {1: 3, 2: 0, 3: 0.8, 4: 0.25, 5: 0}
    assert rank_stage(stage).notes[-1].code == "rounds_out_capped"


@pytest.mark.parametrize("given", [{"excused": 2}, {"absent": 1.5}, {"excused_limit": -1}])
def test_senseless_values_for_a_round_out_are_refused(given):
    with pytest.raises(Refusal) as refused:
        read_points(given)
    assert refused.value.field in given


@pytest.mark.parametrize(("format", "options"), [("swiss", {}), ("round_robin", {"groups": 2})])
def test_a_guest_changes_nobodys_figures_takes_no_rank_and_does_not_qualify(format, options):
    stage = play_out(stage_of(format, 8, ranking=["points", "buchholz", "lot"], **options))
    winner, *others = rank_event([stage]).rows
    stage = change(stage, winner.entry, guest=True)
    standings = rank_event([stage])
    assert {r.entry: r.metrics for r in standings.rows} == {r.entry: r.metrics for r in others}
    assert [row.rank for row in standings.rows] == list(range(1, 8))
    assert [(row.entry, row.metrics) for row in standings.guests] == [
        (winner.entry, winner.metrics)
    ]
    assert sorted(qualifiers(stage, 8)) == sorted(row.entry for row in others)


def test_an_event_of_guests_alone_has_an_empty_table():
    stage = with_round(stage_of("swiss", 2), {1: 0, 2: 1})
    standings = rank_event([change(change(stage, 1, guest=True), 2, guest=True)])
    assert (standings.rows, [row.entry for row in standings.guests]) == ((), [2, 1])
