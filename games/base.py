"""What every game declares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.errors import Refusal
from games.fields import Choice, Field, Whole, read_fields
from games.messages import Message, say, term

Facts = Mapping[str, Any]
Options = Mapping[str, Any]

MOST_DEALS = 1000
MOST_POINTS = 10**9

MATCH_OPTIONS: tuple[Field, ...] = (
    Whole("target", term("Play to"), 1, MOST_POINTS, nullable=True),
    Whole("deals", term("Number of deals"), 1, MOST_DEALS, nullable=True),
    Whole("circuits", term("Deals for each player"), 1, 50, nullable=True),
    Choice(
        "tie",
        term("Level at the target"),
        {"play_on": term("Play on"), "share": term("Share the win")},
        default="play_on",
    ),
    Whole("wins", term("Games to win the match"), 1, 50, default=1),
)


@dataclass(frozen=True)
class Preset:
    label: Message
    options: Options


@dataclass(frozen=True, slots=True)
class DealScore:
    points: tuple[int, ...]
    explanation: Message
    multiplier: int = 1
    void: bool = False
    sat_out: frozenset[int] = frozenset()


class Game(ABC):
    key: str
    name: Message
    summary: Message
    table_sizes: range
    usual_table_size: int
    team_sizes: tuple[int, ...] = (1,)
    # The cards a deck must hold, such as "TH". Empty when any deck will do.
    cards: frozenset[str] = frozenset()
    facts: tuple[Field, ...]
    own_options: tuple[Field, ...] = ()
    # The first preset is the default.
    presets: Mapping[str, Preset]
    # People may join and leave between deals; every `PerSide` fact then has gaps.
    come_and_go = False
    # Each side brings a deck, and all backs at a table differ.
    deck_per_side = False
    # Players write the distance to the target, and mark a lost game with a Bummerl.
    counts_down = False

    @property
    def options(self) -> tuple[Field, ...]:
        return MATCH_OPTIONS + self.own_options

    @abstractmethod
    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        """Value facts whose types and ranges are checked; refuse those that cannot happen."""

    def score_deal(self, given: object, options: Options, sides: int) -> DealScore:
        return self.score(read_fields(self.facts, given, sides), options, sides)

    def check_sides(self, sides: object) -> int:
        if type(sides) is not int or sides not in self.table_sizes:
            message = say(
                "wrong_table_size",
                "%(game)s is played at tables of %(sizes)s.",
                game=self.name,
                sizes="–".join(map(str, sorted({self.table_sizes[0], self.table_sizes[-1]}))),
            )
            raise Refusal(message, "sides")
        return sides

    def check_options(self, options: Options) -> None:
        """Refuse options that contradict each other."""

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        """Refuse one game's totals, handed in without deals, that no play could produce."""

    def lowest_wins(self, options: Options) -> bool:
        return False

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        """How many games the winner of a game with these totals is credited."""
        return 1

    def suggest(self, earlier: Sequence[Facts], sides: int) -> Facts:
        """Facts of the next deal that a form can fill in beforehand, such as whose call it is."""
        return {}
