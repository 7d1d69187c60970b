"""Whether a sheet is a later state of one imported before, or other matches that look alike.

Taking it for the same one wrongly loses matches, and taking it for another doubles them. Results
such as 2:1 recur by chance, so where the evidence is thin the person is asked.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto

from games.messages import say, term
from leagues.models import Import
from leagues.transfer.services.imports import differences
from leagues.transfer.services.imports.differences import Played, pair_up
from leagues.transfer.services.imports.earlier import Batch
from leagues.transfer.spreadsheets.questions import Alternative, Question

LEAST_DIFFERENT_SCORES = 3
LEAST_POSSIBLE_RESULTS = 400
# So many results in the same order are no accident, however few results there can be.
CONVINCING_RUN = 6
NEARLY_ALL = 0.8


class Verdict(Enum):
    SAME = auto()
    UNCLEAR = auto()
    OTHER = auto()


def are_telling(scores: Iterable[Sequence[int]]) -> bool:
    """Whether two matches would hardly have the same scores by chance."""
    different = {tuple(sorted(each)) for each in scores}
    spread = max(each[-1] for each in different) - min(each[0] for each in different) + 1
    sides = min(map(len, different))
    return len(different) >= LEAST_DIFFERENT_SCORES and spread**sides >= LEAST_POSSIBLE_RESULTS


def _shared(before: Sequence[Hashable], now: Sequence[Hashable]) -> int:
    return (Counter(before) & Counter(now)).total()


def _begins_or_ends(long: Sequence[Hashable], short: Sequence[Hashable]) -> bool:
    return short in (long[: len(short)], long[-len(short) :])


def judge_undated(before: Sequence[Hashable], now: Sequence[Hashable], telling: bool) -> Verdict:
    """For undated matches, of which at least half are in both."""
    short, long = sorted((before, now), key=len)
    is_reordered = _shared(before, now) == len(long)
    is_sure = telling or is_reordered or _begins_or_ends(long, short)
    return Verdict.SAME if is_sure else Verdict.UNCLEAR


def judge_grown(before: Sequence[Played], now: Sequence[Played], telling: bool) -> Verdict:
    """For a sheet without dates, whose earlier rows were imported under the dates given then."""
    if len(now) <= len(before) and len({each.day for each in before}) == 1:
        return Verdict.OTHER
    old, new = [each.result for each in before], [each.result for each in now]
    if _has_the_results(before, now, telling):
        return Verdict.SAME
    return Verdict.UNCLEAR if _shared(old, new) >= NEARLY_ALL * len(old) else Verdict.OTHER


def judge_altered(before: Sequence[Played], now: Sequence[Played], telling: bool) -> Verdict:
    """Where hardly a row is as it was: its date, a heading or the scale of scores has changed."""
    if _has_the_results(before, now, telling):
        return Verdict.SAME
    days, days_now = {each.day for each in before} - {None}, {each.day for each in now}
    if not days & days_now or len(days | days_now) == 1:
        return Verdict.OTHER
    alike = [differences.but_for_the_scores, differences.but_for_one_side]
    if telling:
        alike += [differences.but_for_one_name, differences.but_for_the_names]
    pairs = pair_up(before, now, alike)
    return Verdict.UNCLEAR if len(pairs) * 2 >= len(before) else Verdict.OTHER


def _has_the_results(before: Sequence[Played], now: Sequence[Played], telling: bool) -> bool:
    old, new = [each.result for each in before], [each.result for each in now]
    if telling and _shared(old, new) >= max(len(old) / 2, 2):
        return True
    scores = {frozenset(mark for _, mark in each.sides) for each in before}
    is_varied = len(scores) >= LEAST_DIFFERENT_SCORES or len(set(old)) >= CONVINCING_RUN
    return (is_varied or len(old) >= 2 * CONVINCING_RUN) and _begins_or_ends(new, old)


def settle(verdicts: Sequence[tuple[Batch, Verdict]], same_sheet: bool | None) -> list[Batch]:
    """The batches that the sheet continues. `same_sheet` is the person's answer, if any."""
    if same_sheet is False:
        return []
    same = [batch for batch, verdict in verdicts if verdict is Verdict.SAME]
    unclear = [batch for batch, verdict in verdicts if verdict is Verdict.UNCLEAR]
    if same or not unclear or same_sheet:
        return same or unclear[-1:]
    message = say(
        "same_sheet",
        "Many of these matches are like those imported from “%(file)s”. Is it the same sheet?",
        file=Import.objects.get(pk=max(unclear[-1].imports)).file_name,
    )
    same_answer = {"same_sheet": True, "changed": "apply"}
    alternatives = [
        Alternative(term("Yes: correct the matches that differ, and add the rest"), same_answer),
        Alternative(term("No: these are other matches"), {"same_sheet": False}),
    ]
    raise Question(message, "same_sheet", alternatives)
