"""What a team event publishes beside its ranking: form, and the players' averages."""

from collections.abc import Sequence
from typing import Any

from leagues.core.records import EventRecord, StageRecord, TableRecord, line_ups
from scoring.exact import rounded
from scoring.fixtures.averages import Board, averages, form
from scoring.fixtures.withdrawals import struck_out


def add_form(table: dict[str, Any], record: EventRecord, stages: Sequence[StageRecord]) -> None:
    letters = form(each.plain() for each in _in_order_of_play(record, stages))
    for row in table["rows"]:
        row["form"] = letters.get(row["entry"], "")


def team_figures(record: EventRecord) -> dict[str, Any]:
    struck = sorted(pk for stage in record.begun for pk in struck_out(stage.plain))
    return {"averages": _average_rows(record), "struck_out": struck}


def _average_rows(record: EventRecord) -> list[dict[str, Any]]:
    players, fixtures = line_ups(event=record.event), _in_order_of_play(record, record.begun)
    qualify = record.event.fixture_rules.qualify
    boards = [
        Board(fixture.id, board.entries, players[board.id], board.sheet.outcome)
        for fixture in fixtures
        for board in fixture.boards
        if board.counts and board.sheet.outcome
    ]
    return [
        {
            "player": row.player,
            "entry": row.entry,
            "fixtures": len(row.fixtures),
            "played": row.played,
            "won": row.won,
            "drawn": row.drawn,
            "share": rounded(row.share),
            "qualified": row.qualified,
        }
        for row in averages(boards, (each.plain() for each in fixtures), qualify)
    ]


def _in_order_of_play(record: EventRecord, stages: Sequence[StageRecord]) -> list[TableRecord]:
    """The fixtures that count in these stages."""
    numbers = {round_.pk: round_.number for stage in stages for round_ in stage.rounds}
    left_out = {
        pk
        for each in stages
        for pk in (*struck_out(each.plain), *each.format.friendlies(each.plain))
    }
    counted = (each for each in record.tables if each.round in numbers and each.id not in left_out)
    return sorted(counted, key=lambda each: (each.played_at, numbers[each.round], each.id))
