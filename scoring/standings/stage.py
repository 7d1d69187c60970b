"""The standings of one stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import Any

from games.messages import Message, say
from scoring.fixtures.withdrawals import as_it_counts
from scoring.formats.registry import FORMATS
from scoring.ranking.order import NEVER_CAME, Order, Tier, split
from scoring.records import Stage

TEAM_METRICS = ("wins", "draws", "losses", "against", "difference")
EXCESS_DROPPED = say("excess_dropped", "Points past the target do not count in the standings.")


@dataclass(slots=True)
class Row:
    """`separated_by` names the tie-break that put the entry below its upper neighbour."""

    entry: int
    rank: int
    played: int
    metrics: Mapping[str, Fraction]
    group: int | None = None
    separated_by: Message | None = None
    withdrawn: bool = False
    lives: int | None = None


@dataclass(frozen=True)
class Standings:
    rows: tuple[Row, ...]
    notes: tuple[Message, ...]
    ranking: tuple[str, ...]
    # In their own order. Their `rank` is 0.
    guests: tuple[Row, ...] = ()


class RankedStage:
    def __init__(self, stage: Stage) -> None:
        self.format = FORMATS[stage.format]
        self.friendlies = self.format.friendlies(stage)
        for table in self.friendlies:
            stage = stage.with_outcome(table, None)
        given = self.format.as_it_counts(stage)
        stage = as_it_counts(given)
        self.stage, self.has_struck_results = stage, stage is not given
        self.placing = self.format.placing(stage)
        self.order = Order(
            stage,
            self.format.fills_unplayed_rounds,
            self.format.paid_byes(stage),
            self.format.has_draw,
            self.format.neutral_byes,
            self.placing,
        )
        self.group_of = self.format.groups(stage) if stage.rounds else {}
        self.lives = self.format.lives(stage)
        self.withdrawn = {entrant.id for entrant in stage.entrants if entrant.withdrawn}
        members = defaultdict(list)
        for entrant in stage.entrants:
            if not entrant.guest:
                members[self.group_of.get(entrant.id, 0)].append(entrant.id)
        self.groups = [self._rank(members[group]) for group in sorted(members)]
        guests = [entrant.id for entrant in stage.entrants if entrant.guest]
        self.guests = [e for tier in self._rank(guests) for e in tier.entries] if guests else []

    def _rank(self, entries: list[int]) -> list[Tier]:
        if self.format.eliminates:
            still_in = partial(self.format.undecided, self.stage)
            return self.order.by_progress(entries, self.format.progress(self.stage), still_in)
        placing = self.placing
        if placing and (not placing.metrics or self.stage.ranking[0] in placing.metrics):
            return self.order.by_placing(entries, placing)
        return self.order.by_ranking(entries)

    def standings(self) -> Standings:
        ranking = self.stage.ranking
        columns = {
            metric: self.order.column(metric) for metric in shown_metrics(ranking, self.stage)
        }

        def row(entry: int, rank: int = 0, separated_by: Message | None = None) -> Row:
            return Row(
                entry,
                rank,
                self.order.ledger.accounts[entry].played,
                {metric: column.exact(entry) for metric, column in columns.items()},
                self.group_of.get(entry),
                separated_by,
                entry in self.withdrawn,
                self.lives.get(entry),
            )

        rows = tuple(row(*each) for tiers in self.groups for each in ranked(tiers))
        return Standings(rows, tuple(self.notes()), ranking, tuple(map(row, self.guests)))

    def across_groups(self) -> list[Tier]:
        """One order for the whole stage: group winners, then runners-up, and so on."""
        if len(self.groups) == 1:
            return self.groups[0]
        place = {entry: rank for tiers in self.groups for entry, rank, _ in ranked(tiers)}
        never_came = self.order.attendance.never_came
        tiers = split([Tier(list(place))], lambda entry: entry not in never_came, NEVER_CAME)
        tiers = split(tiers, lambda entry: -place[entry])
        message = say("separated_across_groups", "Tie-break: results per match")
        return list(split(tiers, self.merit_across_groups, message))

    @cached_property
    def _missed(self) -> dict[int, int]:
        groups = ([entry for tier in tiers for entry in tier.entries] for tiers in self.groups)
        missed = map(self.order.attendance.missed, groups)
        return {entry: len(rounds) for each in missed for entry, rounds in each.items()}

    def merit_across_groups(self, entry: int) -> tuple[Any, ...]:
        """Groups differ in size, so metrics are compared per match due and without byes."""
        order, missed = self.order, self._missed.get(entry, 0)
        account = order.ledger.accounts[entry]
        due = sum(match.places[side] != inf for match, side in account.matches) + missed
        merits: list[Any] = [entry not in order.attendance.never_came]
        for metric in self.stage.ranking:
            value = order.sign(metric) * order.column(metric).values[entry]
            if metric == "points":
                value -= account.bye_points
            if order.can_fall(metric):
                merits.append(-missed)
            if metric in ("average", "lot"):
                merits.append(value)
            elif metric != "head_to_head":
                is_low_total = metric == "score" and self.stage.rules.lowest_wins
                merits.append(Fraction(value, (account.played if is_low_total else due) or 1))
        return tuple(merits)

    def notes(self) -> list[Message]:
        notes = []
        if self.format.eliminates:
            notes.append(say("ranked_by_progress", "Entries are ranked by how far they got."))
        elif self.format.takes_challenges:
            notes.append(say("ranked_by_ladder", "The rank is the place on the ladder."))
        elif self.order.sign("score") < 0:
            notes.append(say("lowest_is_best", "In this game a lower score is better."))
        if self.order.measures.credits_byes:
            notes.append(
                say("bye_credit", "For each round sat out, the score includes the entry’s average.")
            )
        notes += dict.fromkeys(self.order.notes)
        if self.order.ledger.has_unpaid_byes:
            notes.append(
                say("unpaid_byes", "Waiting while others finish their matches earns no points.")
            )
        if self.order.ledger.has_rounds_out_over_limit and "points" in self.stage.ranking:
            notes.append(say("rounds_out_capped", "Rounds out beyond the limit earn no points."))
        if self.friendlies:
            notes.append(say("friendlies_left_out", "Rematches beyond the schedule do not count."))
        if self.order.ledger.has_dropped_excess:
            notes.append(EXCESS_DROPPED)
        if self.has_struck_results:
            notes.append(
                say("results_struck_out", "Results of teams that withdrew have been struck out.")
            )
        if self.stage.penalties:
            notes.append(say("penalties_included", "The figures include penalties."))
        return notes


def ranked(tiers: Iterable[Tier]) -> Iterator[tuple[int, int, Message | None]]:
    """Each entry with its rank (1, 2, 2, 4) and what separates it from the one before."""
    rank = 1
    for tier in tiers:
        for index, entry in enumerate(tier.entries):
            yield entry, rank, None if index else tier.separated_by
        rank += len(tier.entries)


def shown_metrics(ranking: Iterable[str], stage: Stage | None = None) -> list[str]:
    more = TEAM_METRICS if stage and stage.fixture else ()
    return list(dict.fromkeys([*ranking, "points", "score", *more]))


def rank_stage(stage: Stage) -> Standings:
    """With groups, rows come group by group and ranks start again in each."""
    return RankedStage(stage).standings()
