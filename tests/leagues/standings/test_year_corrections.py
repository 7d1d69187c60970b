"""A correction gives the same published table as entering it right the first time."""

from random import Random

import pytest

from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.events.services.entries import update_entry
from leagues.rounds.services.rounds import HandDraw, add_table, draw_round
from leagues.scorecards.services import scorekeeping
from scoring.formats.turnout import Turnout
from tests.factories import change, entry_ids, hand_in, make_event, standings_rows

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))]
RESULTS = [[1, 0], [1, 0], [0, 1], [1, 1]]


def table(event):
    return [(row["name"], row["rank"], row["metrics"]) for row in standings_rows(event)]


def twins(club, format, options):
    return (
        make_event(club, format=format, names=7, slug=slug, format_options=options)
        for slug in ("corrected", "right")
    )


def correct(mistakes, random):
    random.shuffle(mistakes)
    for scorecard, totals in mistakes:
        if random.random() < 0.5:
            scorekeeping.reopen_match(scorecard, change(scorecard, confirm=True))
        hand_in(scorecard, totals=totals)


@pytest.mark.parametrize("seed", SEEDS)
def test_keizer(club, seed):
    random = Random(seed)
    corrected, right = twins(club, "keizer", {"own_value": seed % 3 != 1, "excused_limit": 1})
    twin = dict(zip(entry_ids(corrected), entry_ids(right), strict=True))
    for event in (corrected, right):
        update_entry(event.entries.last(), COMMAND, guest=True)
    mistakes = []
    for number in range(1, 4 + seed % 3):
        excused, _, *present = random.sample(sorted(twin), 7)
        draw_round(corrected, number, COMMAND, turnout=Turnout(present, [excused]))
        drawn = load_event(corrected).current.plain.rounds[-1]
        lists = ([twin[e] for e in each] for each in (drawn.byes, drawn.absent, drawn.rested))
        tables = [[twin[entry] for entry in each.entries] for each in drawn.tables]
        same = draw_round(right, number, COMMAND, HandDraw(tables, *lists)).scorecards.all()
        for own, other in zip(corrected.scorecards.filter(round__number=number), same, strict=True):
            totals = random.choice(RESULTS)
            hand_in(other, totals=totals)
            hand_in(own, totals=random.choice([each for each in RESULTS if each != totals]))
            mistakes.append((own, totals))
    assert table(corrected) != table(right)
    correct(mistakes, random)
    assert table(corrected) == table(right)


@pytest.mark.parametrize("seed", SEEDS)
def test_ladder(club, seed):
    """Both play the same challenges, so each must be allowed on the mistaken ladder too."""
    random = Random(seed)
    corrected, right = twins(club, "ladder", {"move": "swap" if seed % 2 else "leapfrog"})
    twin = dict(zip(entry_ids(corrected), entry_ids(right), strict=True))
    mistakes = []
    for turn in range(6 + seed):
        own, other = (load_event(event).current for event in (corrected, right))
        allowed = [
            (challenger, defender)
            for challenger in twin
            for defender in own.format.defenders(own.plain, challenger)
            if twin[defender] in other.format.defenders(other.plain, twin[challenger])
        ]
        pair, totals = random.choice(allowed), random.choice(RESULTS)
        hand_in(add_table(right, [twin[entry] for entry in pair], COMMAND), totals=totals)
        scorecard = add_table(corrected, pair, COMMAND)
        if turn % 3:
            hand_in(scorecard, totals=totals)
        else:
            hand_in(scorecard, totals=[0, 2] if totals == [1, 0] else [2, 0])
            mistakes.append((scorecard, totals))
    assert table(corrected) != table(right)
    correct(mistakes, random)
    assert table(corrected) == table(right)
