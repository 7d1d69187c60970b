"""The overall ranking of an event's stages."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from games.messages import Message, say
from scoring.ranking.order import NEVER_CAME, Tier
from scoring.records import Stage
from scoring.standings.stage import RankedStage, Row, Standings, ranked, shown_metrics

OF_ONE_STAGE = ("ranked_by_progress", "ranked_by_ladder")


def rank_event(stages: Sequence[Stage]) -> Standings:
    """Those who reached a later stage come first. Metrics are totals over all stages."""
    return _combined([RankedStage(stage) for stage in stages if stage.entrants], stages)


def rank_event_and_stages(stages: Sequence[Stage]) -> tuple[Standings, list[Standings]]:
    """`rank_event`, and `rank_stage` of each stage, ranking every stage only once."""
    results = [RankedStage(stage) for stage in stages]
    own = [each.standings() for each in results]
    if len(results) == 1 and len(results[0].groups) == 1:
        return own[0], own
    return _combined([each for each in results if each.stage.entrants], stages), own


def _combined(begun: Sequence[RankedStage], stages: Sequence[Stage]) -> Standings:
    if not begun:
        return Standings((), (), stages[0].ranking if stages else ())
    ranking = tuple(dict.fromkeys(metric for each in begun for metric in each.stage.ranking))
    metrics = shown_metrics(ranking, begun[0].stage)

    def row(entry: int, rank: int = 0, separated_by: Message | None = None) -> Row:
        own = [each for each in begun if entry in each.order.ledger.accounts]
        return Row(
            entry,
            rank,
            sum(each.order.ledger.accounts[entry].played for each in own),
            {metric: _total(own, entry, metric) for metric in metrics},
            own[-1].group_of.get(entry),
            separated_by,
            entry in own[-1].withdrawn,
            own[-1].lives.get(entry),
        )

    rows = tuple(row(*each) for each in ranked(_overall(begun)))
    guests = tuple(map(row, begun[0].guests))
    notes = [note for each in begun for note in each.notes()]
    if len(begun) > 1:
        message = say(
            "ranked_by_stage",
            "Those who reached a later stage come first, in that stage’s order. "
            "The figures add up all stages.",
        )
        notes = [message, *(note for note in notes if note.code not in OF_ONE_STAGE)]
    elif len(begun[0].groups) > 1:
        notes.append(say("ranked_by_group", "Group winners come first, then those placed second."))
    return Standings(rows, tuple(dict.fromkeys(notes)), ranking, guests)


def _overall(stages: Sequence[RankedStage]) -> list[Tier]:
    tiers: list[Tier] = []
    placed: set[int] = set()
    for stage in reversed(stages):
        follows_its_neighbour = False
        for tier in stage.across_groups():
            left = [entry for entry in tier.entries if entry not in placed]
            if left:
                tiers.append(Tier(left, tier.separated_by if follows_its_neighbour else None))
            follows_its_neighbour = bool(left)
            placed.update(left)
    if len(stages) == 1:
        return tiers
    # Where everyone goes on, a later stage can hold someone who has not come to any.
    never_came = stages[0].order.attendance.never_came.difference(
        *(stage.order.attendance.matches for stage in stages)
    )
    last = [entry for tier in tiers for entry in tier.entries if entry in never_came]
    came = (replace(t, entries=[e for e in t.entries if e not in never_came]) for t in tiers)
    return [tier for tier in (*came, Tier(last, NEVER_CAME)) if tier.entries]


def _total(stages: Sequence[RankedStage], entry: int, metric: str) -> Fraction:
    values = [stage.order.column(metric).exact(entry) for stage in stages]
    if len(values) == 1 or metric == "lot":
        return values[-1]
    if metric == "average":
        played = [stage.order.ledger.accounts[entry].played for stage in stages]
        score = sum(value * count for value, count in zip(values, played, strict=True))
        return Fraction(score, sum(played) or 1)
    return sum(values, Fraction(0))
