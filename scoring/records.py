"""A stage as plain data: all that draws and standings may know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from games.rules import Rules
from scoring.fixtures.rules import FixtureRules
from scoring.outcome import Outcome
from scoring.sides import Seated


@dataclass(slots=True, unsafe_hash=True)
class Entrant:
    """`people` tells tickets of one person apart from rivals; `lot` is a stored random number."""

    id: int
    people: frozenset[int] = frozenset()
    lot: int = 0
    withdrawn: bool = False
    # Has asked to sit out the round that is drawn next.
    resting: bool = False
    extra_lives: int = 0
    # The place, from 1, that a lot or a play-off gave it among entries that shared a rank.
    decider: int | None = None
    # The number of the round after which it bought `extra_lives`, where that is on record.
    rebuy_round: int | None = None
    fixed_table: int | None = None
    withdrawn_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Table(Seated):
    """`outcome` is by side. `slot` is the format's own name for a place in its bracket."""

    id: int
    entries: tuple[int, ...]
    outcome: Outcome | None = None
    slot: str = ""
    side_of: tuple[int, ...] = ()
    # Its place in the hall. No ranking may depend on it.
    number: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Move:
    """The number of an entry's next table. All are the same once its result is in."""

    if_won: int
    if_lost: int
    if_level: int


@dataclass(frozen=True, slots=True)
class Round:
    """`number` runs on through the event's stages. Voided tables are left out.

    `byes` were given by the draw. `rested` asked to sit out and get the points of a draw.
    `absent` get nothing, nor does an entrant that the round does not name at all.
    `plan` is whatever JSON the format's draw asked to have kept; a draw by hand may have none.
    """

    number: int
    tables: tuple[Table, ...] = ()
    byes: tuple[int, ...] = ()
    rested: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    plan: Any = None

    @property
    def is_complete(self) -> bool:
        return all(table.outcome for table in self.tables)


@dataclass(frozen=True, slots=True)
class Penalty:
    """Amounts taken off an entry's `points` and, for the worse, its `score`."""

    entry: int
    points: Fraction = Fraction(0)
    score: int = 0
    given_at: datetime | None = None


@dataclass(frozen=True)
class PointsScheme:
    """`bye` is `None` for the default. `place_points` maps a table size to points by place."""

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    bye: Fraction | None = None
    place_points: Mapping[int, tuple[Fraction, ...]] = field(default_factory=dict)
    # Added for each unit of a side's score.
    per_score: Fraction = Fraction(0)


@dataclass(frozen=True)
class Stage:
    """`entrants` are in seeding order, the strongest first; late entries come last.

    `options` and `ranking` are resolved. `seed` makes the next draw repeatable.
    """

    format: str
    rules: Rules
    options: Mapping[str, Any]
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()
    ranking: tuple[str, ...] = ("points", "score")
    points: PointsScheme = field(default_factory=PointsScheme)
    penalties: tuple[Penalty, ...] = ()
    seed: int = 0
    # Whether an outcome's `excess` is part of the score.
    counts_past_target: bool = True
    # Set where the entrants are teams. Each table is then a fixture, and `rules` `AS_A_MATCH`.
    fixture: FixtureRules | None = None

    def with_outcome(self, table_id: int, outcome: Outcome | None) -> "Stage":
        """The stage as it would be if that table had come out differently."""

        def changed(table: Table) -> Table:
            return replace(table, outcome=outcome) if table.id == table_id else table

        rounds = (replace(each, tables=tuple(map(changed, each.tables))) for each in self.rounds)
        return replace(self, rounds=tuple(rounds))

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if not entrant.withdrawn)

    @property
    def table_size(self) -> int:
        """In sides."""
        size: int = self.options.get("table_size") or self.rules.game.table_sizes[0]
        return size
