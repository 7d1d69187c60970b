"""Playing to N: deals add up to games, and games to a match."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import add

from games.base import MOST_DEALS, Course, DealScore
from games.errors import Refusal
from games.messages import say
from games.rules import Rules
from scoring.outcome import Outcome, places_by


@dataclass(frozen=True, slots=True)
class ScoredDeal:
    """`number` and `game` count from 1; `totals` are those of its game after this deal."""

    number: int
    game: int
    score: DealScore
    totals: tuple[int, ...]
    game_winners: tuple[int, ...] = ()


@dataclass
class Match:
    """A match so far. With `decisive`, play goes on until one side is alone in front."""

    rules: Rules
    sides: int
    decisive: bool = False
    deals: list[ScoredDeal] = field(default_factory=list)
    # One row for each game begun, the latest last.
    game_totals: list[tuple[int, ...]] = field(default_factory=list)
    finished: bool = False

    def __post_init__(self) -> None:
        self.everyone = set(range(self.sides))
        self.games = [0] * self.sides
        self.game_is_open = False
        # The running totals of the latest game, and of each finished one.
        self.course: list[tuple[int, ...]] = []
        self.courses: list[Course] = []
        self.counted_deals = 0
        self.in_game: set[int] = set()
        self.in_match: set[int] = set()

    @property
    def totals(self) -> tuple[int, ...]:
        return self.game_totals[-1] if self.game_totals else (0,) * self.sides

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.game_totals, strict=True))) or self.totals

    @property
    def excess(self) -> tuple[int, ...] | None:
        target = self.rules.options["target"]
        if not (self.rules.game.stops_at_target and target):
            return None
        by_side = zip(*self.game_totals, strict=True)
        excess = tuple(sum(max(total - target, 0) for total in own) for own in by_side)
        return excess if any(excess) else None

    def add(self, facts: object) -> None:
        number = len(self.deals) + 1
        try:
            if self.finished:
                raise Refusal(say("match_over", "The match was over before this deal."))
            if number > MOST_DEALS:
                limit = say(
                    "too_many_deals", "A match has at most %(most)s deals.", most=MOST_DEALS
                )
                raise Refusal(limit)
            score = self.rules.score_deal(facts, self.sides)
        except Refusal as refusal:
            refusal.deal = number
            raise
        self.add_score(score)

    def add_score(self, score: DealScore) -> None:
        if not self.game_is_open:
            self.begin_game()
        winners: tuple[int, ...] = ()
        if not score.void:
            self.counted_deals += 1
            self.count(score.points, self.everyone - score.sat_out)
            if self.game_is_decided():
                winners = self.end_game()
        number, game = len(self.deals) + 1, len(self.game_totals)
        self.deals.append(ScoredDeal(number, game, score, self.totals, winners))

    def begin_game(self) -> None:
        self.game_totals.append((0,) * self.sides)
        self.game_is_open = True
        self.course = []
        self.counted_deals = 0
        self.in_game = set()

    def count(self, points: Sequence[int], playing: set[int]) -> None:
        self.game_totals[-1] = tuple(map(add, self.totals, points))
        self.course.append(self.totals)
        self.in_game |= playing
        self.in_match |= playing

    def merits(self, totals: Sequence[int], playing: set[int]) -> list[int | None]:
        sign = -1 if self.rules.lowest_wins else 1
        return [sign * totals[side] if side in playing else None for side in range(self.sides)]

    def leaders(self) -> tuple[int, ...]:
        return Outcome(places_by(self.merits(self.totals, self.in_game))).winners

    def target_is_met(self) -> bool:
        target = self.rules.options["target"]
        return target is not None and max(self.totals) >= target

    def game_is_decided(self) -> bool:
        limit = self.rules.deal_limit(self.sides)
        at_limit = limit is not None and self.counted_deals >= limit
        if not at_limit and not self.target_is_met():
            return False
        may_share = not self.decisive and (at_limit or self.rules.options["tie"] == "share")
        return may_share or len(self.leaders()) == 1

    def end_game(self) -> tuple[int, ...]:
        winners = self.leaders()
        for side in winners:
            self.games[side] += self.rules.game.games_for_course(self.course, self.rules.options)
        self.courses.append(self.course)
        self.game_is_open = False
        self.finished = max(self.games) >= self.rules.options["wins"]
        return winners

    def outcome(self) -> Outcome:
        """The result if play stopped here: games won decide, then the game in progress."""
        games = tuple(self.games)
        if self.rules.options["wins"] == 1:
            places = places_by(self.merits(self.totals, self.in_match))
            if not self.finished:
                games = tuple(int(place == 1) for place in places)
        else:
            standing = self.totals if self.game_is_open else (0,) * self.sides
            merits = self.merits(standing, self.in_match)
            places = places_by(
                [
                    None if merit is None else (games[side], merit)
                    for side, merit in enumerate(merits)
                ]
            )
        return Outcome(places, self.scores, games, excess=self.excess)


def play(rules: Rules, sides: int, deals: Sequence[object], *, decisive: bool = False) -> Match:
    """Replay every deal. One that cannot happen, or comes after the end, is refused."""
    match = Match(rules, sides, decisive)
    for facts in deals:
        match.add(facts)
    return match


def play_to_end(
    rules: Rules, sides: int, deals: Sequence[object], *, decisive: bool = False
) -> Match:
    """Replay until the match ends; `len(match.deals)` tells whether deals are left over."""
    match = Match(rules, sides, decisive)
    for facts in deals:
        if match.finished:
            break
        match.add(facts)
    return match


def check_deal_exists(deals: Sequence[object], number: int) -> None:
    if not 1 <= number <= len(deals):
        message = say(
            "no_such_deal",
            "There is no deal %(number)s. The next deal is number %(next)s.",
            number=number,
            next=len(deals) + 1,
        )
        raise Refusal(message, "number")
