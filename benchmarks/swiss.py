"""Swiss round 7 for 1,000 entries, against networkx's matching on the full graph."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from time import process_time

import networkx

from games.rules import resolve_rules
from scoring.formats.swiss import Swiss
from scoring.outcome import Outcome, places_by
from scoring.pairing.history import meetings
from scoring.records import Entrant, Round, Stage, Table
from scoring.standings import rank_stage

SWISS = Swiss()


def stage_after(entries: int, rounds: int) -> Stage:
    """Random results, of which a tenth are draws."""
    rules, random = resolve_rules("points"), Random(1)
    options = SWISS.resolve_options(rules.game, {"rounds": rounds + 1})
    entrants = tuple(map(Entrant, range(entries)))
    stage = Stage(SWISS.key, rules, options, entrants, ranking=SWISS.default_ranking)
    for number in range(1, rounds + 1):
        draw = SWISS.draw(replace(stage, seed=number))
        tables = []
        for index, pairing in enumerate(draw.tables):
            scores = (random.randrange(10), random.randrange(10))
            tables.append(Table(index, pairing.entries, Outcome(places_by(scores), scores)))
        stage = replace(stage, rounds=(*stage.rounds, Round(number, tuple(tables), draw.byes)))
    return stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1000)
    stage = stage_after(parser.parse_args().entries, rounds=6)
    met = meetings(stage)
    halves = {row.entry: int(2 * row.metrics["points"]) for row in rank_stage(stage).rows}

    def report(name: str, started: float, pairs: Iterable[Sequence[int]]) -> float:
        seconds = process_time() - started
        pairs = list(pairs)
        gaps = [abs(halves[a] - halves[b]) / 2 for a, b in pairs]
        print(
            f"{name:9}{seconds:8.3f} s CPU, {len(pairs)} tables, "
            f"{sum(met[a][b] for a, b in pairs)} rematches, "
            f"gaps: sum {sum(gaps)}, sum of squares {sum(g * g for g in gaps)}, widest {max(gaps)}"
        )
        return seconds

    started = process_time()
    ours = report("Kibitz", started, [pairing.entries for pairing in SWISS.draw(stage).tables])

    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (a, b, 1000 - (halves[a] - halves[b]) ** 2)
        for a, b in combinations(sorted(halves), 2)
        if not met[a][b]
    )
    started = process_time()
    theirs = report("networkx", started, networkx.max_weight_matching(graph, maxcardinality=True))
    print(f"Kibitz is {theirs / ours:.0f} times as fast.")


if __name__ == "__main__":
    main()
