"""Where a deal's inputs go on the page, and how much room they take."""

from collections.abc import Sequence
from typing import Any

from games.asking import Parts
from games.bands import counted_fact
from games.fields import Choice, Field, Named, PerSide, Side
from leagues.scorecards.pages.forms.inputs import ScoreForm

SHORT_FORM = 3
CHOICES_IN_A_ROW = 4


def arrange(
    form: ScoreForm[Any], facts: Sequence[Field], playing: Sequence[int], parts: Parts
) -> dict[str, Any]:
    """What declared.html shows: a table of numbers, the questions, and the folded details."""
    game, sheet = form.rules.game, form.sheet
    rank = {name: place for place, name in enumerate(game.asked_first)}
    facts = sorted(facts, key=lambda fact: rank.get(fact.name, len(rank)))
    columns = [fact for fact in facts if isinstance(fact, PerSide)]
    groups: dict[Any, list[Field]] = {}
    for fact in facts:
        if not isinstance(fact, PerSide):
            groups.setdefault(fact.folded_under, []).append(fact)
    main = groups.pop(None, [])
    is_short = len(main) <= SHORT_FORM and not columns

    def question(fact: Field) -> tuple[Any, str, str]:
        style = f"{_size(fact, is_short)} {_width(fact, game.come_and_go)}"
        return form[fact.name], style, parts.of(fact)

    def inputs(side: int) -> list[tuple[Any, str]]:
        return [(form[f"{fact.name}_{side}"], parts.of(fact)) for fact in columns]

    def is_filled(group: list[Field]) -> bool:
        return any(form[fact.name].value() not in (None, "", fact.default) for fact in group)

    counted = counted_fact(game)
    return {
        "columns": [(fact.label, parts.of(fact)) for fact in columns],
        "rows": [
            (sheet.columns[side], sheet.deck_of(side), inputs(side)) for side in playing if columns
        ],
        "numbers_part": parts.of(*columns),
        "questions": list(map(question, main)),
        "folds": [
            (heading, parts.of(*group), is_filled(group), list(map(question, group)))
            for heading, group in groups.items()
        ],
        "counter_part": parts.of(counted) if counted else "",
    }


def _size(fact: Field, is_short: bool) -> str:
    """What is answered already takes less room, and a short form's taps take more."""
    return "minor" if fact.at_first is not None else "major" if is_short else ""


def _width(fact: Field, is_crowded: bool) -> str:
    if isinstance(fact, Choice) and len(fact.choices) > CHOICES_IN_A_ROW:
        return "thirds"
    return "quarters" if isinstance(fact, Named) or (isinstance(fact, Side) and is_crowded) else ""
