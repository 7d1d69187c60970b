"""What every format declares, and what a draw returns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.base import Game
from games.fields import Field, read_fields
from games.messages import Message
from games.rules import Rules
from scoring.outcome import Outcome
from scoring.records import Stage

MOST_ROUNDS = 200


@dataclass(frozen=True)
class Pairing:
    """A table to open. With `absent` entries it is saved at once as a walkover."""

    entries: tuple[int, ...]
    slot: str = ""
    absent: tuple[int, ...] = ()


@dataclass(frozen=True)
class Draw:
    """Tables and sit-outs of one round, as in `records.Round`."""

    tables: tuple[Pairing, ...]
    byes: tuple[int, ...] = ()
    rested: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    warnings: tuple[Message, ...] = ()
    plan: Any = None


class Format(ABC):
    key: str
    name: Message
    summary: Message
    # Every match needs one winner, and entries rank by how far they got.
    eliminates = False
    # Tie-breaks that add up opponents put a stand-in into each round that an entry did not play.
    fills_unplayed_rounds = False
    default_ranking: tuple[str, ...] = ("points", "score")

    def suits(self, game: Game) -> bool:
        return True

    def options(self, game: Game) -> tuple[Field, ...]:
        return ()

    def resolve_options(self, game: Game, given: object) -> dict[str, Any]:
        return read_fields(self.options(game), given, within="format_options")

    @abstractmethod
    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        """In plain words, what will happen with this many entries."""

    @abstractmethod
    def draw(self, stage: Stage) -> Draw:
        """The next round. Raises `Conflict` when results are missing or too few are left."""

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        """A draw typed by hand, with slots, plan and warnings added. Refuses what cannot be.

        The caller has checked that no entry is named twice and that all belong to the stage.
        """
        return draw

    @abstractmethod
    def is_over(self, stage: Stage) -> bool:
        """Whether the last round has been drawn and all results are in."""

    def has_round_planned(self, stage: Stage) -> bool:
        """Whether another round can be drawn while results are still missing."""
        return False

    def due(self, stage: Stage) -> list[int]:
        """The entries that the next round must name."""
        return [entrant.id for entrant in stage.active]

    def groups(self, stage: Stage) -> Mapping[int, int]:
        """Each entry's group, from 1. Empty without groups."""
        return {}

    def progress(self, stage: Stage) -> Mapping[int, tuple[int, ...]]:
        """In elimination formats, how far each entry got. More is better; equals share a rank."""
        return {}

    def lives(self, stage: Stage) -> Mapping[int, int]:
        """How many more losses put each entry out, in formats that count them."""
        return {}

    def paid_byes(self, stage: Stage) -> Mapping[int, int]:
        """The most byes that earn each entry points. Empty when all of them do."""
        return {}

    def undermined(self, stage: Stage, table: int, outcome: Outcome | None) -> Sequence[int]:
        """Ids of the later tables that cannot stand if `table` gets this outcome instead."""
        return ()
