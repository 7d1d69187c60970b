"""Scores that add up as the sheet goes on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from games.messages import Message, say, term
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.evidence import mostly
from leagues.transfer.spreadsheets.matches import WrittenMatch
from leagues.transfer.spreadsheets.questions import Alternative, Question
from leagues.transfer.spreadsheets.table import SAMPLE


def check_not_running(matches: Sequence[WrittenMatch]) -> list[Message]:
    """Totals and scores can be the same numbers, so evidence asks, or warns if it is slight."""
    sample = [match for match in matches[:SAMPLE] if not match.absent]
    written = {pair for match in sample for pair in zip(match.sides, match.scores, strict=True)}
    if sum(count > 1 for count in Counter(side for side, _ in written).values()) < 2:
        # One side's numbers alone follow a trend too easily.
        return []
    wander = _drift(sample, deviations=3) or _stray_from_zero(sample)
    if wander or _move_one_way(sample) or _steps_are_plainer(sample):
        message = say(
            "maybe_running_totals",
            "The scores look as if they add up from match to match. Are they running totals?",
        )
        alternatives = [
            Alternative(term("Yes, they are running totals"), {"running_totals": True}),
            Alternative(term("No, each match has its own scores"), {"running_totals": False}),
        ]
        raise Question(message, "running_totals", alternatives)
    warning = say(
        "maybe_running_totals",
        "Each score stays near the one before it. If these are running totals, say so.",
    )
    return [warning] if _drift(sample, deviations=1) else []


def differences(matches: Sequence[WrittenMatch]) -> Iterator[WrittenMatch]:
    restarts = _restarts([match for match in matches if not match.absent])
    so_far: dict[Side, int] = {}
    for match in matches:
        if match.absent:
            yield match
            continue
        if id(match) in restarts:
            so_far = {}
        totals = dict(zip(match.sides, match.scores, strict=True))
        yield replace(match, scores=tuple(totals[s] - so_far.get(s, 0) for s in match.sides))
        so_far |= totals


def _steps(matches: Sequence[WrittenMatch]) -> list[tuple[WrittenMatch, list[int]]]:
    """Each match that has a side seen before, with the change in those sides' numbers."""
    last: dict[Side, int] = {}
    found = []
    for match in matches:
        scored = dict(zip(match.sides, match.scores, strict=True))
        if step := [score - last[side] for side, score in scored.items() if side in last]:
            found.append((match, step))
        last |= scored
    return found


def _restarts(matches: Sequence[WrittenMatch]) -> set[int]:
    """The ids of matches at which the count starts again, for a new game or a new evening."""
    steps = _steps(matches)
    falls = [(match, step) for match, step in steps if min(step) < 0]
    # Where totals only rise, a fresh start takes them back by more than a deal is worth.
    from_nothing = all(-sum(step) > sum(map(abs, match.scores)) for match, step in falls)
    never_negative = all(min(match.scores) >= 0 for match in matches)
    if falls and never_negative and from_nothing and len(falls) * 4 <= len(steps):
        return {id(match) for match, _ in falls}
    new_days = {id(after) for before, after in pairwise(matches) if before.day != after.day}
    firsts = [(match, step) for match, step in steps if id(match) in new_days]
    as_scores = sum(abs(score) for match, _ in firsts for score in match.scores)
    as_steps = sum(abs(change) for _, step in firsts for change in step)
    return new_days if as_scores < as_steps and len(firsts) * 3 <= len(steps) else set()


def _within_games(matches: Sequence[WrittenMatch]) -> list[tuple[WrittenMatch, list[int]]]:
    restarts = _restarts(matches) if len(matches) > 7 else set()
    return [(match, step) for match, step in _steps(matches) if id(match) not in restarts]


def _move_one_way(matches: Sequence[WrittenMatch]) -> bool:
    steps = [step for _, step in _within_games(matches)]
    changes = [change for step in steps for change in step if change]
    enough = len(changes) > 5 or (len(steps) > 3 and len(changes) > 3)
    if not enough or len(set(map(tuple, steps))) < 2 or sum(map(any, steps)) < len(steps) * 0.7:
        return False
    against = min(sum(change < 0 for change in changes), sum(change > 0 for change in changes))
    # A long list may hold a penalty or a slip.
    return against * 12 <= len(changes)


def _drift(matches: Sequence[WrittenMatch], deviations: int) -> bool:
    """Each number stays near the one before it. Separate scores differ by twice their variance."""
    steps = _within_games(matches)
    changes = [change for _, step in steps for change in step]
    by_side = defaultdict(list)
    for match in matches:
        for side, score in zip(match.sides, match.scores, strict=True):
            by_side[side].append(score)
    if len(steps) < 3 or sum(map(bool, changes)) * 4 < len(changes):
        return False
    means = {side: fmean(scores) for side, scores in by_side.items()}
    spread = sum((s - means[side]) ** 2 for side, scores in by_side.items() for s in scores)
    variance = spread / sum(len(scores) - 1 for scores in by_side.values())
    # One number of each match may follow from the others.
    free = sum(max(len(step) - 1, 1) for _, step in steps)
    bound = min(1.6 - deviations / 6, 2 - deviations * 1.7 / free**0.5)
    return fmean(change**2 for change in changes) < variance * bound


def _stray_from_zero(matches: Sequence[WrittenMatch]) -> bool:
    """Scores that cancel out scatter around 0, so a step's square is twice a score's on average."""
    steps = [(m, step) for m, step in _within_games(matches) if len(step) == len(m.scores)]
    if len(steps) < 5 or not mostly(sum(match.scores) == 0 for match in matches):
        return False
    # The same result several times over is a winning streak.
    if sum(any(step) for _, step in steps) < len(steps) * 0.7:
        return False
    moved = sum(change**2 for _, step in steps for change in step)
    reached = sum(score**2 for match, _ in steps for score in match.scores)
    free = sum(len(step) - 1 for _, step in steps)
    return moved < reached * min(1.1, 2 - 5.5 / free**0.5)


def _steps_are_plainer(matches: Sequence[WrittenMatch]) -> bool:
    """Where a deal has one value, won by some and lost by others, it shows in the steps."""
    steps = [(m, step) for m, step in _within_games(matches) if len(step) == len(m.scores) > 2]
    sizes = [set(map(abs, step)) for _, step in steps if any(step)]
    gains = [len(set(map(abs, m.scores))) - len(set(map(abs, s))) for m, s in steps if any(s)]
    plainer, less_plain = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    one_value = all(len(each - {0}) == 1 for each in sizes) and len(set(map(max, sizes))) > 1
    enough = plainer > (2 if one_value else 11)
    return enough and plainer * 3 >= len(gains) * 2 and less_plain * 8 < plainer
