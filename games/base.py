"""What every game declares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any

from games.asking import check_conditions
from games.errors import Refusal
from games.families import OTHER
from games.fields import Choice, Field, Whole, read_fields
from games.messages import Message, say, term
from games.statistics import Tally, average

Facts = Mapping[str, Any]
Options = Mapping[str, Any]

# What `preset_for` is asked about for a match outside any event.
QUICK_PLAY = "quick_play"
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


@dataclass(frozen=True)
class Counting:
    """For games that are won with 66: the cards in a trick, and what the last trick adds."""

    trick_size: int
    last_trick: int = 0


@dataclass(frozen=True)
class Reach:
    """The `most` and the `least` that one deal gives a side, and the most it gives all `together`.

    With `shared_out`, every deal gives exactly that much.
    """

    most: int
    least: int = 0
    together: int | None = None
    shared_out: bool = False


# A deal's facts, with their defaults filled in, and what they scored.
Scored = tuple[Facts, DealScore]
# One game's running totals. Of a slip, only the last are known.
Course = Sequence[Sequence[int]]


class Game(ABC):
    key: str
    name: Message
    summary: Message
    # Lists of games are grouped by family, and can be searched for these names too.
    family: Message = OTHER
    other_names: tuple[str, ...] = ()
    table_sizes: range
    usual_table_size: int
    team_sizes: tuple[int, ...] = (1,)
    # The cards a deck must hold, such as "TH". Empty when any deck will do.
    cards: frozenset[str] = frozenset()
    # The pattern of deck that it is played with at home, for a club that has listed no decks.
    pattern = "french"
    facts: tuple[Field, ...]
    # Names of the facts that a form asks for first. The others follow as they are declared.
    asked_first: tuple[str, ...] = ()
    own_options: tuple[Field, ...] = ()
    # The first preset is the default.
    presets: Mapping[str, Preset]
    # People may join and leave between deals; every `PerSide` fact then has gaps.
    come_and_go = False
    # Each side brings a deck, and all backs at a table differ.
    deck_per_side = False
    # Players write the distance to the target.
    counts_down = False
    # Standings leave out the points past the target, since this game's slips never show them.
    stops_at_target = False
    # Players mark a lost game with a Bummerl.
    marks_bummerl = False
    # The desk offers a card counter.
    counting: Counting | None = None

    def __init__(self) -> None:
        check_conditions(self.facts, self.table_sizes[-1])

    @property
    def options(self) -> tuple[Field, ...]:
        return MATCH_OPTIONS + self.own_options

    def traits_for(self, options: Options) -> Mapping[str, Any]:
        """The attributes that depend on options, such as `cards`, as these options set them."""
        return {}

    def under(self, options: Options) -> "Game":
        """This game with its traits settled, as `Rules` hold it."""
        traits = self.traits_for(options)
        return _with_traits(self, tuple(traits.items())) if traits else self

    @abstractmethod
    def score(self, facts: Facts, options: Options, sides: int) -> DealScore:
        """Value facts whose types and ranges are checked; refuse those that cannot happen."""

    def score_deal(self, given: object, options: Options, sides: int) -> DealScore:
        return self.score(read_fields(self.facts, given, sides), options, sides)

    def check_sides(self, sides: object) -> int:
        if type(sides) is not int or sides not in self.table_sizes:
            message = say(
                "wrong_table_size",
                "%(game)s is played at tables of %(sizes)s. Seat that many sides.",
                game=self.name,
                sizes="–".join(map(str, sorted({self.table_sizes[0], self.table_sizes[-1]}))),
            )
            raise Refusal(message, "sides")
        return sides

    def table_sizes_for(self, team_size: int) -> range:
        """How many sides a table takes when each has this many players."""
        return self.table_sizes

    def preset_for(self, format_key: str) -> str:
        """The preset to offer first for an event of this format."""
        # With a fixed number of deals, tables finish together.
        if format_key == "rotation" and "series" in self.presets:
            return "series"
        return next(iter(self.presets))

    def facts_for(self, options: Options, sides: int) -> tuple[Field, ...]:
        """The facts a form asks for, narrowed to what these options and this table allow."""
        return self.facts

    def check_options(self, options: Options) -> None:
        """Refuse options that contradict each other."""

    def check_totals(self, totals: Sequence[int], options: Options) -> None:
        """Refuse one game's totals, handed in without deals, that no play could produce.

        Stored results pass through here too, so a released game's check must never get stricter.
        """

    def reach(self, options: Options) -> Reach | None:
        """How far one deal can move the totals. It bounds the slips that are handed in."""
        return None

    def lowest_wins(self, options: Options) -> bool:
        return False

    def games_for_win(self, totals: Sequence[int], options: Options) -> int:
        """How many games the winner of a game with these totals is credited."""
        return 1

    def games_for_course(self, course: Course, options: Options) -> int:
        """For a game whose worth depends on how it went, and not only on how it ended."""
        return self.games_for_win(course[-1], options)

    def most_games_for_win(self, options: Options, sides: int) -> int:
        whitewash = [options["target"] or 1] + [0] * (sides - 1)
        return self.games_for_win(whitewash, options)

    def count_bummerl(
        self, games: Sequence[int], courses: Sequence[Course], options: Options
    ) -> list[int] | None:
        """Each side's marks for the finished games that it lost, where players keep such marks."""
        return [sum(games) - won for won in games] if self.marks_bummerl else None

    def suggest(self, earlier: Sequence[Facts], sides: int) -> Facts:
        """Facts of the next deal that a form can fill in beforehand, such as whose call it is."""
        return {}

    def statistics(
        self,
        deals: Sequence[Facts],
        side: int,
        options: Options,
        sides: int,
        *,
        games: Sequence[int] | None = None,
        courses: Sequence[Course] = (),
    ) -> list[Tally]:
        """One side's tallies for a match. `games` are the games each side won, where known."""
        checked = (read_fields(self.facts, given, sides) for given in deals)
        scored = ((facts, self.score(facts, options, sides)) for facts in checked)
        played = [(facts, s) for facts, s in scored if not s.void and side not in s.sat_out]
        tallies = self.tally_deals(played, side) + (self.tally_games(games, side) if games else [])
        if games and (marks := self.count_bummerl(games, courses, options)):
            tallies.append(Tally("bummerl_taken", term("Bummerl taken"), marks[side]))
        return tallies

    def tally_deals(self, deals: Sequence[Scored], side: int) -> list[Tally]:
        """Tallies over the deals that the side played; void deals are left out."""
        points = (score.points[side] for _, score in deals)
        return [average("points_a_deal", term("Points a deal"), points)]

    def tally_games(self, games: Sequence[int], side: int) -> list[Tally]:
        return []

    def describe_play(self, options: Options, preset: str, pattern: str) -> list[Message]:
        """The rule sheet's paragraphs on how to play, in the names of a deck of this pattern."""
        return [self.summary]

    def describe_scoring(self, options: Options) -> list[Message]:
        """The rule sheet's paragraphs on what a deal is worth."""
        return []

    def house_rules(self, options: Options) -> list[Message]:
        """The figures on which clubs or sources differ, so that the rule sheet can say so."""
        return []


@cache
def _with_traits(game: Game, traits: tuple[tuple[str, Any], ...]) -> Game:
    """Cached, so that equal rules hold the same game."""
    variant = copy(game)
    vars(variant).update(traits)
    return variant
