"""Telling which matches of a sheet are there already, and which have changed or gone since.

Matches are counted, not just looked up: a sheet with one match three times, of which the event
has two, adds one.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

from leagues.core.names import name_key
from leagues.models import Event, ImportedMatch
from leagues.transfer.services.imports.differences import Played, find_redated, marks_of, pair_up
from leagues.transfer.services.imports.earlier import (
    UNDATED,
    Batch,
    Stored,
    batches_in,
    standing_in,
)
from leagues.transfer.spreadsheets.matches import WrittenMatch

PlayerId = Callable[[str], int | None]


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
class Difference:
    """An imported match that the sheet has no longer, and the `row` that seems to correct it.

    It is not `sure` where the sheet could as well be another one with like matches.
    """

    stored: Stored
    row: Candidate | None = None
    sure: bool = True


@dataclass(frozen=True)
class Sifted:
    """`new` includes the rows of `differences`, which number `vanished`.

    `apart` counts matches that are there, but whose partners the event holds as opponents.
    `continued` are the earlier batches that this sheet is a later state of.
    """

    new: list[Candidate]
    vanished: int = 0
    apart: int = 0
    differences: list[Difference] = field(default_factory=list)
    continued: list[Batch] = field(default_factory=list)


_key = lru_cache(maxsize=16384)(name_key)


def digest(match: WrittenMatch) -> str:
    """The same however the file was saved, and in whatever order its columns stand."""
    sides = [sorted(map(_key, side)) for side in match.sides]
    marks = marks_of(match.scores, match.absent) if match.absent else match.scores
    text = ascii((str(match.day), sorted(zip(sides, marks, strict=True))))
    return f"{'' if match.day else UNDATED}{hashlib.sha256(text.encode()).hexdigest()}"[:16]


def _as_first_stored(match: WrittenMatch) -> list[WrittenMatch]:
    """Release 1.0 made each changing partner a side of their own. Empty without partners."""
    return [_with_a_side_each(match)] if max(map(len, match.sides)) > 1 else []


def _with_a_side_each(match: WrittenMatch) -> WrittenMatch:
    seats = [(name, index) for index, side in enumerate(match.sides) for name in side]
    return replace(
        match,
        sides=tuple((name,) for name, _ in seats),
        scores=tuple(match.scores[side] for _, side in seats),
        absent=tuple(seat for seat, (_, side) in enumerate(seats) if side in match.absent),
    )


def _played(match: WrittenMatch, player_id: PlayerId) -> Played:
    sides = ([player_id(name) or _key(name) for name in side] for side in match.sides)
    return Played.of(match.day, sides, marks_of(match.scores, match.absent))


def sift(event: Event, candidates: list[Candidate], player_id: PlayerId) -> Sifted:
    return sift_events([event], candidates, player_id)


def sift_events(
    events: Sequence[Event],
    candidates: list[Candidate],
    player_id: PlayerId,
    *,
    has_dates: bool = True,
) -> Sifted:
    """`has_dates` is false where the days are not the sheet's own, but given with the import."""
    digests = [each.digests for each in candidates]
    batches = batches_in(events)
    in_sheet = Counter(chain.from_iterable(digests))
    continued = [batch for batch in batches if batch.is_continued_by(in_sheet, len(candidates))]
    # Without dates, two evenings can have a match in common.
    others = [batch for batch in batches if batch.is_dated and batch not in continued]
    earlier = {card: known for each in others + continued for card, known in each.digests.items()}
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
    if not unknown and all(batch.digests.keys() <= recognised for batch in continued):
        return Sifted([], apart=apart, continued=continued)

    standing = standing_in(events, recognised, earlier)
    unseen = set(standing)
    new, twins_apart = _without_twins(unknown, standing, player_id)
    if not continued:
        # Its names may all be spelt anew, so that only the players show it to be the same sheet.
        twins = unseen - standing.keys()
        continued = [each for each in batches if each.is_continued_in(twins, len(candidates))]
    if continued:
        gone = [standing[card] for each in continued for card in each.digests if card in standing]
        differences = _compare(gone, new, candidates, player_id)
    else:
        continued, differences = _compare_whole(batches, standing, new, player_id)
        if not has_dates and continued and len(differences) < len(new):
            # The sheet has grown, and the day that was given is that of its new rows.
            old_rows = {id(each.row) for each in differences}
            new, differences = [each for each in new if id(each) not in old_rows], []
    return Sifted(new, len(differences), apart + twins_apart, differences, continued)


def _without_twins(
    unknown: list[Candidate], standing: dict[int, Stored], player_id: PlayerId
) -> tuple[list[Candidate], int]:
    """Rows may be there under other spellings, corrected in both places, or typed in by hand.

    Takes those out of `standing` too, and counts the ones whose partners are stored apart.
    """
    twins = defaultdict(list)
    for scorecard, stored in standing.items():
        twins[stored.match.day, stored.match.result].append(scorecard)
    new, apart = [], 0
    for each in unknown:
        for form in (each.match, *_as_first_stored(each.match)) if twins else ():
            if found := twins.get((form.day, _played(form, player_id).result)):
                del standing[found.pop()]
                apart += form is not each.match
                break
        else:
            new.append(each)
    return new, apart


def _compare(
    gone: list[Stored], new: list[Candidate], sheet: list[Candidate], player_id: PlayerId
) -> list[Difference]:
    if len(gone) > len(sheet):
        # The sheet is an extract, so it says nothing about other days.
        days = {each.match.day for each in sheet}
        gone = [each for each in gone if each.match.day in days]
    rows = [_played(each.match, player_id) for each in new] if gone else []
    pairs = pair_up([each.match for each in gone], rows)
    return [
        Difference(stored, new[pairs[index]] if index in pairs else None)
        for index, stored in enumerate(gone)
    ]


def _compare_whole(
    batches: list[Batch], standing: dict[int, Stored], new: list[Candidate], player_id: PlayerId
) -> tuple[list[Batch], list[Difference]]:
    """Where every row has changed, such as the date of a sheet that holds one evening."""
    whole = [batch for batch in batches if batch.digests.keys() <= standing.keys()]
    runs = [[standing[card] for card in batch.digests] for batch in whole]
    rows = [_played(each.match, player_id) for each in new] if whole else []
    if starts := find_redated([[each.match for each in run] for run in runs], rows):
        return [whole[index] for index in starts], [
            Difference(stored, new[row])
            for index, start in starts.items()
            for row, stored in enumerate(runs[index], start)
        ]
    for batch, run in zip(reversed(whole), reversed(runs), strict=True):
        if batch.is_dated and len(run) == len(new):
            pairs = pair_up([each.match for each in run], rows)
            if len(pairs) == len(run):
                return [], [Difference(run[old], new[pairs[old]], False) for old in sorted(pairs)]
    return [], []


def elsewhere(club_id: int, candidates: list[Candidate], events: Sequence[int]) -> Counter[str]:
    """How many of these matches were imported into each other event, by its slug."""
    others = ImportedMatch.objects.filter(source__club=club_id).exclude(scorecard__event__in=events)
    others = others.filter(scorecard__round__isnull=False)
    slugs = dict(others.values_list("digest", "scorecard__event__slug").iterator())
    if not slugs:
        return Counter()
    known = (next(filter(slugs.get, each.digests), None) for each in candidates)
    found = Counter(slugs[each] for each in known if each)
    by_chance = found.total() * 2 < len(candidates) and not candidates[0].match.day
    return Counter() if by_chance else found
