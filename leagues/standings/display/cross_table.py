"""A stage's results beside its ranking: by opponent in a small round robin, else by round."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.translation import gettext

from leagues.core.numbers import short_number
from leagues.models import Stage
from leagues.rounds.display.draws import DrawnTable, Seated, drawn_tables, sit_outs_by_entry
from leagues.standings.display.standings import metric_figures, shown_metrics
from leagues.standings.services.standings import PublishedStandings
from leagues.web.grids import is_stacked
from scoring.formats.base import Format
from scoring.standings import METRICS, Metric

LARGEST_GRID = 30


@dataclass(frozen=True, slots=True)
class Mark:
    """One match from one entry's side; without a `card`, a round it sat out."""

    text: str
    scorecard: int | None = None
    won: bool = False
    against: str = ""
    partners: str = ""

    @property
    def halves(self) -> list[str]:
        """A long score may wrap after its colon."""
        return self.text.split(":") if len(self.text) > len("0:0") else [self.text]


@dataclass(frozen=True)
class CrossRow:
    """`number` is the line, which unlike a rank is never shared. `None` is the diagonal."""

    number: int
    standing: dict[str, Any]
    cells: list[list[Mark] | None]
    total: str

    @property
    def points(self) -> float:
        points: float = self.standing["metrics"]["points"]
        return points


@dataclass(frozen=True)
class CrossTable:
    """`metric` is the one that ranks, and a row's `total` is its figure for that."""

    group: int | None
    by_opponent: bool
    columns: list[int]
    rows: list[CrossRow]
    metric: Metric

    @property
    def is_stacked(self) -> bool:
        marks = (mark for row in self.rows for cell in row.cells for mark in cell or ())
        return is_stacked(len(self.columns), {mark.text for mark in marks})


Matches = dict[int, list[tuple[DrawnTable, Seated]]]
Write = Callable[[float], str]


def cross_tables(
    stage: Stage, published: PublishedStandings, shown: range, *, counted_up: bool = False
) -> list[CrossTable]:
    """`shown` picks rows of the standings, counting from 0. `counted_up` is for downloads."""
    rounds = list(stage.rounds.values_list("number", flat=True))
    if not rounds:
        return []
    matches: Matches = defaultdict(list)
    for table in drawn_tables(
        stage.event, published.names, counted_up=counted_up, round__stage=stage
    ):
        for seat in table.seats:
            matches[seat.entry].append((table, seat))
    sit_outs = sit_outs_by_entry(round__stage=stage)
    wanted = {published.rows[index]["entry"] for index in shown}
    metric = shown_metrics(published)[0]
    figures = metric_figures(published, [metric])[metric]
    write: Write = str if counted_up else short_number
    tables = []
    for group, members in groupby(published.rows, key=lambda row: row["group"]):
        standings = {row["entry"]: row for row in members}
        guests = {row["entry"]: row for row in published.guests if row["group"] == group}
        if list(standings)[-1] in wanted:
            wanted |= guests.keys()
        standings |= guests
        lines = {entry: line for line, entry in enumerate(standings, 1)}
        by_opponent = stage.kind.meets_everyone and len(lines) <= LARGEST_GRID
        rows = [
            CrossRow(
                line,
                standings[entry],
                _by_opponent(entry, matches[entry], lines, write)
                if by_opponent
                else _by_round(matches[entry], sit_outs[entry], rounds, lines, write),
                figures.cell(standings[entry]["metrics"].get(metric, 0)),
            )
            for entry, line in lines.items()
            if entry in wanted
        ]
        if rows:
            columns = list(lines.values()) if by_opponent else rounds
            tables.append(CrossTable(group, by_opponent, columns, rows, METRICS[metric]))
    return tables


def _by_opponent(
    entry: int, matches: Sequence[tuple[DrawnTable, Seated]], lines: dict[int, int], write: Write
) -> list[list[Mark] | None]:
    marks = defaultdict(list)
    for table, own in matches:
        for seat in table.seats:
            marks[seat.entry].append(Mark(result_in_brief(table, own, write), table.id, own.won))
    return [None if other == entry else marks[other] for other in lines]


def _by_round(
    matches: Sequence[tuple[DrawnTable, Seated]],
    sit_outs: dict[int, str],
    rounds: list[int],
    lines: dict[int, int],
    write: Write,
) -> list[list[Mark] | None]:
    marks = defaultdict(list, {number: [Mark(words)] for number, words in sit_outs.items()})
    for table, own in matches:
        others = [s for s in table.seats if s is not own and s.entry in lines]
        against = _listed(lines[s.entry] for s in others if s.side != own.side)
        partners = _listed(lines[s.entry] for s in others if s.side == own.side)
        marks[table.round].append(
            Mark(result_in_brief(table, own, write), table.id, own.won, against, partners)
        )
    return [marks[number] for number in rounds]


def _listed(lines: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(lines)))


def result_in_brief(table: DrawnTable, own: Seated, write: Write = short_number) -> str:
    if table.is_cancelled:
        return "–"
    if not table.is_finished:
        return "…"
    if own.place is None:
        return gettext("absent")
    others = [first for first, *_partners in table.sides if first.side != own.side]
    if any(seat.absent for seat in others):
        return gettext("walkover")
    if own.figure is not None:
        shown = [own, *others] if len(others) == 1 else [own]
        return ":".join(write(seat.figure or 0) for seat in shown)
    if all(seat.place == own.place for seat in others):
        return gettext("level")
    return gettext("won") if own.place == 1 else gettext("lost")


def has_cross_table(format_: Format) -> bool:
    return format_.has_draw and not format_.has_bracket
