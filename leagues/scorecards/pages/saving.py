"""Making a change on behalf of a form, with its version, its key and any confirmation."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from games.errors import Refusal
from leagues.core.naming import event_wording
from leagues.rounds.services.consequences import NeedsConfirmation
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services.editing import Change, OpenCard, StaleVersion
from leagues.web.parameters import whole_number

Save = Callable[[Change], OpenCard]


def attempt(keeper: Keeper, save: Save) -> OpenCard:
    """A confirmation holds only for the very consequences that were shown."""
    data = keeper.request.POST
    change = Change(
        keeper.user,
        whole_number(data.get("version")),
        data.get("key", ""),
        False,
        keeper.from_table,
    )
    try:
        return save(change)
    except NeedsConfirmation as warning:
        if data.get("confirm") != _fingerprint(warning):
            raise
    return save(replace(change, confirm=True))


def is_overtaken(refusal: Refusal) -> bool:
    """Whether the page was older than the scorecard, as after the browser's Back button."""
    return isinstance(refusal, StaleVersion) or refusal.code == "key_reused"


def consequences(keeper: Keeper, warning: NeedsConfirmation) -> dict[str, object]:
    words = event_wording(keeper.card.event, public=keeper.from_table)
    return {
        "casualties": [words(casualty.description) for casualty in warning.casualties],
        "confirmation": _fingerprint(warning),
    }


def _fingerprint(warning: NeedsConfirmation) -> str:
    doomed = [(casualty.kind, casualty.key) for casualty in warning.casualties]
    return hashlib.sha256(repr(doomed).encode()).hexdigest()[:16]
