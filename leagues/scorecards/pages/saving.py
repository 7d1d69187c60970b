"""What a form says about its change: the version it saw, its key and any confirmation."""

from games.errors import Refusal
from leagues.core.confirming import NeedsConfirmation
from leagues.core.naming import event_wording
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services.editing import Change, StaleVersion
from leagues.web.parameters import whole_number
from leagues.web.submitting import confirmation


def posted_change(keeper: Keeper) -> Change:
    data = keeper.request.POST
    version = whole_number(data.get("version"))
    return Change(keeper.actor, version, data.get("key", ""), confirmation(keeper.request))


def is_overtaken(refusal: Refusal) -> bool:
    """Whether the page was older than the scorecard, as after the browser's Back button."""
    return isinstance(refusal, StaleVersion) or refusal.code == "key_reused"


def consequences(keeper: Keeper, asking: NeedsConfirmation) -> dict[str, object]:
    words = event_wording(keeper.scorecard.event, public=keeper.from_table)
    return {
        "voided": [words(each.description) for each in asking.voided],
        "confirmation": asking.fingerprint,
    }
