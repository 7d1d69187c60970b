"""Outdating the ratings that a changed event bears on."""

from leagues.core.versions import outdate
from leagues.models import Event, Scorecard
from leagues.models.history import GameHistory


def outdate_ratings(event: Event) -> None:
    has_results = event.scorecards.filter(state=Scorecard.State.FINISHED).exists()
    if has_results:
        GameHistory.objects.get_or_create(club_id=event.club_id, game=event.game)
    # A stale row may be being published from the event as it was before this change.
    affected = [
        history.pk
        for history in GameHistory.objects.filter(club=event.club_id, game=event.game)
        if has_results or history.stale or event.pk in history.counted
    ]
    outdate(GameHistory.objects.filter(pk__in=affected))
