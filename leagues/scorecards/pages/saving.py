"""Making a change on behalf of a form, with its version, its key and any confirmation."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from games.errors import Refusal
from leagues.core.naming import event_wording
from leagues.rounds.services.consequences import NeedsConfirmation
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services.editing import Change, OpenScorecard, StaleVersion
from leagues.web.parameters import whole_number

Save = Callable[[Change], OpenScorecard]


def attempt(keeper: Keeper, save: Save) -> OpenScorecard:
    """A confirmation holds only for the very consequences that were shown."""
    data = keeper.request.POST
    change = Change(
        keeper.actor,
        whole_number(data.get("version")),
        data.get("key", ""),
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
    words = event_wording(keeper.scorecard.event, public=keeper.from_table)
    return {
        "voided": [words(each.description) for each in warning.voided],
        "confirmation": _fingerprint(warning),
    }


def _fingerprint(warning: NeedsConfirmation) -> str:
    doomed = [(each.kind, each.key) for each in warning.voided]
    return hashlib.sha256(repr(doomed).encode()).hexdigest()[:16]
