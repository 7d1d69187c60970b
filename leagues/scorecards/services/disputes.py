"""Disputing a result. From then on only staff can change it, or settle it by confirming it."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.core.actors import player_of
from leagues.core.names import clean_name
from leagues.models import Club, LogEntry, Scorecard
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.reports import rights_of
from leagues.scorecards.services.scorekeeping import LONGEST_REASON, NOT_YOURS_TO_CONFIRM

PATIENCE = timedelta(days=3)


def dispute_result(scorecard: Scorecard, reason: str, change: Change) -> OpenScorecard:
    """For a player. A result that counted at once goes on counting meanwhile."""
    player = player_of(change.actor)
    if player is None:
        raise ValueError("Only a player disputes a match")

    def edit(opened: OpenScorecard) -> Edited:
        rights = rights_of(player, opened.scorecard)
        if not rights.may_dispute:
            raise Conflict(rights.obstacle or NOT_YOURS_TO_CONFIRM)
        return disputed(opened, rights.side, reason)

    return edit_scorecard(scorecard, change, ["dispute", player.pk, reason], edit)


def disputed(opened: OpenScorecard, side: int, reason: str) -> Edited:
    scorecard, reason = opened.scorecard, clean_name(reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        message = say(
            "reason_needed", "Say what is wrong, in at most %(most)s letters.", most=LONGEST_REASON
        )
        raise Refusal(message, "reason")
    scorecard.disputed_by, scorecard.reason = side, reason
    named = [Ref("entry", entry) for entry in opened.sides[side]]
    summary = say("result_disputed", "Result disputed by %(entry)s", entry=named)
    counts = scorecard.state == Scorecard.State.FINISHED
    return Edited(summary, after={"reason": reason}, counts=counts, beside_the_score=counts)


def needing_staff(club: Club) -> QuerySet[Scorecard]:
    """Disputes, and reports that an opponent has left lying."""
    lately = LogEntry.objects.filter(scorecard=OuterRef("pk"), at__gt=timezone.now() - PATIENCE)
    reported = Q(state=Scorecard.State.HANDED_IN, handed_in_by__isnull=False, fixture=None)
    found = Scorecard.objects.filter(Q(disputed_by__isnull=False) | (reported & ~Exists(lately)))
    return (
        found.filter(event__club=club, round__isnull=False).select_related("event").order_by("pk")
    )
