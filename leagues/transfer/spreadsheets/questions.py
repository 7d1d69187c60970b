"""Asking how a sheet is meant, where its cells leave more than one reading open."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.errors import Refusal
from games.messages import Message
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Grid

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
    """`row` is where it arises, and `sheet` that sheet's title if the workbook has others."""

    def __init__(
        self, message: Message, field: str, alternatives: Iterable[Alternative], row: int = 0
    ) -> None:
        super().__init__(message, field)
        self.alternatives = list(alternatives)
        self.row = row
        self.sheet = ""

    def about(self, grid: Grid) -> "Question":
        """Letters of columns mean nothing without their sheet, so every answer names it."""
        if len(grid.sheets) > 1 and self.field != "sheet":
            self.sheet = grid.title
            self.alternatives = [
                replace(each, answer={"sheet": grid.title, **each.answer})
                for each in self.alternatives
            ]
        return self


def one_of(field: str, labels: Mapping[str, Message]) -> list[Alternative]:
    return [Alternative(label, {field: value}) for value, label in labels.items()]


def answered(choices: Choices, answer: Answer) -> Choices:
    columns = {key: Role(role) for key, role in answer.get("columns", {}).items()}
    return replace(choices, **{**answer, "columns": {**choices.columns, **columns}})
