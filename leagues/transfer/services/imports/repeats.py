"""Telling which matches of a sheet an event has already.

Matches are counted, not just looked up: a sheet with one match three times, of which the event
has two, adds one.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from leagues.core.names import name_key
from leagues.core.records import load_tables
from leagues.models import EntryPlayer, Event, ImportedMatch
from leagues.transfer.spreadsheets.matches import WrittenMatch

UNDATED = "-"


@dataclass(frozen=True, slots=True)
class Candidate:
    match: WrittenMatch
    digest: str


@dataclass(frozen=True)
class Sifted:
    """`vanished` counts earlier imports' matches that the sheet should have but does not."""

    new: list[Candidate]
    vanished: int = 0


_key = lru_cache(maxsize=16384)(name_key)


def digest(match: WrittenMatch) -> str:
    """The same however the file was saved, and in whatever order its columns stand."""
    sides = [sorted(map(_key, side)) for side in match.sides]
    text = ascii((str(match.day), sorted(zip(sides, match.scores, strict=True))))
    return f"{'' if match.day else UNDATED}{hashlib.sha256(text.encode()).hexdigest()}"[:16]


def sift(
    event: Event, candidates: list[Candidate], player_id: Callable[[str], int | None]
) -> Sifted:
    earlier = _earlier(event, Counter(each.digest for each in candidates))
    scorecards = defaultdict(list)
    for scorecard, known in earlier.items():
        scorecards[known].append(scorecard)
    unknown, recognised = [], set()
    for each in candidates:
        if scorecards.get(each.digest):
            recognised.add(scorecards[each.digest].pop())
        else:
            unknown.append(each)
    if not unknown:
        return Sifted([])
    # The rest may be there under other spellings, corrected in both places, or typed in by hand.
    standing = _standing(event, earlier, recognised)
    new = []
    for each in unknown:
        sides = [[player_id(name) for name in side] for side in each.match.sides]
        if twins := standing.get((each.match.day, _result(sides, each.match.scores))):
            twins.pop()
        else:
            new.append(each)
    days = {each.match.day for each in new}
    left = (
        scorecard
        for (day, _), scorecards in standing.items()
        if day in days
        for scorecard in scorecards
    )
    return Sifted(new, sum(scorecard in earlier for scorecard in left))


def elsewhere(club_id: int, candidates: list[Candidate], events: Sequence[int]) -> Counter[str]:
    """How many of these matches were imported into each other event, by its slug."""
    others = ImportedMatch.objects.filter(source__club=club_id).exclude(scorecard__event__in=events)
    slugs = dict(others.values_list("digest", "scorecard__event__slug").iterator())
    found = Counter(slugs[each.digest] for each in candidates if each.digest in slugs)
    by_chance = found.total() * 2 < len(candidates) and not candidates[0].match.day
    return Counter() if by_chance else found


def _earlier(event: Event, in_sheet: Counter[str]) -> dict[int, str]:
    """Digests by scorecard.

    Without dates, two evenings can have a match in common. Such an earlier import counts only
    when most of it, or most of this sheet, is in both.
    """
    imports: defaultdict[int, dict[int, str]] = defaultdict(dict)
    rows = ImportedMatch.objects.filter(scorecard__event=event)
    for source, scorecard, known in rows.values_list("source", "scorecard", "digest").iterator():
        imports[source][scorecard] = known
    earlier: dict[int, str] = {}
    for digests in imports.values():
        shared = (Counter(digests.values()) & in_sheet).total()
        is_dated = not next(iter(digests.values())).startswith(UNDATED)
        if is_dated or shared * 2 >= min(len(digests), in_sheet.total()):
            earlier |= digests
    return earlier


def _standing(
    event: Event, earlier: Mapping[int, str], recognised: set[int]
) -> dict[tuple[date | None, object], list[int]]:
    """The event's other finished scorecards, by their day and result."""
    players = defaultdict(list)
    for entry, player in EntryPlayer.objects.filter(entry__event=event).values_list(
        "entry", "player"
    ):
        players[entry].append(player)
    zone = event.club.zone
    standing = defaultdict(list)
    for table in load_tables(event):
        outcome = table.sheet.outcome
        if outcome and outcome.scores and table.id not in recognised:
            is_undated = earlier.get(table.id, "").startswith(UNDATED)
            day = None if is_undated else table.played_at.astimezone(zone).date()
            sides = [[p for entry in side for p in players[entry]] for side in table.sides]
            standing[day, _result(sides, outcome.scores)].append(table.id)
    return standing


def _result(sides: Iterable[Iterable[int | None]], scores: Sequence[int]) -> object:
    return frozenset(zip(map(frozenset, sides), scores, strict=True))
