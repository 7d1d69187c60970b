"""Sheets that list each match again from the other side."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.messages import say, term
from leagues.transfer.spreadsheets.matches import WrittenMatch
from leagues.transfer.spreadsheets.questions import Alternative, Question

# So many rematches do not all end like the first match by chance.
BEYOND_CHANCE = 5


def once_each(matches: Sequence[WrittenMatch]) -> list[WrittenMatch]:
    """A match is kept as often as any one of its players has it listed."""
    listed: defaultdict[object, Counter[str]] = defaultdict(Counter)
    kept = []
    for match in matches:
        by_player = listed[match.day, match.outcome]
        if by_player[match.sides[0][0]] == max(by_player.values(), default=0):
            kept.append(match)
        by_player[match.sides[0][0]] += 1
    return kept


def are_mirrored(matches: Sequence[WrittenMatch], labels: Sequence[object], hinted: bool) -> bool:
    """`labels` has each row's round or table. `hinted` is for a heading such as Opponent."""
    listed: defaultdict[object, Counter[str]] = defaultdict(Counter)
    met: defaultdict[object, set[str]] = defaultdict(set)
    for match in matches:
        listed[match.day, match.outcome][match.sides[0][0]] += 1
        met[match.day, frozenset(map(frozenset, match.sides))].add(match.sides[0][0])
    pairs = [by_player for by_player in listed.values() if len(by_player) > 1]
    mirrored = sum(len(by_player) * min(by_player.values()) for by_player in pairs)
    if not mirrored:
        return False
    if mirrored == len(matches):
        rounds = Counter(
            (m.day, label, m.outcome) for m, label in zip(matches, labels, strict=True)
        )
        same_round = len(set(labels)) > 1 and min(rounds.values()) > 1
        varied = len(pairs) >= BEYOND_CHANCE and len({frozenset(m.scores) for m in matches}) > 2
        if hinted or same_round or varied:
            return True
    else:
        returns = sum(len(met[m.day, frozenset(map(frozenset, m.sides))]) > 1 for m in matches)
        # Results that come up again from the same side are simply common.
        common = sum(max(by_player.values()) > 1 for by_player in pairs) * 2 > len(pairs)
        enough = hinted or (len(pairs) > 1 and mirrored * 2 >= len(matches))
        if common or not enough or mirrored < returns * 0.8:
            return False
    first = next(match for match in matches if len(listed[match.day, match.outcome]) > 1)
    message = say(
        "maybe_mirrored",
        "Row %(row)s comes again with its sides swapped. Is that one match, or two?",
        row=first.row,
    )
    alternatives = [
        Alternative(term("One match, listed for each side"), {"mirrored": True}),
        Alternative(term("Two matches"), {"mirrored": False}),
    ]
    raise Question(message, "mirrored", alternatives, first.row)
