"""Taking back a challenge or a quick game that was opened by mistake."""

from games.errors import Conflict
from games.messages import say
from leagues.core.actors import Actor, player_of
from leagues.core.records import event_over
from leagues.models import Scorecard
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard


def may_call_off(opened: OpenScorecard, actor: Actor) -> bool:
    """A player must not rub out what another entered, or a challenge that was made to them."""
    scorecard, player = opened.scorecard, player_of(actor)
    if scorecard.round is None or scorecard.round.stage.kind.has_draw or opened.has_begun:
        return False
    if player is None:
        return True
    by_others = scorecard.log.exclude(player=player)
    if scorecard.event.casual:
        return not by_others.exclude(action="table_opened").exists()
    return scorecard.log.exists() and not by_others.exists()


def call_off(scorecard: Scorecard, change: Change) -> OpenScorecard:
    def edit(opened: OpenScorecard) -> Edited:
        if opened.scorecard.event.finished_at:
            raise event_over()
        if not may_call_off(opened, change.actor):
            message = say(
                "cannot_call_off", "This match can no longer be called off. Ask at the desk."
            )
            raise Conflict(message)
        opened.scorecard.state = Scorecard.State.VOID
        return Edited(say("match_called_off", "Match called off"), counts=False)

    return edit_scorecard(scorecard, change, ["call off"], edit)
