"""Outdating the seasons that a changed event bears on."""

from functools import cache

from leagues.core.versions import outdate
from leagues.models import ALL_TIME, Event, Scorecard, Season
from leagues.seasons.services.season_tables import gather, spans


def outdate_seasons(event: Event) -> None:
    if event.scorecards.filter(state=Scorecard.State.FINISHED).exists():
        Season.objects.get_or_create(club_id=event.club_id, slug=ALL_TIME)
    ready = cache(lambda: [s for s in spans(Event.objects.filter(pk=event.pk)) if s.is_ready])
    # A stale row may be being published from the event as it was before this change.
    affected = [
        season.pk
        for season in Season.objects.filter(club=event.club_id).prefetch_related("weights")
        if season.stale or event.pk in season.counted or gather(season, ready())
    ]
    outdate(Season.objects.filter(pk__in=affected))
