"""Why a season's table has no rows."""

from django.utils.translation import gettext

from leagues.core.audience import Audience
from leagues.models import Season
from leagues.seasons.display.published import SeasonStandings
from leagues.seasons.services.season_tables import gather, spans


def why_empty(audience: Audience, standings: SeasonStandings) -> str:
    season = standings.season
    if standings.events and standings.category:
        return gettext("Nobody in this category has a result yet.")
    if standings.events and standings.game:
        return gettext("No match of this game counts in this season.")
    if standings.stale:
        return ""
    gathered = [each.span for each in gather(season, spans(audience.club.events.all()))]
    if not gathered:
        return gettext("No event belongs to this season yet.")
    seen = [span for span in gathered if audience.sees([span.event.pk])]
    if not seen:
        return gettext("All of this season’s events are private, so it has no public table.")
    if not audience.sees(season.counted):
        return gettext(
            "So far only private events count in this season, so it has no public table."
        )
    if season.basis != Season.Basis.GAMES and all(span.event.fixture for span in seen):
        return gettext(
            "This season holds only team events, which give no points to single players."
        )
    if any(span.is_ready_for(season) for span in seen):
        return gettext("No result counts in this season yet.")
    return gettext("The table appears when the season’s first event is finished.")
