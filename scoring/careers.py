"""What each player's matches in one game add up to, and the records among them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations, product

from scoring.ratings import Contest, Match, contests_in

RECENT_MATCHES = 12
RECORD_HOLDERS = 3


@dataclass(frozen=True, slots=True)
class Feat:
    """`match` is where it happened, if it happened in one."""

    value: int
    day: date
    match: int | None = None


def _counts_by_player() -> defaultdict[int, list[int]]:
    return defaultdict(lambda: [0, 0, 0])


@dataclass(slots=True)
class Career:
    """`meetings` counts, for each opponent, the matches ended ahead, level and behind.

    `partners` counts, for each partner, those won, drawn and lost. A draw is a shared first place.
    """

    matches: int = 0
    wins: int = 0
    streak: int = 0
    recent: deque[tuple[Match, int]] = field(default_factory=lambda: deque(maxlen=RECENT_MATCHES))
    meetings: defaultdict[int, list[int]] = field(default_factory=_counts_by_player)
    feats: dict[str, Feat] = field(default_factory=dict)
    partners: defaultdict[int, list[int]] = field(default_factory=_counts_by_player)

    def achieve(self, kind: str, value: int, day: date, match: int | None = None) -> None:
        if value > 0 and (kind not in self.feats or value > self.feats[kind].value):
            self.feats[kind] = Feat(value, day, match)


def careers(matches: Iterable[Match]) -> dict[int, Career]:
    found: defaultdict[int, Career] = defaultdict(Career)
    extend_careers(found, contests_in(matches))
    return dict(found)


def extend_careers(found: defaultdict[int, Career], contests: Iterable[Contest]) -> None:
    for contest in contests:
        for index, side in enumerate(contest.sides):
            for player in side:
                _add_match(found[player], contest, index)
            if len(side) > 1:
                column = 2 if contest.places[index] > 1 else int(contest.places.count(1) > 1)
                for player, partner in permutations(side, 2):
                    found[player].partners[partner][column] += 1
        for (side, place), (rivals, rival_place) in permutations(
            zip(contest.sides, contest.places, strict=True), 2
        ):
            column = 0 if place < rival_place else 1 if place == rival_place else 2
            for player, rival in product(side, rivals):
                found[player].meetings[rival][column] += 1


def record_holders(found: dict[int, Career]) -> dict[str, list[tuple[int, Feat]]]:
    """The best few players for each kind of feat. Whoever got there first comes first."""
    holders = defaultdict(list)
    for player, career in found.items():
        for kind, feat in career.feats.items():
            holders[kind].append((player, feat))
    return {
        kind: sorted(feats, key=lambda each: (-each[1].value, each[1].day))[:RECORD_HOLDERS]
        for kind, feats in holders.items()
    }


def _add_match(career: Career, contest: Contest, index: int) -> None:
    match, scores = contest.match, contest.scores
    won = contest.places[index] == 1 and contest.places.count(1) == 1
    career.matches += 1
    career.wins += won
    career.streak = career.streak + 1 if won else 0
    career.recent.append((match, match.sides.index(contest.sides[index])))
    if won:
        career.achieve("streak", career.streak, match.day)
        career.achieve("wins", career.wins, match.day)
    career.achieve("matches", career.matches, match.day)
    if scores and not match.lowest_wins:
        career.achieve("score", scores[index], match.day, match.id)
    if scores and won:
        runner_up = max(scores[:index] + scores[index + 1 :])
        career.achieve("margin", scores[index] - runner_up, match.day, match.id)
