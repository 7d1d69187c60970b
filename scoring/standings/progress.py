"""How the ranks moved while an event was played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.formats.registry import FORMATS
from scoring.records import Round, Stage, Table
from scoring.standings.event import rank_event


@dataclass(frozen=True)
class Moment:
    """The end of a round or, where no rounds are drawn, of the stage's `match`-th match."""

    stage: int
    round: int
    match: int | None = None


def moments(stages: Sequence[Stage]) -> list[Moment]:
    """All that brought a result. `stage` is an index, and `round` a number."""
    found = []
    for index, stage in enumerate(stages):
        played = [round_ for round_ in stage.rounds if any(t.outcome for t in round_.tables)]
        if FORMATS[stage.format].has_draw:
            found += [Moment(index, round_.number) for round_ in played]
        else:
            matches = range(1, len(_in_order_of_play(played)) + 1)
            found += [Moment(index, played[-1].number, match) for match in matches]
    return found


def ranks_at(stages: Sequence[Stage], moment: Moment) -> dict[int, int]:
    """The overall rank of each entry that had played by then."""
    standings = rank_event([*stages[: moment.stage], _until(stages[moment.stage], moment)])
    return {row.entry: row.rank for row in standings.rows if row.played}


def _until(stage: Stage, moment: Moment) -> Stage:
    rounds = [round_ for round_ in stage.rounds if round_.number <= moment.round]
    tables = _in_order_of_play(rounds)[: moment.match]
    if moment.match:
        kept = {table.id for table in tables}
        rounds = [
            replace(each, tables=tuple(table for table in each.tables if table.id in kept))
            for each in rounds
        ]
    then = tables[-1].played_at
    # Deciders come at the end, and penalties and withdrawals count from when they happened.
    entrants = (
        replace(each, decider=None, withdrawn=False, withdrawn_at=None)
        if then and each.withdrawn_at and each.withdrawn_at > then
        else replace(each, decider=None)
        for each in stage.entrants
    )
    penalties = (p for p in stage.penalties if not (then and p.given_at and p.given_at > then))
    return replace(
        stage, rounds=tuple(rounds), entrants=tuple(entrants), penalties=tuple(penalties)
    )


def _in_order_of_play(rounds: Sequence[Round]) -> list[Table]:
    tables = (table for round_ in rounds for table in round_.tables if table.outcome)
    return sorted(tables, key=lambda t: (t.played_at.timestamp() if t.played_at else 0, t.id))
