"""One captain hands a result in, the other confirms or disputes it, and staff settle disputes.

A captain's `Change` has the actor `TABLE_LINK` and their `side`. Whoever enters a whole result
has thereby handed it in. Staff settle by correcting it, or with `confirm_result`.
"""

from dataclasses import replace

from games.errors import Conflict
from games.messages import Ref, say
from leagues.models import Scorecard
from leagues.scorecards.services.disputes import disputed
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.scorekeeping import NOTHING_TO_CONFIRM, confirmed


def hand_in_fixture(fixture: Scorecard, change: Change) -> OpenScorecard:
    """For a result to which the other captain, staff or the tables have contributed."""

    def edit(opened: OpenScorecard) -> Edited:
        team = _captains_team(opened, change)
        if opened.scorecard.handed_in_by not in (None, change.side):
            message = say(
                "handed_in_already", "The other team has handed this in. Confirm or dispute it."
            )
            raise Conflict(message)
        opened.scorecard.handed_in_by = change.side
        summary = say("fixture_handed_in", "Result handed in by %(entry)s", entry=team)
        return Edited(summary, counts=False)

    return edit_scorecard(fixture, change, ["hand in", change.side], edit)


def confirm_fixture(fixture: Scorecard, change: Change) -> OpenScorecard:
    def edit(opened: OpenScorecard) -> Edited:
        team = _captains_team(opened, change)
        if opened.scorecard.handed_in_by in (None, change.side) or not opened.sheet.outcome:
            message = say(
                "not_yours_to_confirm", "One team hands the result in, and the other confirms it."
            )
            raise Conflict(message)
        summary = say("result_accepted", "Result confirmed by %(entry)s", entry=team)
        return replace(confirmed(opened), summary=summary)

    return edit_scorecard(fixture, change, ["confirm", change.side], edit)


def dispute_fixture(fixture: Scorecard, reason: str, change: Change) -> OpenScorecard:
    """The result does not count, and only staff can change it from now on."""

    def edit(opened: OpenScorecard) -> Edited:
        _captains_team(opened, change)
        return disputed(opened, change.side or 0, reason)

    return edit_scorecard(fixture, change, ["dispute", change.side, reason], edit)


def _captains_team(opened: OpenScorecard, change: Change) -> Ref:
    if change.side is None:
        raise ValueError("A captain's change names their side")
    if not opened.awaits_confirmation:
        raise Conflict(NOTHING_TO_CONFIRM)
    return Ref("entry", opened.entries[change.side])
