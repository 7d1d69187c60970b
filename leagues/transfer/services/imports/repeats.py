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
from leagues.transfer.services.imports.differences import (
    Played,
    but_for_the_date,
    but_for_the_scores,
    marks_of,
    pair_up,
)
from leagues.transfer.services.imports.earlier import (
    UNDATED,
    Batch,
    Stored,
    batches_in,
    standing_in,
)
from leagues.transfer.services.imports.succession import (
    Verdict,
    are_telling,
    judge_altered,
    judge_grown,
    judge_undated,
    settle,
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


@dataclass(frozen=True)
class Clues:
    """`has_dates` is false where the days are not the sheet's own, but given with the import.

    `like` is a source whose rows the sheet has. `same_sheet` answers the question about that.
    """

    has_dates: bool = True
    like: int | None = None
    same_sheet: bool | None = None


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
    return sift_events([event], candidates, player_id, Clues()) if candidates else Sifted([])


def sift_events(
    events: Sequence[Event], candidates: list[Candidate], player_id: PlayerId, clues: Clues
) -> Sifted:
    batches = batches_in(events)
    telling = are_telling(each.match.scores for each in candidates)
    if not clues.has_dates and (
        grown := _sift_grown(events, batches, candidates, player_id, clues)
    ):
        return grown
    digests = [each.digests for each in candidates]

    def is_as_corrected(batch: Batch) -> bool:
        own = {
            each.scorecard: each for each in batch.among(standing_in(events, set(), batch.digests))
        }
        return not _without_twins(candidates, own, player_id)[0]

    continued = _continued_by_digests(batches, digests, telling, clues, is_as_corrected)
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
    # Its names may all be spelt anew, so that only the players show it to be the same sheet.
    twins = unseen - standing.keys()
    continued = continued or [b for b in batches if b.is_continued_in(twins, len(candidates))]
    rows = [_played(each.match, player_id) for each in new] if standing else []
    for card in (card for batch in batches if not batch.is_dated for card in batch.digests):
        if stored := standing.get(card):
            standing[card] = replace(stored, match=replace(stored.match, day=None))
    if not continued and rows:
        continued = settle(
            _judge_altered(batches, standing, rows, telling, clues), clues.same_sheet
        )
    if continued:
        gone = [stored for batch in continued for stored in batch.among(standing)]
        if len(gone) > len(candidates):
            # The sheet is an extract, so it says nothing about other days.
            days = {each.match.day for each in candidates}
            gone = [each for each in gone if each.match.day in days]
        differences = _differences(gone, [each.match for each in gone], new, rows)
    else:
        differences = (
            [] if clues.same_sheet is False else _look_alikes(batches, standing, new, rows)
        )
    return Sifted(new, len(differences), apart + twins_apart, differences, continued)


def _continued_by_digests(
    batches: list[Batch],
    digests: list[tuple[str, ...]],
    telling: bool,
    clues: Clues,
    is_as_corrected: Callable[[Batch], bool],
) -> list[Batch]:
    in_sheet = Counter(chain.from_iterable(digests))
    alike = [batch for batch in batches if batch.is_continued_by(in_sheet, len(digests))]
    verdicts = []
    for batch in (batch for batch in alike if not batch.is_dated):
        known = set(batch.digests.values())
        now = [next(filter(known.__contains__, forms), forms[0]) for forms in digests]
        verdict = judge_undated(list(batch.digests.values()), now, telling)
        is_same = verdict is Verdict.SAME or (not known.issuperset(now) and is_as_corrected(batch))
        verdicts.append((batch, Verdict.SAME if is_same else verdict))
    return [batch for batch in alike if batch.is_dated] or settle(verdicts, clues.same_sheet)


def _sift_grown(
    events: Sequence[Event],
    batches: list[Batch],
    candidates: list[Candidate],
    player_id: PlayerId,
    clues: Clues,
) -> Sifted | None:
    """A day that is given with the import is that of the new rows, so days are left aside."""
    dated = [batch for batch in batches if batch.is_dated]
    if not dated:
        return None
    batch = next((each for each in dated if each.source and each.source == clues.like), dated[-1])
    before = batch.among(standing_in(events, set(), {}))
    rows = [replace(_played(each.match, player_id), day=None) for each in candidates]
    telling = are_telling(each.match.scores for each in candidates)
    verdict = judge_grown([each.match for each in before], rows, telling)
    if len(before) < len(batch.digests) / 2 or not settle([(batch, verdict)], clues.same_sheet):
        return None
    old = [replace(each.match, day=None) for each in before]
    same = pair_up(old, rows, [but_for_the_date])
    gone = [index for index in range(len(old)) if index not in same]
    fresh = sorted(set(range(len(rows))) - set(same.values()))
    new = [candidates[index] for index in fresh]
    differences = _differences(
        [before[n] for n in gone], [old[n] for n in gone], new, [rows[n] for n in fresh]
    )
    return Sifted(new, len(differences), 0, differences, [batch])


def _judge_altered(
    batches: list[Batch],
    standing: dict[int, Stored],
    rows: list[Played],
    telling: bool,
    clues: Clues,
) -> list[tuple[Batch, Verdict]]:
    verdicts = []
    for batch in batches:
        before = [each.match for each in batch.among(standing)]
        if len(before) * 2 >= len(batch.digests):
            verdict = judge_altered(before, rows, telling)
            has_its_rows = batch.source and batch.source == clues.like
            is_open = verdict is Verdict.OTHER and has_its_rows and not batch.is_dated
            verdicts.append((batch, Verdict.UNCLEAR if is_open else verdict))
    return verdicts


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


def _differences(
    gone: list[Stored], matches: list[Played], new: list[Candidate], rows: list[Played]
) -> list[Difference]:
    """`matches` and `rows` are the forms in which `gone` and `new` are compared."""
    pairs = pair_up(matches, rows)
    return [
        Difference(stored, new[pairs[index]] if index in pairs else None)
        for index, stored in enumerate(gone)
    ]


def _look_alikes(
    batches: list[Batch], standing: dict[int, Stored], new: list[Candidate], rows: list[Played]
) -> list[Difference]:
    """A short sheet that may be an earlier one corrected, but is likelier another evening."""
    for batch in reversed(batches):
        before = batch.among(standing)
        if batch.is_dated and len(before) == len(batch.digests) == len(rows):
            alike = (but_for_the_date, but_for_the_scores)
            pairs = pair_up([each.match for each in before], rows, alike)
            if len(pairs) == len(rows):
                return [Difference(before[old], new[pairs[old]], False) for old in sorted(pairs)]
    return []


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
