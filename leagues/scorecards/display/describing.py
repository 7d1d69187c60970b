"""Deals and results in words, for previews, conflicts and the log."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base import Facts
from games.fields import Field, Flag, Named, PerSide, Side
from leagues.scorecards.display.score_sheet import MatchSheet, ScoreSheet
from scoring.match import play_to_end
from scoring.results import games_of, read_result
from scoring.sheet import as_written


def describe_deal(sheet: MatchSheet, facts: Facts) -> str:
    """What happened, as the form asked it. Stored facts may predate a change of rules."""
    answers = (
        (sheet.words(fact.label), _answer(sheet, fact, facts[fact.name]))
        for fact in sheet.rules.game.facts
        if fact.name in facts
    )
    return " · ".join(_labelled(label, answer) for label, answer in answers if answer)


def _answer(sheet: MatchSheet, fact: Field, value: Any) -> str:
    if value is None:
        return sheet.words(fact.nobody) if isinstance(fact, Side) and fact.nobody else ""
    if isinstance(fact, Side):
        return _names(sheet, [value])
    if isinstance(fact, PerSide):
        return _by_name(sheet, value)
    if value == fact.default and isinstance(fact, Named | Flag):
        return ""
    return sheet.words(fact.name_of(value))


def describe_result(sheet: MatchSheet, result: Mapping[str, Any]) -> str:
    """A result as it is stored, with `absent` listing sides."""
    if "absent" in result:
        text = _labelled(_("Did not turn up"), _names(sheet, result["absent"]))
    elif "winners" in result:
        text = _labelled(_("Winner"), _names(sheet, result["winners"]))
    elif "games" in result:
        text = _labelled(_("Games won"), _by_name(sheet, result["games"]))
    else:
        rules = sheet.rules
        games = " / ".join(
            _by_name(sheet, [None if n is None else as_written(n, rules) for n in totals])
            for totals in games_of(result["totals"])
        )
        text = _labelled(_("Counted down") if sheet.counts_down else _("Scores"), games)
    return f"{text} · {_('Time was called')}" if result.get("time_called") else text


def deal_verdict(sheet: MatchSheet, number: int, facts: Facts) -> str:
    """Who would score what, and why. Raises the game's refusal of an impossible deal."""
    rules, sides = sheet.rules, len(sheet.columns)
    score = rules.game.score_deal(facts, rules.options, sides)
    gains = _by_name(sheet, [f"{points:+d}" if points else None for points in score.points])
    explanation = sheet.words(score.explanation)
    verdict = f"{gains} · {explanation}" if gains else explanation
    deals = [*sheet.deals[: number - 1], facts, *sheet.deals[number:]]
    match = play_to_end(rules, sides, deals, decisive=sheet.scored.match.decisive)
    return f"{verdict}. {who_wins(sheet, match.outcome().winners)}" if match.finished else verdict


def result_verdict(sheet: ScoreSheet, result: Mapping[str, Any]) -> str:
    scorecard = sheet.scorecard
    _match, outcome = read_result(
        scorecard.event.rules, len(sheet.columns), result, decisive=scorecard.decisive
    )
    winners = who_wins(sheet, outcome.winners)
    return winners if "winners" in result else f"{winners} {describe_result(sheet, result)}"


def who_wins(sheet: MatchSheet, winners: Sequence[int]) -> str:
    if not winners:
        return _("Nobody wins.")
    names = _names(sheet, winners)
    if len(winners) == 1 and " & " in names:
        return _("%(partners)s win.") % {"partners": names}
    sentence = ngettext("%(names)s wins.", "%(names)s share the win.", len(winners))
    return sentence % {"names": names}


def _labelled(label: str, answer: str) -> str:
    return f"{label}: {answer}"


def _names(sheet: MatchSheet, sides: Iterable[int]) -> str:
    return ", ".join(sheet.columns[side].name for side in sides if side < len(sheet.columns))


def _by_name(sheet: MatchSheet, values: Iterable[object]) -> str:
    pairs = zip(sheet.columns, values, strict=False)
    return ", ".join(f"{column.name} ({value})" for column, value in pairs if value is not None)
