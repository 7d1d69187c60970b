"""Puts a stage's entries in order, one metric after another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from typing import Any

from games.messages import Message, say
from scoring.ranking import unplayed
from scoring.ranking.attendance import Attendance
from scoring.ranking.ledger import Ledger
from scoring.ranking.metrics import METRICS, Column, Measures
from scoring.ranking.opponents import head_to_head
from scoring.records import Placing, Stage

NEVER_CAME = say("separated_by_absence", "Has not played")
MISSED_MORE = say("separated_by_missed", "Missed more matches")
STOOD_LOWER = say("separated_by_earlier_order", "Tie-break: the earlier order")
GAVE_UP = say("separated_by_default", "Went out without playing")


@dataclass(slots=True, unsafe_hash=True)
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
    """`notes` explain where the order departs from the figures, for matches not played."""

    def __init__(
        self,
        stage: Stage,
        fill_unplayed: bool,
        paid_byes: Mapping[int, int],
        has_draw: bool = True,
        neutral_byes: bool = False,
        placing: Placing | None = None,
    ) -> None:
        self.stage = stage
        self.ledger = Ledger(stage, paid_byes, neutral_byes)
        self.measures = Measures(self.ledger, fill_unplayed)
        self.attendance = Attendance(stage, has_draw)
        self.can_fall = cache(partial(unplayed.can_fall, stage))
        self.notes: list[Message] = []
        own = placing.metrics if placing else {}
        self._columns = {metric: Column(values) for metric, values in own.items()}

    def column(self, metric: str) -> Column:
        if metric not in self._columns:
            self._columns[metric] = self.measures.of(metric)
        return self._columns[metric]

    def sign(self, metric: str) -> int:
        declared = METRICS[metric]
        is_reversed = declared.follows_score and self.stage.rules.lowest_wins
        return -1 if is_reversed != declared.less_is_better else 1

    def by_ranking(self, entries: Sequence[int]) -> list[Tier]:
        never_came, missed = self.attendance.never_came, self.attendance.missed(entries)
        tiers = list(split([Tier(entries)], lambda entry: entry not in never_came, NEVER_CAME))
        missed = {entry: rounds for entry, rounds in missed.items() if entry not in never_came}
        for metric in self.stage.ranking:
            is_tie_break = metric != self.stage.ranking[0]
            if metric in ("score", "average") and self.stage.rules.lowest_wins:
                tiers = self._by_lowest(tiers, metric, is_tie_break, entries, missed)
            elif not (missed and self.can_fall(metric)):
                tiers = self._by_metric(tiers, metric, is_tie_break)
            elif is_tie_break:
                tiers = list(split(tiers, lambda entry: -len(missed.get(entry, ())), MISSED_MORE))
                tiers = self._by_metric(tiers, metric, is_tie_break)
            else:
                tiers = self._charging_missed_rounds(tiers, metric, missed)
        return self._by_decider(tiers)

    def by_placing(self, entries: Sequence[int], placing: Placing) -> list[Tier]:
        """Nobody shares a rank. Where the placing rests on a metric, tie-breaks may follow that."""
        tiers = [Tier(entries)]
        for index, metric in enumerate(self.stage.ranking if placing.metrics else ()):
            tiers = self._by_metric(tiers, metric, explain=index > 0)
        place = {entry: index for index, entry in enumerate(placing.order)}
        reason = STOOD_LOWER if placing.metrics else None
        return list(split(tiers, lambda entry: -place[entry], reason))

    def by_progress(
        self,
        entries: Sequence[int],
        progress: Mapping[int, tuple[int, ...]],
        still_in: Callable[[], set[int]] = set,
    ) -> list[Tier]:
        """Of those who got equally far, the beaten come before any who stayed away."""
        withdrawn = {each.id for each in self.stage.entrants if each.withdrawn}
        gave_up = self.attendance.gave_up()
        if gave_up:
            gave_up -= still_in() - withdrawn
        never_came = (gave_up | withdrawn) - self.attendance.matches.keys()
        tiers = split([Tier(entries)], lambda entry: entry not in never_came, NEVER_CAME)
        tiers = split(tiers, lambda entry: () if entry in never_came else progress.get(entry, ()))
        last_round = self.attendance.last_rounds() if withdrawn else {}
        ordered: list[Tier] = []
        for tier in tiers:
            latest = max((last_round.get(entry, -1) for entry in tier.entries), default=-1)
            left = {
                e for e in withdrawn.intersection(tier.entries) if last_round.get(e, 0) < latest
            }
            away = (gave_up.intersection(tier.entries) | left) - never_came
            ordered += split([tier], set(tier.entries).difference(away).__contains__, GAVE_UP)
        ordered = self._by_decider(ordered)
        return self._by_metric(ordered, "lot", True) if "lot" in self.stage.ranking else ordered

    def _by_metric(
        self,
        tiers: Iterable[Tier],
        metric: str,
        explain: bool,
        merit: Callable[[int], Any] | None = None,
    ) -> list[Tier]:
        if metric == "head_to_head":
            self._measure_head_to_head(tiers)
        column, sign = self.column(metric), self.sign(metric)
        reason = say("separated_by", "Tie-break: %(metric)s", metric=METRICS[metric].name)
        merit = merit or (lambda entry: sign * column.values[entry])
        return list(split(tiers, merit, reason if explain else None))

    def _by_lowest(
        self,
        tiers: Iterable[Tier],
        metric: str,
        explain: bool,
        entries: Sequence[int],
        missed: Mapping[int, Sequence[int]],
    ) -> list[Tier]:
        """A low total says something only beside others made in as many matches."""
        accounts, attendance = self.ledger.accounts, self.attendance
        tiers = list(split(tiers, lambda entry: accounts[entry].played > 0, NEVER_CAME))
        if metric == "average":
            return self._by_metric(tiers, metric, explain)
        lacking = {entry: len(rounds) for entry, rounds in missed.items()}
        lacking = lacking if attendance.has_draw else attendance.behind(entries)
        tiers = list(split(tiers, lambda entry: -lacking.get(entry, 0), MISSED_MORE))
        totals: dict[int, Fraction] = {}
        for tier in tiers:
            totals |= unplayed.levelled_totals(self.measures, tier.entries)
        if not totals.items() <= self.column(metric).values.items():
            message = say(
                "totals_levelled",
                "A low total gains nothing from a bye or a walkover: in the ranking, each match "
                "not played counts as the entry’s average.",
            )
            self.notes.append(message)
        return self._by_metric(tiers, metric, explain, lambda entry: -totals[entry])

    def _charging_missed_rounds(
        self, tiers: Iterable[Tier], metric: str, missed: Mapping[int, Sequence[int]]
    ) -> list[Tier]:
        """Each missed round counts as the worst that anyone did in it."""
        sign, column = self.sign(metric), self.column(metric)
        charges = unplayed.charges(self.ledger, metric, sign, missed)
        if any(charges.values()):
            message = say(
                "missed_rounds_charged",
                "In the ranking, a missed round counts as the worst result of that round.",
            )
            self.notes.append(message)
        tiers = split(tiers, lambda entry: sign * column.exact(entry) - charges.get(entry, 0))
        return [
            Tier(tier.entries, MISSED_MORE) if index and charges.get(tier.entries[0]) else tier
            for index, tier in enumerate(tiers)
        ]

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
