"""Whether a sheet's partners are entered as fixed pairs, or each alone to share a side."""

from collections.abc import Collection, Hashable, Iterable

from games.base import Game
from games.messages import Message, say

# The players of a side or of an entry.
Players = frozenset[Hashable]

RANKED_ALONE = say(
    "partners_change",
    "Partners change from match to match, so each player is ranked alone, "
    "with the whole result of their side.",
)
SEATED_ALONE = say(
    "partners_change",
    "Partners change from match to match, so each player is ranked alone, "
    "with the score of their side.",
)
ALSO_IN_PAIRS = say(
    "also_in_pairs",
    "The event already ranks some of these players as fixed pairs, and those results stay with "
    "the pairs. To rank them alone throughout, undo the earlier import and import all the "
    "matches in one sheet.",
)


def partners_change(sides: Iterable[Iterable[Hashable]]) -> bool:
    teams = set(map(frozenset, sides))
    return sum(map(len, teams)) > len(frozenset().union(*teams))


def keeps_a_score_each(game: Game) -> bool:
    """As Snapszer does, where partners are found in the deal and never share a side."""
    return max(game.team_sizes) == 1 and game.table_sizes[-1] > 2


def are_entered_alone(teams: Iterable[Players], entered: Collection[Players]) -> bool:
    """One evening's sheet may show no change of partners, while the event that it joins does."""
    pairs = (team for team in teams if len(team) > 1 and team not in entered)
    return any(frozenset([player]) in entered for pair in pairs for player in pair)


def notices_about_sharing(
    game: Game, teams: Iterable[Players], entered: Iterable[Players]
) -> list[Message]:
    if keeps_a_score_each(game):
        return [SEATED_ALONE]
    players: Players = frozenset().union(*teams)
    in_pairs = any(len(team) > 1 and team & players for team in entered)
    return [RANKED_ALONE, ALSO_IN_PAIRS] if in_pairs else [RANKED_ALONE]
