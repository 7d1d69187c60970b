"""Who plays on which board, for `scorecards/boards.html`."""

from dataclasses import dataclass

from django.utils.translation import gettext

from leagues.core.naming import player_names, side_names
from leagues.core.wording import format_number
from leagues.models import Scorecard
from leagues.scorecards.services.opening import OpenScorecard
from scoring.fixtures.score import board_score


@dataclass(frozen=True)
class BoardLine:
    """`players` are by side. `score` is what the board adds to its fixture."""

    scorecard: Scorecard
    players: list[str]
    score: str


def board_lines(opened: OpenScorecard, *, public: bool) -> list[BoardLine]:
    boards = [opened] if opened.scorecard.part_of_id else opened.boards
    if not boards:
        return []
    named = (player for board in boards for side in board.players for player in side)
    names = player_names(named, public=public)
    return [
        BoardLine(board.scorecard, side_names(board.players, names), _score(board))
        for board in boards
    ]


def _score(board: OpenScorecard) -> str:
    event, outcome = board.scorecard.event, board.sheet.outcome
    if outcome is None or board.scorecard.round is None:
        return ""
    score = "–".join(map(format_number, board_score(event.fixture_rules, event.rules, outcome)))
    return f"{score} ({gettext('walkover')})" if outcome.is_walkover else score
