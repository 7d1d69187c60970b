"""Faults that a person can mend, as opposed to bugs."""

from games.messages import Message


class Refusal(Exception):
    """Bad input. `field` and `deal` (from 1) say where; `side` narrows a per-side field."""

    def __init__(
        self,
        message: Message,
        field: str | None = None,
        *,
        deal: int | None = None,
        side: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.deal = deal
        self.side = side

    @property
    def code(self) -> str:
        return self.message.code


class Conflict(Refusal):
    """Sound input that does not fit the current state, such as a draw before results are in."""
