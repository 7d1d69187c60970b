"""Telling which matches of a sheet an event has already.

Matches are counted, not just looked up: a sheet with one match three times, of which the event
has two, adds one.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import chain

from leagues.core.names import name_key
from leagues.core.records import load_tables
from leagues.models import EntryPlayer, Event, ImportedMatch
from leagues.transfer.spreadsheets.matches import WrittenMatch

UNDATED = "-"


@dataclass(frozen=True, slots=True)
class Candidate:
    """`digest` is that of the match as `written`, before any name was mapped to another."""

    match: WrittenMatch
    digest: str
    written: WrittenMatch | None = None

    @property
    def digests(self) -> tuple[str, ...]:
        """All under which an earlier import may have stored it."""
        return self.digest, *map(digest, _as_first_stored(self.written or self.match))

    def with_a_side_each(self) -> "Candidate":
        written = _with_a_side_each(self.written or self.match)
        return Candidate(_with_a_side_each(self.match), digest(written), written)


@dataclass(frozen=True)
class Sifted:
    """`vanished` counts earlier imports' matches that the sheet should have but does not.

    `apart` counts those that it has, but whose partners the event holds as opponents.
    """

    new: list[Candidate]
    vanished: int = 0
    apart: int = 0


_key = lru_cache(maxsize=16384)(name_key)


def digest(match: WrittenMatch) -> str:
    """The same however the file was saved, and in whatever order its columns stand."""
    sides = [sorted(map(_key, side)) for side in match.sides]
    text = ascii((str(match.day), sorted(zip(sides, match.scores, strict=True))))
    return f"{'' if match.day else UNDATED}{hashlib.sha256(text.encode()).hexdigest()}"[:16]


def _as_first_stored(match: WrittenMatch) -> list[WrittenMatch]:
    """Release 1.0 made each changing partner a side of their own. Empty without partners."""
    return [_with_a_side_each(match)] if max(map(len, match.sides)) > 1 else []


def _with_a_side_each(match: WrittenMatch) -> WrittenMatch:
    scored = zip(match.sides, match.scores, strict=True)
    sides, scores = zip(*(((name,), score) for side, score in scored for name in side), strict=True)
    return replace(match, sides=sides, scores=scores)


def sift(
    event: Event, candidates: list[Candidate], player_id: Callable[[str], int | None]
) -> Sifted:
    digests = [each.digests for each in candidates]
    earlier = _earlier(event, digests)
    scorecards = defaultdict(list)
    for scorecard, known in earlier.items():
        scorecards[known].append(scorecard)
    unknown, recognised, apart = [], set(), 0
    for each, forms in zip(candidates, digests, strict=True):
        if found := next(filter(scorecards.get, forms), None):
            recognised.add(scorecards[found].pop())
            apart += found != each.digest
        else:
            unknown.append(each)
    if not unknown:
        return Sifted([], apart=apart)
    # The rest may be there under other spellings, corrected in both places, or typed in by hand.
    standing = _standing(event, earlier, recognised)
    new = []
    for each in unknown:
        for form in each.match, *_as_first_stored(each.match):
            sides = [[player_id(name) for name in side] for side in form.sides]
            if twins := standing.get((form.day, _result(sides, form.scores))):
                twins.pop()
                apart += form is not each.match
                break
        else:
            new.append(each)
    days = {each.match.day for each in new}
    left = (
        scorecard
        for (day, _), scorecards in standing.items()
        if day in days
        for scorecard in scorecards
    )
    return Sifted(new, sum(scorecard in earlier for scorecard in left), apart)


def elsewhere(club_id: int, candidates: list[Candidate], events: Sequence[int]) -> Counter[str]:
    """How many of these matches were imported into each other event, by its slug."""
    others = ImportedMatch.objects.filter(source__club=club_id).exclude(scorecard__event__in=events)
    slugs = dict(others.values_list("digest", "scorecard__event__slug").iterator())
    if not slugs:
        return Counter()
    known = (next(filter(slugs.get, each.digests), None) for each in candidates)
    found = Counter(slugs[each] for each in known if each)
    by_chance = found.total() * 2 < len(candidates) and not candidates[0].match.day
    return Counter() if by_chance else found


def _earlier(event: Event, sheet: list[tuple[str, ...]]) -> dict[int, str]:
    """Digests by scorecard.

    Without dates, two evenings can have a match in common. Such an earlier import counts only
    when most of it, or most of this sheet, is in both.
    """
    imports: defaultdict[int, dict[int, str]] = defaultdict(dict)
    rows = ImportedMatch.objects.filter(scorecard__event=event)
    for source, scorecard, known in rows.values_list("source", "scorecard", "digest").iterator():
        imports[source][scorecard] = known
    earlier: dict[int, str] = {}
    in_sheet = Counter(chain.from_iterable(sheet))
    for digests in imports.values():
        shared = (Counter(digests.values()) & in_sheet).total()
        is_dated = not next(iter(digests.values())).startswith(UNDATED)
        if is_dated or shared * 2 >= min(len(digests), len(sheet)):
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
