"""What a scorecard's stored facts come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.errors import Refusal
from games.messages import Wording, put_into_words, say
from games.rules import Rules
from scoring.match import Match, play, play_to_end
from scoring.outcome import Outcome
from scoring.results import read_result, require_one_winner


@dataclass(frozen=True)
class Sheet:
    """`outcome` is `None` while play goes on."""

    match: Match
    outcome: Outcome | None

    @property
    def games(self) -> tuple[int, ...]:
        return (self.outcome and self.outcome.games) or tuple(self.match.games)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    def has_won(self, side: int) -> bool:
        return self.outcome is not None and self.outcome.has_won(side)

    def as_answer(self, wording: Wording) -> dict[str, Any]:
        return {
            "deals": [
                {
                    "points": list(deal.score.points),
                    "multiplier": deal.score.multiplier,
                    "void": deal.score.void,
                    "explanation": put_into_words(deal.score.explanation, wording),
                }
                for deal in self.match.deals
            ],
            "totals": list(self.match.totals),
            "games": list(self.games),
            "finished": self.outcome is not None,
            "winners": list(self.winners),
        }


def read_sheet(
    rules: Rules,
    sides: int,
    deals: Sequence[object],
    result: Mapping[str, Any] | None = None,
    *,
    closed: bool = False,
    decisive: bool = False,
    stop_at_end: bool = False,
) -> Sheet:
    """A scorecard holds deals or a result. `closed` ends its deals where they stand.

    Deals after the end are refused, or with `stop_at_end` left unread.
    """
    if result is not None:
        return Sheet(*read_result(rules, sides, result, decisive=decisive))
    match = (play_to_end if stop_at_end else play)(rules, sides, deals, decisive=decisive)
    if not match.finished and not closed:
        return Sheet(match, None)
    if not match.in_match:
        raise Refusal(say("nothing_played", "Nothing has been scored at this table yet."))
    outcome = match.outcome()
    if decisive:
        require_one_winner(outcome)
    return Sheet(match, outcome)


def as_written(total: int, rules: Rules) -> int:
    """A running total as the game's players write it."""
    target = rules.options["target"]
    return max(target - total, 0) if rules.game.counts_down and target else total


def figure_as_written(figure: int | None, rules: Rules) -> int | None:
    """A side's result in one number: its total, or its games where a match has several."""
    return figure if figure is None or rules.options["wins"] > 1 else as_written(figure, rules)
