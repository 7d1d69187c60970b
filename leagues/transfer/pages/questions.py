"""A question about a sheet on the preview page. One tap on an answer fills in the form."""

import json
from dataclasses import dataclass
from typing import Any

from games.errors import Refusal
from leagues.transfer.spreadsheets.questions import Alternative, Question

COLUMN_PREFIX = "column-"


@dataclass(frozen=True)
class AnswerButton:
    alternative: Alternative
    value: str


def answer_buttons(refusal: Refusal | None) -> list[AnswerButton]:
    if not isinstance(refusal, Question):
        return []
    return [AnswerButton(each, json.dumps(_as_fields(each))) for each in refusal.alternatives]


def with_answer(posted: Any) -> Any:
    """The posted form, as if the fields of the tapped answer had been set by hand."""
    answer = _fields_in(posted, "answer") or _fields_in(posted, "take_back")
    if not answer:
        return posted
    filled = posted.copy()
    for name, value in answer.items():
        filled[name] = str(value)
    return filled


def way_back(posted: Any) -> str:
    """What the fields of the tapped answer held before, since Back would send the form again."""
    before = {name: posted.get(name, "") for name in _fields_in(posted, "answer")}
    return json.dumps(before) if before else ""


def _fields_in(posted: Any, button: str) -> dict[str, object]:
    try:
        fields = json.loads(posted[button])
    except (TypeError, KeyError, ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _as_fields(alternative: Alternative) -> dict[str, object]:
    fields = dict(alternative.answer)
    columns = fields.pop("columns", {})
    return fields | {COLUMN_PREFIX + key.removeprefix("@"): role for key, role in columns.items()}
