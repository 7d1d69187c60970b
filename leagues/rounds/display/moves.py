"""Where people go after the round in play, in formats that can say so before the next draw."""

from collections.abc import Mapping
from dataclasses import dataclass

from leagues.core.records import load_event
from leagues.models import Event, Round


@dataclass(frozen=True, slots=True)
class NextTable:
    """Table numbers, and `None` for a round out."""

    if_won: int | None = None
    if_lost: int | None = None
    if_level: int | None = None

    @property
    def is_settled(self) -> bool:
        return self.if_won == self.if_lost


def next_tables(event: Event, round_: Round | None) -> Mapping[int, NextTable]:
    """By entry. Empty unless `round_` is the latest, and another is to follow."""
    if round_ is None or not round_.stage.kind.announces_moves(round_.stage.format_options):
        return {}
    record = load_event(event)
    stage = record.current
    if event.finished_at or stage.row.closed or stage.rounds[-1:] != [round_]:
        return {}
    return {
        entry: NextTable(move.if_won, move.if_lost, move.if_level) if move else NextTable()
        for entry, move in stage.format.moves(stage.plain).items()
    }
