"""What every format declares, and what a draw returns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from games.base import Game
from games.checks import check_team_size
from games.errors import Conflict, Refusal
from games.fields import Field, read_fields
from games.messages import Message, say
from games.rules import Rules
from scoring.formats.rounds_out import describe_rounds_out
from scoring.outcome import Outcome
from scoring.records import Move, Placing, PointsScheme, Stage
from scoring.sides import Lineup, Seated, seat

if TYPE_CHECKING:
    from scoring.brackets.picture import Box

MOST_ROUNDS = 200


@dataclass(frozen=True)
class Pairing(Seated):
    """A table to open. With `absent` entries it is saved at once as a walkover."""

    entries: tuple[int, ...]
    slot: str = ""
    absent: tuple[int, ...] = ()
    side_of: tuple[int, ...] = ()

    @classmethod
    def of(cls, lineup: Lineup) -> "Pairing":
        entries, side_of = seat(lineup)
        return cls(entries, side_of=side_of)


@dataclass(frozen=True)
class Draw:
    """Tables and sit-outs of one round, as in `records.Round`."""

    tables: tuple[Pairing, ...]
    byes: tuple[int, ...] = ()
    rested: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    warnings: tuple[Message, ...] = ()
    plan: Any = None

    @property
    def entries(self) -> list[int]:
        seated = (entry for table in self.tables for entry in table.entries)
        return [*seated, *self.byes, *self.absent, *self.rested]


class Format(ABC):
    key: str
    name: Message
    summary: Message
    # For whoever chooses a format. Players read only the summary.
    advice: Message | None = None
    # Without a draw, staff open tables as people sit down. Such a stage can only come first.
    has_draw = True
    # The entries on each side of a drawn table. With more than one, people enter alone.
    side_size = 1
    # Staff may put several entries on one side of a table that they make by hand.
    shares_sides = False
    # Matches feed each other, so one can start as soon as its sides are known.
    has_bracket = False
    # An entry may ask to sit a round out.
    allows_resting = True
    counts_lives = False
    # Players make their own matches: `[challenger, defender]`, as `defenders` allows.
    takes_challenges = False
    # The order is carried from result to result, starting from the seeding. See `placing`.
    has_own_order = False
    # Each place has a value, and scores add up from the opponents' values.
    values_places = False
    # The field changes from round to round, so staff tick who is here before every draw.
    expects_absences = False
    # Everyone in a group meets everyone else, so results fit a grid by opponent.
    meets_everyone = False
    # The options that rounds already drawn do not depend on.
    changeable_options: tuple[str, ...] = ()
    # Every match needs one winner, and entries rank by how far they got.
    eliminates = False
    # Tie-breaks that add up opponents put a stand-in into each round that an entry did not play.
    fills_unplayed_rounds = False
    # A bye only says whose turn it was. It is worth a draw.
    neutral_byes = False
    default_ranking: tuple[str, ...] = ("points", "score")

    @property
    def is_free_play(self) -> bool:
        """Anyone may sit down with anyone, and the order of the matches changes no rank."""
        return not self.has_draw and not self.takes_challenges

    @property
    def follows_ranking(self) -> bool:
        """Whether the stage's `ranking` decides the ranks."""
        return not self.eliminates and not self.takes_challenges

    @property
    def pays_rounds_out(self) -> bool:
        """Whether the points for excused and missed rounds can decide a rank."""
        ranks_otherwise = self.eliminates or self.has_own_order
        return self.allows_resting and not (ranks_otherwise or self.meets_everyone)

    def suits(self, game: Game) -> bool:
        return True

    def options(self, game: Game) -> tuple[Field, ...]:
        return ()

    def resolve_options(self, game: Game, given: object) -> dict[str, Any]:
        return read_fields(self.options(game), given, within="format_options")

    def resolve_later_options(self, game: Game, given: object, tickets: int) -> dict[str, Any]:
        """For a stage after the first, which has let each person hold this many `tickets`."""
        return self.resolve_options(game, given)

    def options_to_ask(self, game: Game, *, is_first: bool) -> list[Field]:
        """Without those that have only one sensible answer here."""
        pointless = ("table_size", "sit_outs") if game.table_sizes[-1] == 2 else ()
        return [option for option in self.options(game) if option.name not in pointless]

    def check_change(self, options: Mapping[str, Any], drawn: int) -> None:
        """Refuses new values of `changeable_options` that do not fit the rounds drawn."""
        if (options.get("rounds") or drawn) < drawn:
            message = say(
                "fewer_than_drawn",
                "Rounds already drawn: %(drawn)s. Plan at least as many, or undo a round first.",
                drawn=drawn,
            )
            raise Conflict(message, "rounds")

    def table_size(self, options: Mapping[str, Any]) -> int | None:
        """The sides at a table, where the director has chosen that."""
        return options.get("table_size")

    def fewest_entries(self, game: Game) -> int:
        """Enough for one table."""
        return game.table_sizes[0] * self.side_size

    def check_entry(self, game: Game, options: Mapping[str, Any], players: int) -> None:
        """Refuses an entry of this many players if it could never be seated."""
        if self.side_size > 1 and players > 1:
            message = say(
                "enter_alone", "Partners change in this format. Enter each player separately."
            )
            raise Refusal(message, "players")
        check_team_size(game, players * self.side_size, self.table_size(options))

    def tickets(self, options: Mapping[str, Any]) -> int:
        """How many entries one person may hold."""
        return 1

    def seeding(self, options: Mapping[str, Any], *, is_first: bool) -> str:
        """What orders the entries before the first draw: a choice of `seeded.SEEDING`."""
        return "lot" if is_first else "previous_stage"

    def allows_rebuy(self, options: Mapping[str, Any]) -> bool:
        return False

    def rebuy_lives(self, options: Mapping[str, Any]) -> int:
        return 0

    @abstractmethod
    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        """In plain words, what will happen with this many entries."""

    def describe_draws(self, options: Mapping[str, Any]) -> list[Message]:
        """What a rule sheet should add to the `summary`."""
        return []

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

    def has_another_round(self, stage: Stage) -> bool:
        """Whether a round is left to draw, as far as that is known before the results."""
        return self.has_draw

    def has_round_planned(self, stage: Stage) -> bool:
        """Whether another round can be drawn while results are still missing."""
        return False

    def waits_for_results(self, stage: Stage) -> bool:
        """Whether tables that are still out hold up the next draw."""
        is_complete = all(round_.is_complete for round_ in stage.rounds)
        return not is_complete and not self.has_round_planned(stage)

    def announces_moves(self, options: Mapping[str, Any]) -> bool:
        """Whether a table's own result says where its players go next."""
        return False

    def moves(self, stage: Stage) -> Mapping[int, Move | None]:
        """If they are announced: where entries go after the last round drawn. `None` is a bye."""
        return {}

    def next_round_index(self, stage: Stage) -> int:
        """The round, from 0, that `draw` fills: an existing one if it still lacks a table."""
        return len(stage.rounds)

    def ready(self, stage: Stage) -> list[tuple[int, Pairing]]:
        """Matches that have no table and wait for no result, each with the index of its round."""
        return []

    def byes(self, stage: Stage, index: int) -> list[int]:
        """Who has a bye in a round as results now stand; a correction can change that."""
        return list(stage.rounds[index].byes)

    def admit(self, stage: Stage, entry_id: int) -> Draw:
        """In a bracket: the whole first round, with a late entry in what was a bye."""
        raise NotImplementedError

    def picture(self, stage: Stage) -> "list[Box]":
        """The bracket's matches. Empty before the first draw, and where there is no bracket."""
        return []

    def round_titles(self, stage: Stage) -> Mapping[int, Message]:
        """Names such as "Final", by round number. They follow from the first round's plan."""
        return {}

    def accept_swap(self, stage: Stage, swapped: Draw, moved: set[int]) -> Draw:
        """The last round after the `moved` entries traded places, with the warnings it then has."""
        return self.accept(replace(stage, rounds=stage.rounds[:-1]), swapped)

    def accept_table(self, stage: Stage, grown: Draw, entries: set[int]) -> Draw:
        """The last round with one more table, for `entries`, and the warnings it then has."""
        return self.accept_swap(stage, grown, entries)

    def undecided(self, stage: Stage) -> set[int]:
        """The entries whose final place is still open, while the stage is not over."""
        return {entrant.id for entrant in stage.entrants}

    def due(self, stage: Stage) -> list[int]:
        """The entries that the next round must name."""
        return [entrant.id for entrant in stage.active]

    def defenders(self, stage: Stage, challenger: int) -> list[int]:
        """Whom an entry may challenge now, the highest first."""
        return []

    def check_table(self, stage: Stage, entries: Sequence[int]) -> None:
        """Where there is no draw: refuses a table that may not be opened now."""
        return

    def placing(self, stage: Stage) -> Placing | None:
        """The order of all entrants, in a format that `has_own_order`."""
        return None

    def as_it_counts(self, stage: Stage) -> Stage:
        """The stage as the standings should read it."""
        return stage

    def with_turnout(self, draw: Draw, rested: Sequence[int], absent: Sequence[int]) -> Draw:
        """A draw that was made without these entries, now saying which of them are excused."""
        byes = tuple(entry for entry in draw.byes if entry not in (*rested, *absent))
        return replace(draw, byes=byes, rested=tuple(rested), absent=tuple(absent))

    def describe_rounds_out(self, scheme: PointsScheme) -> list[Message]:
        """What it costs or earns not to be there."""
        return describe_rounds_out(scheme) if self.allows_resting else []

    def groups(self, stage: Stage) -> Mapping[int, int]:
        """Each entry's group, from 1. Empty without groups."""
        return {}

    def progress(self, stage: Stage) -> Mapping[int, tuple[int, ...]]:
        """In elimination formats, how far each entry got. More is better; equals share a rank."""
        return {}

    def lives(self, stage: Stage) -> Mapping[int, int]:
        """How many more losses put each entry out, in formats that count them."""
        return {}

    def out_in(self, stage: Stage) -> Mapping[int, int]:
        """The number of the round in which each entry lost the last of its starting lives."""
        return {}

    def rebought(self, stage: Stage) -> set[int]:
        """The entries whose rebuy has given them lives in this stage."""
        return set()

    def friendlies(self, stage: Stage) -> list[int]:
        """The ids of tables that are played, but do not count in the standings."""
        return []

    def paid_byes(self, stage: Stage) -> Mapping[int, int]:
        """The most byes that earn each entry points. Empty when all of them do."""
        return {}

    def undermined(self, stage: Stage, table: int, outcome: Outcome | None) -> Sequence[int]:
        """Ids of the later tables that cannot stand if `table` gets this outcome instead."""
        return ()
