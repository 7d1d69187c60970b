"""Which bye a late entry takes away."""

from collections import Counter
from collections.abc import Sequence

from scoring.brackets.seeding import holders
from scoring.brackets.state import Bracket


def free_byes(bracket: Bracket) -> list[int]:
    """First-round lines with a bye on which no table depends yet."""
    built_on: set[str] = set()
    for state in reversed(bracket.states.values()):
        if state.table or state.match.slot in built_on:
            built_on.update(feed.slot for feed in state.match.feeds)
    return [
        line
        for line, state in enumerate(bracket.rounds[0])
        if state.status == "bye" and state.match.slot not in built_on
    ]


def best_line(bracket: Bracket, free: Sequence[int], entry: int) -> int:
    """Far from the person's other tickets; then the bye of whoever has most, or the lowest seed."""
    opening = bracket.rounds[0]
    holder = holders(bracket.stage.entrants)
    own = [n for n, state in enumerate(opening) if holder[entry] in map(holder.get, state.entries)]
    byes = Counter(holder[state.entries[0]] for state in opening if state.status == "bye")

    def merit(line: int) -> tuple[list[int], int, int]:
        rounds_apart = sorted((line ^ other).bit_length() for other in own)
        rival = opening[line].entries[0]
        return rounds_apart, byes[holder[rival]], bracket.seed[rival]

    return max(free, key=merit)
