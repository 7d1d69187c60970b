"""The one way to ask before a change. The service asks, with its lock held.

A page sends back the fingerprint of the question that it showed, so its yes covers nothing that
has happened since. A program sends `True`, which covers everything.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from games.errors import Conflict
from games.messages import Message, Ref, say, term

Confirm = bool | str


@dataclass(frozen=True)
class Voided:
    """What a change would take away: a deal by its number, a scorecard or an entry by its id."""

    kind: str
    key: int
    description: Message | Ref
    version: int = 0


class NeedsConfirmation(Conflict):
    """Nothing has changed. `basis` is whatever else the person's answer rests on."""

    question = term("Void these matches?")
    note = term("Nothing has changed yet. Voided matches keep their history but no longer count.")

    def __init__(
        self,
        voided: Sequence[Voided],
        *,
        question: Message | None = None,
        note: Message | None = None,
        basis: object = None,
    ) -> None:
        listed = say(
            "needs_confirmation",
            "This change would void: %(what)s. Confirm it to go ahead.",
            what=[each.description for each in voided],
        )
        super().__init__(note or listed)
        self.voided, self.question, self.note = voided, question or self.question, note or self.note
        self.fingerprint = digest_of([repr(list(voided)), basis])


def ask_first(asking: NeedsConfirmation, confirm: Confirm) -> None:
    if confirm not in (True, asking.fingerprint):
        raise asking


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
