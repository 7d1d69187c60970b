"""A season's table for casual play, in which every match counts by itself."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from scoring.outcome import Outcome
from scoring.seasons import shared_ranks

# Everyone's win rate is taken over this many more matches, so that 1 of 1 stays behind 40 of 50.
EXTRA_MATCHES = 5


@dataclass(frozen=True, slots=True)
class SeasonMatch:
    """`sides` hold the players whom it counts for, so not the guests."""

    game: str
    lowest_wins: bool
    sides: Sequence[Sequence[int]]
    outcome: Outcome


@dataclass(slots=True)
class Tally:
    """`score` is the sum over the `scored` matches, those that were handed in with totals."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    scored: int = 0
    score: int = 0

    @property
    def merit(self) -> Fraction:
        """From 0 towards 100. A draw is half a win."""
        return Fraction(100 * self.won + 50 * self.drawn, self.played + EXTRA_MATCHES)


def tally(matches: Iterable[SeasonMatch]) -> dict[int, Tally]:
    """A shared first place is a win unless all are level. Nobody played a walkover."""
    tallies: dict[int, Tally] = defaultdict(Tally)
    for match in matches:
        places, scores = match.outcome.places, match.outcome.scores
        if match.outcome.is_walkover:
            continue
        is_level = set(places) <= {1, None}
        for side, place in enumerate(places):
            for player in match.sides[side] if place else ():
                own = tallies[player]
                own.played += 1
                own.drawn += is_level
                own.won += place == 1 and not is_level
                if scores:
                    own.scored += 1
                    own.score += scores[side]
    return tallies


def match_table(matches: Sequence[SeasonMatch], least_matches: int = 0) -> list[dict[str, Any]]:
    """Rows as they are published. There is an `average` only where all scores are of one kind."""
    are_alike = len({(match.game, match.lowest_wins) for match in matches}) == 1
    tallies = tally(matches)
    order = sorted(tallies, key=lambda player: (-tallies[player].merit, player))
    ranked = [player for player in order if tallies[player].played >= least_matches]
    ranks = dict(zip(ranked, shared_ranks([tallies[each].merit for each in ranked]), strict=True))

    def row(player: int) -> dict[str, Any]:
        own = tallies[player]
        return {
            "player": player,
            "rank": ranks.get(player),
            "total": own.merit,
            "results": [],
            "played": own.played,
            "won": own.won,
            "drawn": own.drawn,
            "win_rate": Fraction(own.won, own.played),
            "average": Fraction(own.score, own.scored) if are_alike and own.scored else None,
        }

    return [row(player) for player in sorted(order, key=lambda player: player not in ranks)]


def match_tables(matches: Sequence[SeasonMatch], least_matches: int = 0) -> dict[str, Any]:
    """The `rows` of all games together, and where there are `games` to tell apart, `by_game`."""
    by_game = defaultdict(list)
    for match in matches:
        by_game[match.game].append(match)
    apart = by_game if len(by_game) > 1 else {}
    return {
        "rows": match_table(matches, least_matches),
        "games": list(by_game),
        "by_game": {game: match_table(own, least_matches) for game, own in apart.items()},
    }
