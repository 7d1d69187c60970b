"""A stage as plain data: all that draws and standings may know about it."""

from collections.abc import Mapping, Sequence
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
    # An opponent like any other, but without a rank.
    guest: bool = False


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
    # Only where results apply in the order of play may a ranking depend on it.
    played_at: datetime | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Move:
    """The number of an entry's next table. All are the same once its result is in."""

    if_won: int
    if_lost: int
    if_level: int


@dataclass(frozen=True, slots=True)
class Round:
    """`number` runs on through the event's stages. Voided tables are left out.

    `byes` were given by the draw. `rested` were excused, and `absent` were not; the points scheme
    says what that is worth. An entrant that the round does not name at all gets nothing.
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
class RoundOut:
    """What it is worth, and how many of an entry's count. `None` is the default, and all."""

    points: Fraction | None = None
    limit: int | None = None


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
    # By default the one is worth a draw, and the other nothing.
    excused: RoundOut = RoundOut()
    absent: RoundOut = RoundOut()


@dataclass(frozen=True)
class Placing:
    """An order that a format keeps itself, the best first, and any metrics that it rests on."""

    order: Sequence[int]
    metrics: Mapping[str, Mapping[int, Fraction]] = field(default_factory=dict)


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
    def guests(self) -> set[int]:
        return {entrant.id for entrant in self.entrants if entrant.guest}

    @property
    def table_size(self) -> int:
        """In sides."""
        size: int = self.options.get("table_size") or self.rules.game.table_sizes[0]
        return size
