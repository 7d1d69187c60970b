"""Who plays on which board, for `scorecards/boards.html`."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext

from leagues.core.audience import Row
from leagues.core.naming import player_names, side_names
from leagues.core.numbers import short_number
from leagues.models import Scorecard
from leagues.scorecards.services.opening import OpenScorecard
from scoring.fixtures.score import board_score
from scoring.sheet import as_written


@dataclass(frozen=True)
class BoardLine:
    """`players`, `people` and `won` are by side. `score` is what the board adds to its fixture.

    `detail` is its own result, where that says more.
    """

    scorecard: Scorecard
    players: list[str]
    won: list[bool]
    score: str
    detail: str
    people: list[list[Row]]


def board_lines(
    opened: OpenScorecard, *, public: bool, own_side: int | None = None
) -> list[BoardLine]:
    """A captain sees the names of their `own_side`, hidden or not."""
    boards = [opened] if opened.scorecard.part_of_id else opened.boards
    if not boards:
        return []
    names: dict[int, str] = {}
    for side in (0, 1):
        named = (player for board in boards for player in board.players[side])
        names |= player_names(named, public=public and side != own_side)
    return [
        BoardLine(
            board.scorecard,
            side_names(board.players, names),
            [board.sheet.has_won(side) for side in (0, 1)],
            score := _score(board),
            "" if (detail := _detail(board)) == score else detail,
            [[{"player": pk, "name": names[pk]} for pk in side] for side in board.players],
        )
        for board in boards
    ]


def _score(board: OpenScorecard) -> str:
    event, outcome = board.scorecard.event, board.sheet.outcome
    if outcome is None or board.scorecard.round is None:
        return ""
    return dashed(board_score(event.fixture_rules, event.rules, outcome))


def _detail(board: OpenScorecard) -> str:
    sheet = board.sheet
    if sheet.outcome and sheet.outcome.is_walkover:
        return gettext("walkover")
    rules, games = sheet.match.rules, sheet.match.game_totals
    if not games:
        return dashed(sheet.games) if rules.options["wins"] > 1 and any(sheet.games) else ""
    written = ", ".join(dashed([as_written(n, rules) for n in totals]) for totals in games)
    is_counted_down = rules.game.counts_down and rules.options["target"]
    return f"{written} ({gettext('counted down')})" if is_counted_down else written


def dashed(score: Iterable[float]) -> str:
    return "–".join(map(short_number, score))
