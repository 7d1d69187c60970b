"""A match that its players keep themselves. Every change gives a new one, with the next version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from games.base import Game
from games.errors import Conflict, Refusal
from games.messages import say
from games.rules import Rules, resolve_rules
from scoring.match import check_deal_exists
from scoring.sheet import Sheet, read_sheet

Person = TypeVar("Person")
MOST_COUNTS_NAMED = 4


def seat_people(game: Game, people: Sequence[Person], side_size: int) -> list[list[Person]]:
    """Partners follow each other. Four at Briscola can only be two pairs, so nobody need say so."""
    for size in game.team_sizes if side_size == 1 else (side_size,):
        if size in game.team_sizes and len(people) in player_counts(game, size):
            return [list(people[first : first + size]) for first in range(0, len(people), size)]
    sizes = [side_size] if side_size > 1 and side_size in game.team_sizes else game.team_sizes
    counts = sorted({count for size in sizes for count in player_counts(game, size)})
    if len(counts) > MOST_COUNTS_NAMED:
        counts = player_counts(game, sizes[0])
    message = say(
        "wrong_player_count",
        "This needs %(counts)s players, and you have %(given)s.",
        counts=_as_span(counts),
        given=len(people),
    )
    raise Refusal(message, "players")


def player_counts(game: Game, side_size: int) -> list[int]:
    return [side_size * sides for sides in game.table_sizes_for(side_size)]


def _as_span(counts: Sequence[int]) -> str:
    """Such as "2–4, 6", or "4, 6, 8, …"."""
    runs: list[list[int]] = []
    for count in counts:
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    spans = ["–".join(map(str, sorted({run[0], run[-1]}))) for run in runs]
    return ", ".join(spans if len(spans) <= 4 else [*spans[:3], "…"])


def _is_name(name: object) -> bool:
    """JSON can carry half a surrogate pair, which no page can."""
    return isinstance(name, str) and bool(name) and name == name.encode(errors="replace").decode()


class EndsEarlier(Conflict):
    """A change would end the match after `kept` deals, and drop the rest."""

    def __init__(self, kept: int) -> None:
        message = say(
            "match_ends_earlier",
            "Not saved yet: the match would then end with deal %(number)s, and the later deals "
            "would be dropped. Press the button again to go ahead.",
            number=kept,
        )
        super().__init__(message)
        self.kept = kept


@dataclass(frozen=True)
class QuickMatch:
    """`names` are by side. As on a scorecard, the facts are the deals and `closed`."""

    rules: Rules
    names: tuple[str, ...]
    deals: tuple[Any, ...] = ()
    closed: bool = False
    version: int = 1

    @cached_property
    def sheet(self) -> Sheet:
        return read_sheet(self.rules, len(self.names), self.deals, closed=self.closed)

    def with_deal(self, number: int, facts: object, *, may_end_at: int = 0) -> "QuickMatch":
        """Add the next deal, or correct an earlier one."""
        if number != len(self.deals) + 1:
            check_deal_exists(self.deals, number)
        elif self.sheet.outcome:
            raise Refusal(say("match_over", "The match was over before this deal."), deal=number)
        deals = (*self.deals[: number - 1], facts, *self.deals[number:])
        return self._with(deals, self.closed, may_end_at)

    def without_deal(self, number: int, *, may_end_at: int = 0) -> "QuickMatch":
        """Later deals move up, and a match that was ended by hand is open again."""
        check_deal_exists(self.deals, number)
        return self._with(self.deals[: number - 1] + self.deals[number:], False, may_end_at)

    def ended(self) -> "QuickMatch":
        return self._with(self.deals, True)

    def reopened(self) -> "QuickMatch":
        return self._with(self.deals, False)

    def again(self) -> "QuickMatch":
        return QuickMatch(self.rules, self.names)

    def _with(self, deals: tuple[Any, ...], closed: bool, may_end_at: int = 0) -> "QuickMatch":
        sheet = read_sheet(self.rules, len(self.names), deals, closed=closed, stop_at_end=True)
        kept = len(sheet.match.deals)
        if kept not in (len(deals), may_end_at):
            raise EndsEarlier(kept)
        return replace(self, deals=deals[:kept], closed=closed, version=self.version + 1)

    def as_json(self) -> dict[str, Any]:
        """With every option spelt out, so that a new release does not rescore it."""
        return {
            "game": self.rules.game.key,
            "preset": self.rules.preset,
            "options": dict(self.rules.options),
            "names": list(self.names),
            "deals": list(self.deals),
            "closed": self.closed,
            "version": self.version,
        }

    @classmethod
    def from_json(cls, given: object) -> "QuickMatch":
        """Nothing in it is trusted: every deal is scored again."""
        match given:
            case {
                "game": game,
                "preset": preset,
                "options": Mapping() as options,
                "names": list(names),
                "deals": list(deals),
                "closed": bool(closed),
                "version": int(version),
            } if all(map(_is_name, names)):
                rules = resolve_rules(game, preset, options)
                sides = rules.game.check_sides(len(names))
                read_sheet(rules, sides, deals, closed=closed)
                return cls(rules, tuple(names), tuple(deals), closed, version)
        raise Refusal(say("not_a_match", "This is not a match that Kibitz wrote."), "match")
