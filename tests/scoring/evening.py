"""Plays stages round by round, with entries numbered from 1."""

from dataclasses import replace
from itertools import count
from random import Random

from games.rules import resolve_rules
from scoring.formats.registry import FORMATS
from scoring.outcome import Outcome, places_by
from scoring.records import Entrant, Round, Stage, Table
from scoring.standings import read_points, resolve_ranking

table_ids = count(1)


def stage_of(format, entries, *, game="points", rules=None, ranking=None, points=None, **options):
    resolved = resolve_rules(game, options=rules)
    chosen = FORMATS[format]
    return Stage(
        format,
        resolved,
        chosen.resolve_options(resolved.game, options),
        tuple(Entrant(n, frozenset({n}), lot=n * 7 % 11) for n in range(1, entries + 1)),
        ranking=resolve_ranking(chosen, resolved, ranking),
        points=read_points(points),
    )


def table(scores, lowest_wins=False):
    """`scores` maps entries, in seat order, to their totals."""
    merits = [-score if lowest_wins else score for score in scores.values()]
    return Table(next(table_ids), tuple(scores), Outcome(places_by(merits), tuple(scores.values())))


def with_round(stage, *tables, **others):
    tables = tuple(each if isinstance(each, Table) else table(each) for each in tables)
    return replace(stage, rounds=(*stage.rounds, Round(len(stage.rounds) + 1, tables, **others)))


def change(stage, entry, **changes):
    entrants = [replace(each, **changes) if each.id == entry else each for each in stage.entrants]
    return replace(stage, entrants=tuple(entrants))


def arrive(stage):
    return replace(stage, entrants=(*stage.entrants, Entrant(len(stage.entrants) + 1)))


def play(stage, draw, random):
    tables = []
    for number, pairing in enumerate(draw.tables, 1):
        seats = pairing.side_count
        if FORMATS[stage.format].eliminates:
            scores = random.sample(range(20), seats)
        else:
            scores = random.choices(range(6), k=seats)
        outcome = Outcome(places_by(scores), tuple(scores))
        tables.append(
            Table(next(table_ids), pairing.entries, outcome, pairing.slot, pairing.side_of, number)
        )
    played = with_round(stage, *tables, byes=draw.byes, rested=draw.rested, plan=draw.plan)
    return replace(played, seed=random.randrange(2**32))


def play_round(stage, random):
    return play(stage, FORMATS[stage.format].draw(stage), random)


def play_out(stage, seed=0):
    random = Random(seed)
    while not FORMATS[stage.format].is_over(stage):
        stage = play_round(stage, random)
    return stage


def pairs_of(draw):
    return {frozenset(pairing.entries) for pairing in draw.tables}
