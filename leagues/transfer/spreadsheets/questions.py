"""Asking how a sheet is meant, where its cells leave more than one reading open."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.errors import Refusal
from games.messages import Message
from leagues.transfer.spreadsheets.choices import Choices, Role

# Fields of `Choices` as plain JSON values. `columns` is keyed by letter, as in `{"@B": "name"}`.
Answer = Mapping[str, Any]

ROWS_SHOWN = 3


@dataclass(frozen=True)
class Alternative:
    """`rows` has the first few matches or players, as this answer would read them."""

    label: Message
    answer: Answer
    rows: Sequence[Message | str] = ()


class Question(Refusal):
    """`sheet` is the title of the workbook's sheet that it is about, if there is one."""

    def __init__(
        self, message: Message, field: str, alternatives: Iterable[Alternative], sheet: str = ""
    ) -> None:
        super().__init__(message, field)
        self.alternatives = list(alternatives)
        self.sheet = sheet


def answered(choices: Choices, answer: Answer) -> Choices:
    columns = {key: Role(role) for key, role in answer.get("columns", {}).items()}
    return replace(choices, **{**answer, "columns": {**choices.columns, **columns}})
