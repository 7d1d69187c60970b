from typing import Any

from django import template

from leagues.models import Event
from leagues.standings.services.standings import PublishedStandings
from leagues.teams.display.fixtures import lately
from leagues.teams.display.tables import league_table

register = template.Library()
register.simple_tag(lately)


@register.inclusion_tag("teams/table.html")
def team_table(event: Event, published: PublishedStandings) -> dict[str, Any]:
    return league_table(event, published) | {"event": event}
