"""Figures for ranking only, where a match that was not played would be an advantage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from scoring.ranking.ledger import Ledger
from scoring.ranking.metrics import Column, Measures
from scoring.records import Stage


def can_fall(stage: Stage, metric: str) -> bool:
    """Whether a match can make this figure worse, so that missing it would pay."""
    if metric == "points":
        last_places = (amounts[-1] for amounts in stage.points.place_points.values())
        return min(stage.points.loss, stage.points.draw, *last_places) < 0
    if metric == "score":
        outcomes = (table.outcome for round_ in stage.rounds for table in round_.tables)
        scores = (each.scores for each in outcomes if each and each.scores)
        return stage.rules.lowest_wins or any(min(each) < 0 for each in scores)
    return metric in ("difference", "games", "losses", "against")


def levelled_totals(measures: Measures, entries: Sequence[int]) -> dict[int, Fraction]:
    """Their scores as if all had played equally often, each at its own average."""
    accounts = {entry: measures.ledger.accounts[entry] for entry in entries}
    turns = max((a.played + a.byes * measures.credits_byes for a in accounts.values()), default=0)
    return {
        entry: Fraction(each.score * turns, each.played or 1) + each.score_penalty
        for entry, each in accounts.items()
    }


def charges(
    ledger: Ledger, metric: str, sign: int, missed: Mapping[int, Sequence[int]]
) -> dict[int, Fraction]:
    """What each entry would have lost with the worst result of every round it missed."""
    stage = ledger.stage

    @cache
    def in_round(index: int) -> tuple[Column, Fraction]:
        alone = replace(stage, rounds=stage.rounds[index : index + 1], penalties=())
        measures = Measures(Ledger(alone, {}, ledger.neutral_byes), fill_unplayed=False)
        made = measures.of(metric)
        return made, Fraction(min(sign * value for value in made.values.values()), made.unit)

    return {
        entry: sum(
            (sign * made.exact(entry) - worst for made, worst in map(in_round, rounds)), Fraction(0)
        )
        for entry, rounds in missed.items()
    }
