"""A scorecard read again under other rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from games.base import MATCH_OPTIONS
from games.errors import Refusal
from games.rules import Rules
from scoring.match import Match, play_to_end
from scoring.records import Stage, Table
from scoring.results import PLAYED_UNDER
from scoring.sheet import Sheet, read_sheet


@dataclass(frozen=True)
class Rescored:
    """`result` and `closed` are what to store. Deals beyond those in `sheet` no longer count."""

    sheet: Sheet
    result: Mapping[str, Any] | None
    closed: bool

    @property
    def is_cut_short(self) -> bool:
        called = self.closed or bool(self.result and self.result.get("time_called"))
        return called and not self.sheet.match.finished

    @property
    def keeps_its_length(self) -> bool:
        return PLAYED_UNDER in (self.result or {})

    def reads_like(self, other: Sheet) -> bool:
        return _figures(self.sheet) == _figures(other)


def _figures(sheet: Sheet) -> object:
    deals = [(deal.score.points, deal.totals, deal.game_winners) for deal in sheet.match.deals]
    return deals, sheet.outcome


def readable_part(rules: Rules, sides: int, deals: Sequence[object]) -> Sheet:
    """A void scorecard keeps its facts, though the rules may since have changed under them."""
    match = Match(rules, sides)
    with suppress(Refusal):
        for facts in deals:
            match.add(facts)
    return Sheet(match, None)


def rescore(
    before: Sheet,
    rules: Rules,
    deals: Sequence[object],
    result: Mapping[str, Any] | None,
    *,
    closed: bool,
) -> Rescored:
    """A finished match stays finished, as if time had been called: its players have moved on.

    The exception is one that needs a single winner and is now level.
    """
    sides, decisive = before.match.sides, before.match.decisive
    if result is not None:
        return Rescored(*_rescore_result(before, rules, result), closed)
    match = play_to_end(rules, sides, deals, decisive=decisive)
    if before.outcome is None and not match.finished:
        return Rescored(Sheet(match, None), None, closed=False)
    outcome = match.outcome() if match.in_match else None
    if outcome is None or (decisive and len(outcome.winners) != 1):
        return Rescored(Sheet(match, None), None, closed=False)
    return Rescored(Sheet(match, outcome), None, closed=closed or not match.finished)


def _rescore_result(
    before: Sheet, rules: Rules, result: Mapping[str, Any]
) -> tuple[Sheet, Mapping[str, Any]]:
    """Totals cannot be wound back to a shorter match, so they keep the length that they had."""
    match = before.match
    plain = {name: value for name, value in result.items() if name != PLAYED_UNDER}
    read = partial(read_sheet, rules, match.sides, (), decisive=match.decisive)
    for attempt in plain, {**plain, "time_called": True}:
        with suppress(Refusal):
            sheet = read(attempt)
            if sum(sheet.match.excess or ()) <= sum(match.excess or ()):
                return sheet, attempt
    old = {each.name: match.rules.options[each.name] for each in MATCH_OPTIONS}
    kept = {**plain, PLAYED_UNDER: old}
    return read(kept), kept


def restated(stage: Stage, rules: Rules, changed: Mapping[int, Table], voided: set[int]) -> Stage:
    """The stage under other rules. Last rounds that the `voided` tables leave empty go too."""
    rounds = [
        replace(
            round_,
            tables=tuple(changed.get(t.id, t) for t in round_.tables if t.id not in voided),
        )
        for round_ in stage.rounds
    ]
    while voided and rounds and not rounds[-1].tables:
        rounds.pop()
    return replace(stage, rules=stage.rules if stage.fixture else rules, rounds=tuple(rounds))
