"""Puts a stage's entries in order, one metric after another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from games.messages import Message, say
from scoring.ranking.ledger import Ledger
from scoring.ranking.metrics import METRICS, Column, Measures
from scoring.ranking.opponents import head_to_head
from scoring.records import Stage


@dataclass(frozen=True, slots=True)
class Tier:
    """Entries that nothing has told apart yet, and what put them below the tier above."""

    entries: Sequence[int]
    separated_by: Message | None = None


def split(
    tiers: Iterable[Tier],
    merit: Callable[[int], Any],
    reason: Message | None = None,
) -> Iterator[Tier]:
    """Divide each tier by merit, where more is better. Equals keep their order."""
    for tier in tiers:
        if len(tier.entries) == 1:
            yield tier
            continue
        levels = groupby(sorted(tier.entries, key=merit, reverse=True), merit)
        for index, (_, level) in enumerate(levels):
            yield Tier(list(level), reason if index else tier.separated_by)


class Order:
    def __init__(self, stage: Stage, fill_unplayed: bool, paid_byes: Mapping[int, int]) -> None:
        self.stage = stage
        self.ledger = Ledger(stage, paid_byes)
        self.measures = Measures(self.ledger, fill_unplayed)
        self._columns: dict[str, Column] = {}

    def column(self, metric: str) -> Column:
        if metric not in self._columns:
            self._columns[metric] = METRICS[metric].measure(self.measures)
        return self._columns[metric]

    def sign(self, metric: str) -> int:
        return -1 if METRICS[metric].follows_score and self.stage.rules.lowest_wins else 1

    def by_ranking(self, entries: Sequence[int]) -> list[Tier]:
        tiers = [Tier(entries)]
        first = self.stage.ranking[0]
        if self.sign(first) < 0 and first != "difference":
            # Or the best way to a low score would be not to play.
            tiers = list(split(tiers, lambda entry: self.ledger.accounts[entry].played > 0))
        for metric in self.stage.ranking:
            tiers = self._by_metric(tiers, metric, explain=metric != first)
        return self._by_decider(tiers)

    def by_progress(
        self, entries: Sequence[int], progress: Mapping[int, tuple[int, ...]]
    ) -> list[Tier]:
        tiers = self._by_decider(split([Tier(entries)], lambda entry: progress.get(entry, ())))
        return self._by_metric(tiers, "lot", explain=True) if "lot" in self.stage.ranking else tiers

    def _by_metric(self, tiers: list[Tier], metric: str, explain: bool) -> list[Tier]:
        if metric == "head_to_head":
            self._measure_head_to_head(tiers)
        column, sign = self.column(metric), self.sign(metric)
        reason = say("separated_by", "Tie-break: %(metric)s", metric=METRICS[metric].name)
        return list(split(tiers, lambda e: sign * column.values[e], reason if explain else None))

    def _measure_head_to_head(self, tiers: Iterable[Tier]) -> None:
        points = dict(self.column("head_to_head").values)
        for tier in tiers:
            if len(tier.entries) > 1:
                points |= head_to_head(self.ledger, tier.entries)
        self._columns["head_to_head"] = Column(points, self.ledger.unit)

    def _by_decider(self, tiers: Iterable[Tier]) -> list[Tier]:
        """A decider counts only if everyone who is level now took part in one."""
        places = {each.id: each.decider for each in self.stage.entrants if each.decider}
        message = say("separated_by_decider", "By lot or play-off")
        decided: list[Tier] = []
        for tier in tiers:
            if all(entry in places for entry in tier.entries):
                decided += split([tier], lambda entry: -places[entry], message)
            else:
                decided.append(tier)
        return decided
