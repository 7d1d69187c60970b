"""Outdating the seasons and ratings that a changed event bears on."""

from leagues.models import Event, Scorecard
from leagues.models.history import ALL_TIME, GameHistory, Season
from leagues.services.history.season_tables import gather, spans
from leagues.services.versions import outdate


def outdate_history(event: Event) -> None:
    has_results = event.scorecards.filter(state=Scorecard.State.FINISHED).exists()
    if has_results:
        Season.objects.get_or_create(club_id=event.club_id, slug=ALL_TIME)
        GameHistory.objects.get_or_create(club_id=event.club_id, game=event.game)
    ready = [span for span in spans(Event.objects.filter(pk=event.pk)) if span.is_ready]
    seasons = [
        season.pk
        for season in Season.objects.filter(club=event.club_id).prefetch_related("weights")
        if _may_hold(season, event) or gather(season, ready)
    ]
    histories = [
        history.pk
        for history in GameHistory.objects.filter(club=event.club_id)
        if history.game == event.game and (has_results or _may_hold(history, event))
    ]
    outdate(Season.objects.filter(pk__in=seasons))
    outdate(GameHistory.objects.filter(pk__in=histories))


def _may_hold(row: Season | GameHistory, event: Event) -> bool:
    """A stale row may be in the middle of a replay that read the event as it was."""
    return row.stale or event.pk in row.counted
